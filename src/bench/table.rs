//! The results as a table for programs, and as one for people.

use std::io::{self, Write};

use super::figures::{figure, whole};
use super::judge::MistakeKind;
use super::plan::{BenchPlan, CorpusResults};
use super::row::{SolverRow, Timing};
use ninefold_corpus::write::{ColumnType, OutputColumn, OutputValue, TableWriter, printable};

/// All that a line of the table draws on.
struct ResultLine<'a> {
    row: &'a SolverRow,
    results: &'a CorpusResults,
    plan: &'a BenchPlan,
    detail: Option<String>,
}

type ResultField = (&'static str, ColumnType, for<'a> fn(&'a ResultLine) -> OutputValue<'a>);

/// How many of the [`FIELDS`], at their end, need a baseline.
const COMPARED: usize = 3;

#[rustfmt::skip]
const FIELDS: [ResultField; 29] = [
    ("corpus", ColumnType::Text, |line| OutputValue::Text(&line.results.corpus.name)),
    ("solver", ColumnType::Text, |line| OutputValue::Text(&line.row.solver)),
    ("threads", ColumnType::Integer, |line| line.row.threads.into()),
    ("puzzles", ColumnType::Integer, |line| line.row.puzzles.into()),
    ("wrong", ColumnType::Integer, |line| line.row.mistakes.len().into()),
    ("best_per_second", ColumnType::Decimal, |line| decimal(line.row.best(), 1)),
    ("median_per_second", ColumnType::Decimal, |line| decimal(line.row.median(), 1)),
    ("micros_per_puzzle", ColumnType::Decimal, |line| decimal(line.row.micros_per_puzzle(), 4)),
    ("guesses_per_puzzle", ColumnType::Decimal, |line| decimal(line.row.work.map(|work| work.guesses), 3)),
    ("no_guess_share", ColumnType::Decimal, |line| decimal(line.row.work.map(|work| work.no_guess_share), 4)),
    ("p50_micros", ColumnType::Decimal, |line| decimal(line.row.percentile(500), 3)),
    ("p90_micros", ColumnType::Decimal, |line| decimal(line.row.percentile(900), 3)),
    ("p99_micros", ColumnType::Decimal, |line| decimal(line.row.percentile(990), 3)),
    ("p99_9_micros", ColumnType::Decimal, |line| decimal(line.row.percentile(999), 3)),
    ("max_micros", ColumnType::Decimal, |line| decimal(line.row.percentile(1000), 3)),
    ("limit", ColumnType::Integer, |line| line.row.limit.into()),
    ("runs", ColumnType::Integer, |line| line.row.times.len().into()),
    ("timing", ColumnType::Text, |line| OutputValue::Word(line.row.timing.name())),
    ("status", ColumnType::Text, |line| OutputValue::Word(line.row.status())),
    ("detail", ColumnType::Text, |line| line.detail.as_deref().into()),
    ("slowest_per_second", ColumnType::Decimal, |line| decimal(line.row.slowest(), 1)),
    ("counts", ColumnType::Text, |line| OutputValue::Word(if line.row.are_counts_checked { "checked" } else { "unchecked" })),
    ("version", ColumnType::Text, |line| line.row.version.as_deref().into()),
    ("corpus_checksum", ColumnType::Text, |line| OutputValue::Text(&line.results.checksum)),
    ("machine", ColumnType::Text, |line| OutputValue::Text(&line.plan.machine.summary)),
    ("date", ColumnType::Text, |line| OutputValue::Text(&line.plan.machine.date)),
    ("ratio", ColumnType::Decimal, |line| decimal(line.row.comparison.map(|it| it.ratio), 3)),
    ("ratio_low", ColumnType::Decimal, |line| decimal(line.row.comparison.map(|it| it.low), 3)),
    ("ratio_high", ColumnType::Decimal, |line| decimal(line.row.comparison.map(|it| it.high), 3)),
];

fn decimal(number: Option<f64>, places: u8) -> OutputValue<'static> {
    number.map_or(OutputValue::Empty, |number| OutputValue::Decimal(number, places))
}

/// Each column's name, type and position.
pub(crate) fn columns(has_baseline: bool) -> Vec<(&'static str, ColumnType, usize)> {
    let fields = &FIELDS[..FIELDS.len() - if has_baseline { 0 } else { COMPARED }];
    fields.iter().enumerate().map(|(position, (name, kind, _))| (*name, kind.to_owned(), position)).collect()
}

/// Adds `row`, with the [`columns`] at these positions.
pub(crate) fn write_row(
    plan: &BenchPlan,
    results: &CorpusResults,
    row: &SolverRow,
    positions: &[usize],
    table: &mut TableWriter,
) -> io::Result<()> {
    let line = ResultLine { row, results, plan, detail: row.detail(&results.corpus) };
    table.write_row(positions.iter().map(|&position| FIELDS[position].2(&line)))
}

/// The header for [`write_mistakes`].
pub(super) fn mistake_columns() -> [OutputColumn; 7] {
    let column = |name| {
        OutputColumn::new(
            name,
            if matches!(name, "threads" | "line") { ColumnType::Integer } else { ColumnType::Text },
        )
    };
    ["corpus", "solver", "threads", "line", "puzzle", "output", "detail"].map(column)
}

