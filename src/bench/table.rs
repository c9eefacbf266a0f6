//! The results as a table for programs, and as one for people.

use std::io;

use indicatif::HumanCount;

use super::row::{Row, Timing};
use crate::write::{ColumnType, Table, Value, printable};

type Field = (&'static str, ColumnType, fn(&Row) -> Value);

/// Every column but the last, `detail`.
const FIELDS: [Field; 19] = [
    ("corpus", ColumnType::Text, |row| Value::Text(&row.corpus)),
    ("solver", ColumnType::Text, |row| Value::Text(&row.solver)),
    ("threads", ColumnType::Integer, |row| row.threads.into()),
    ("puzzles", ColumnType::Integer, |row| row.puzzles.into()),
    ("wrong", ColumnType::Integer, |row| row.wrong.into()),
    ("best_per_second", ColumnType::Decimal, |row| decimal(row.best(), 1)),
    ("median_per_second", ColumnType::Decimal, |row| decimal(row.median(), 1)),
    ("micros_per_puzzle", ColumnType::Decimal, |row| decimal(row.micros_per_puzzle(), 4)),
    ("guesses_per_puzzle", ColumnType::Decimal, |row| decimal(row.work.map(|work| work.guesses), 3)),
    ("no_guess_share", ColumnType::Decimal, |row| decimal(row.work.map(|work| work.no_guess_share), 4)),
    ("p50_micros", ColumnType::Decimal, |row| decimal(row.percentile(500), 3)),
    ("p90_micros", ColumnType::Decimal, |row| decimal(row.percentile(900), 3)),
    ("p99_micros", ColumnType::Decimal, |row| decimal(row.percentile(990), 3)),
    ("p99_9_micros", ColumnType::Decimal, |row| decimal(row.percentile(999), 3)),
    ("max_micros", ColumnType::Decimal, |row| decimal(row.percentile(1000), 3)),
    ("limit", ColumnType::Integer, |row| row.limit.into()),
    ("runs", ColumnType::Integer, |row| row.times.len().into()),
    ("timing", ColumnType::Text, |row| Value::Word(row.timing.name())),
    ("status", ColumnType::Text, |row| Value::Word(row.status())),
];

fn decimal(number: Option<f64>, places: u8) -> Value<'static> {
    number.map_or(Value::Empty, |number| Value::Decimal(number, places))
}

/// Each column's name, type and position.
pub(crate) fn columns() -> Vec<(&'static str, ColumnType, usize)> {
    let fields = FIELDS.iter().map(|&(name, kind, _)| (name, kind)).chain([("detail", ColumnType::Text)]);
    fields.enumerate().map(|(position, (name, kind))| (name, kind, position)).collect()
}

/// Adds `row`, with the [`columns`] at these positions.
pub(crate) fn write_row(row: &Row, positions: &[usize], table: &mut Table) -> io::Result<()> {
    let detail = row.detail();
    table.write_row(positions.iter().map(|&position| match FIELDS.get(position) {
        Some((_, _, value)) => value(row),
        None => detail.as_deref().into(),
    }))
}

/// The headings of [`cells`]. All but the first are over numbers.
pub(super) const HEADINGS: [&str; 11] = [
    "solver", "threads", "puzzles", "wrong", "best/s", "median/s", "µs each", "guesses", "no guess",
    "p50 µs", "p99 µs",
];

/// What the mark after a solver's name means.
pub(super) const WHOLE_PROCESS_NOTE: &str =
    "* includes process start and I/O; the others are timed in memory";

/// A row as people read it.
pub(super) fn cells(row: &Row) -> [String; HEADINGS.len()] {
    let figure = |number: Option<f64>| number.map_or("-".into(), figure);
    [
        label(row),
        row.threads.to_string(),
        HumanCount(row.puzzles as u64).to_string(),
        HumanCount(row.wrong as u64).to_string(),
        figure(row.best()),
        figure(row.median()),
        figure(row.micros_per_puzzle()),
        figure(row.work.map(|work| work.guesses)),
        row.work.map_or("-".into(), |work| format!("{:.1}%", 100.0 * work.no_guess_share)),
        figure(row.percentile(500)),
        figure(row.percentile(990)),
    ]
}

/// What goes with a row's [`cells`], if anything.
pub(super) fn note(row: &Row) -> Option<String> {
    let detail = printable(&row.detail()?).into_owned();
    Some(if row.failure.is_some() { format!("{}, {detail}", row.status()) } else { detail })
}

/// The solver's name, marked if it was timed as a whole process.
pub(super) fn label(row: &Row) -> String {
    format!("{}{}", printable(&row.solver), if row.timing == Timing::WholeProcess { "*" } else { "" })
}

/// Three significant digits or more, with thousands apart.
pub(super) fn figure(number: f64) -> String {
    match number {
        100.0.. | 0.0 => HumanCount(number.round() as u64).to_string(),
        10.0.. => format!("{number:.1}"),
        1.0.. => format!("{number:.2}"),
        _ => format!("{number:.3}"),
    }
}

/// The rows of one corpus, aligned for a terminal.
pub(crate) fn readable(rows: &[Row]) -> String {
    let lines: Vec<_> = [HEADINGS.map(String::from)].into_iter().chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let mut table = String::new();
    let notes = [None].into_iter().chain(rows.iter().map(note));
    for ([solver, numbers @ ..], note) in lines.iter().zip(notes) {
        table += &format!("{solver:<0$}", width(0));
        for (number, column) in numbers.iter().zip(1..) {
            table += &format!("  {number:>0$}", width(column));
        }
        table += &note.map_or("\n".into(), |note| format!("\n  {note}\n"));
    }
    if rows.iter().any(|row| row.timing == Timing::WholeProcess) {
        table += &format!("{WHOLE_PROCESS_NOTE}\n");
    }
    table
}