/// Adds a row for each wrong or missing answer.
pub(super) fn write_mistakes(results: &CorpusResults, table: &mut TableWriter) -> io::Result<()> {
    let corpus = &results.corpus;
    for (row, mistake) in
        results.rows.iter().flat_map(|row| row.mistakes.iter().map(move |mistake| (row, mistake)))
    {
        let puzzle = corpus.text(mistake.index);
        let output = if let MistakeKind::NotASolution(answer) = &mistake.kind {
            OutputValue::Cells(answer)
        } else {
            OutputValue::Empty
        };
        let (line, why) = (corpus.known[mistake.index].line, mistake.why(corpus));
        let [name, solver, puzzle, why] =
            [&corpus.name, &row.solver, &puzzle, &why].map(|text| OutputValue::Text(text));
        table.write_row([name, solver, row.threads.into(), line.into(), puzzle, output, why])?;
    }
    Ok(())
}

/// Writes each puzzle that some solver got wrong, once, as the solvers read it.
pub(super) fn write_mistaken_puzzles(results: &CorpusResults, output: &mut impl Write) -> io::Result<()> {
    let places = results.rows.iter().flat_map(|row| &row.mistakes).map(|mistake| mistake.index);
    for index in places.collect::<std::collections::BTreeSet<_>>() {
        writeln!(output, "{}", results.corpus.text(index))?;
    }
    Ok(())
}

/// The heading of the figure that readers look for first.
pub(super) const BEST_SPEED: &str = "best/s";

/// The headings of [`cells`]. All but the first are over numbers.
pub(super) fn headings(results: &CorpusResults) -> Vec<String> {
    let always = [
        "solver", "threads", "puzzles", "wrong", BEST_SPEED, "median/s", "µs each", "guesses", "no guess",
        "p50 µs", "p99 µs",
    ];
    always.into_iter().chain(results.has_comparison().then_some("over baseline")).map(String::from).collect()
}

/// A row as people read it.
pub(super) fn cells(results: &CorpusResults, row: &SolverRow) -> Vec<String> {
    let figure = |number: Option<f64>| number.map_or("-".into(), figure);
    let mut cells = vec![
        printable(&row.solver).into_owned() + &marks(row),
        row.threads.to_string(),
        whole(row.puzzles),
        whole(row.mistakes.len()),
        figure(row.best()),
        figure(row.median()),
        figure(row.micros_per_puzzle()),
        figure(row.work.map(|work| work.guesses)),
        row.work.map_or("-".into(), |work| format!("{:.1}%", 100.0 * work.no_guess_share)),
        figure(row.percentile(500)),
        figure(row.percentile(990)),
    ];
    cells.extend(results.has_comparison().then(|| row.comparison.map_or("-".into(), |it| it.to_string())));
    cells
}

/// What goes with a row's [`cells`], if anything.
pub(super) fn note(results: &CorpusResults, row: &SolverRow) -> Option<String> {
    let detail = printable(&row.detail(&results.corpus)?).into_owned();
    Some(if row.failure.is_some() { format!("{}, {detail}", row.status()) } else { detail })
}

/// A sign after a solver's name, the rows that get it, and what it means.
type Mark = (char, fn(&SolverRow) -> bool, &'static str);

const MARKS: [Mark; 3] = [
    (
        '*',
        |row| row.timing == Timing::WholeProcess,
        "includes process start and I/O; the others are timed in memory",
    ),
    (
        '†',
        |row| !row.are_counts_checked,
        "counts not checked, so it may skip the proof of uniqueness (see --count-field)",
    ),
    ('‡', |row| row.cut_from.is_some(), "timed on fewer puzzles, to fit the budget"),
];

/// The signs that follow a solver's name.
pub(super) fn marks(row: &SolverRow) -> String {
    MARKS.iter().filter(|(_, applies, _)| applies(row)).map(|(sign, ..)| sign).collect()
}

/// The meaning of each sign that these rows have, and what else limits the figures.
pub(super) fn footnotes(results: &CorpusResults) -> Vec<String> {
    let used = MARKS.iter().filter(|(_, applies, _)| results.rows.iter().any(applies));
    let easy =
        "No puzzle here has several solutions, so a solver that always counts 1 passes; add some that do.";
    let ratio = "Over baseline: best run over best run, then the range over all pairs of runs.";
    let others = [(results.has_easy_counts(), easy), (results.has_comparison(), ratio)];
    let others = others.into_iter().filter(|other| other.0).map(|other| other.1.into());
    used.map(|(sign, _, meaning)| format!("{sign} {meaning}")).chain(others).collect()
}

/// The rows of one corpus, aligned for a terminal.
pub(crate) fn readable(results: &CorpusResults) -> String {
    let lines: Vec<_> =
        [headings(results)].into_iter().chain(results.rows.iter().map(|row| cells(results, row))).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let mut table = String::new();
    let notes = [None].into_iter().chain(results.rows.iter().map(|row| note(results, row)));
    for (line, note) in lines.iter().zip(notes) {
        table += &format!("{:<1$}", line[0], width(0));
        for (column, number) in line.iter().enumerate().skip(1) {
            table += &format!("  {number:>0$}", width(column));
        }
        table += &note.map_or("\n".into(), |note| format!("\n  {note}\n"));
    }
    footnotes(results).iter().fold(table, |table, footnote| table + footnote + "\n")
}
