//! `ninefold minimize`.

use super::batch::{Batch, Page};
use super::columns::{ColumnArgs, Columns, puzzle_value};
use super::exit::Result;
use super::flags::{BatchArgs, Format, OutputArgs};
use super::generate::symmetry_parser;
use super::seed::SeedArgs;
use super::summary::{Counts, Tally};
use super::warnings::Warnings;
use crate::engine::{Solver, Status};
use crate::generate::{MinimizeError, Minimizer, Symmetry};
use crate::grid::Grid;
use crate::read::{Puzzle, Record, Records};
use crate::run::{Answers, ChunkSize, MALFORMED, Turn};
use crate::write::{ColumnType, Value};

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, minimal, clues, removed, detail (after file, for several inputs)
  On request: file

Examples:
  ninefold minimize puzzles.txt --seed 1 -o minimal.txt
  ninefold minimize puzzles.txt --format csv
  ninefold generate -n 100 --full | ninefold minimize --symmetry rotate180";

/// Remove the redundant clues of unique puzzles or full grids
///
/// Writes a line for each record, in input order. A puzzle that cannot be minimised is written as it
/// is, with a warning; a malformed record leaves an empty line.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    #[command(flatten)]
    seed: SeedArgs,

    /// Keep this symmetry of the clues
    #[arg(long, default_value = "none", value_parser = symmetry_parser())]
    symmetry: Symmetry,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the results [default: what the name after -o implies, else csv with --columns, else lines]
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[Format::Lines]))]
    format: Option<Format>,

    #[command(flatten)]
    columns: ColumnArgs,
}

#[derive(Clone, Copy)]
enum Field {
    Status,
    Minimal,
    Clues,
    Removed,
    Detail,
}

const DEFAULT_COLUMNS: &str = "line,puzzle,status,minimal,clues,removed,detail";
const COLUMNS: &[(&str, ColumnType, Field)] = &[
    ("status", ColumnType::Text, Field::Status),
    ("minimal", ColumnType::Text, Field::Minimal),
    ("clues", ColumnType::Integer, Field::Clues),
    ("removed", ColumnType::Integer, Field::Removed),
    ("detail", ColumnType::Text, Field::Detail),
];

pub(super) fn run(args: Args) -> Result {
    let default = if args.columns.are_given() { Format::Csv } else { Format::Lines };
    let format = args.output.format(args.format, default)?;
    let mut columns = args.columns.choose(format, DEFAULT_COLUMNS, COLUMNS)?;
    let seed = args.seed.resolve(&args.batch.shard)?;
    // A shard would have to count the lines before it, only to number its warnings.
    let has_lines = args.batch.shard.shard.is_none();
    let mut needs = columns.needs();
    needs.line_numbers |= has_lines;
    let mut batch = Batch::open(&args.batch, ChunkSize::QUICK, needs)?;
    let table = batch.table(&args.output, &mut columns)?;
    seed.announce();

    let (summary, report) = batch.tabulate(table, || {
        let mut worker = Worker {
            minimizer: Minimizer::new(seed.value).with_symmetry(args.symmetry),
            results: Vec::new(),
            answers: Answers::new(Solver::new()),
            columns: &columns,
            has_lines,
        };
        move |records: &Records, page: &mut Turn<Page<Report>>| worker.minimize(records, page)
    })?;
    report.warnings.print();
    summary.print(report.counts);
    Ok(summary.exit())
}

#[derive(Default)]
struct Report {
    counts: Counts,
    warnings: Warnings,
}

impl Tally for Report {
    fn merge(&mut self, other: Self) {
        self.counts.merge(other.counts);
        self.warnings.merge(other.warnings);
    }
}

struct Worker<'a> {
    minimizer: Minimizer,
    results: Vec<std::result::Result<Grid, MinimizeError>>,
    answers: Answers,
    columns: &'a Columns<Field>,
    has_lines: bool,
}

/// A minimal puzzle, and how many clues went.
type Minimal = (Grid, usize);

impl Worker<'_> {
    fn minimize(&mut self, records: &Records, page: &mut Page<Report>) -> Result<()> {
        self.answers.solve(records);
        self.minimizer.minimize_batch(records.grids(), &mut self.results);
        let writer = self.columns.of(records)?;
        for record in records.iter() {
            let status = self.answers.of(record).map_or(MALFORMED, |outcome| outcome.status().name());
            let result = self.result(record);
            let (minimal, detail) = (result.as_ref().ok(), result.as_ref().err());
            page.tally.counts.add(verdict(minimal, status), 1);
            if self.columns.format().is_table() {
                writer.row(&mut page.rows, record, |field| match field {
                    Field::Status => Value::Word(status),
                    Field::Minimal => minimal.map(|(grid, _)| grid).into(),
                    Field::Clues => minimal.map(|(grid, _)| grid.clues()).into(),
                    Field::Removed => minimal.map(|&(_, removed)| removed).into(),
                    Field::Detail => detail.map(String::as_str).into(),
                });
                continue;
            }
            page.rows.row([match (&result, record.puzzle()) {
                (Ok((grid, _)), _) => Value::Grid(grid),
                (_, Puzzle::Malformed(_)) => Value::Empty,
                (Err(detail), unchanged) => {
                    let line = if self.has_lines { format!(":{}", record.line()) } else { String::new() };
                    let name = records.part().name();
                    page.tally.warnings.add(format_args!("{name}{line}: left as it is: {detail}"));
                    puzzle_value(unchanged)
                }
            }]);
        }
        Ok(())
    }

    /// The record's minimal puzzle, or why it has none.
    fn result(&self, record: Record) -> std::result::Result<Minimal, String> {
        let puzzle = match record.puzzle() {
            Puzzle::Grid(puzzle) => puzzle,
            Puzzle::Marks(_) => return Err("pencil marks cannot be minimised".into()),
            Puzzle::Malformed(fault) => return Err(fault.to_string()),
        };
        match self.results[record.slot()] {
            Ok(minimal) => Ok((minimal, puzzle.clues() - minimal.clues())),
            Err(error) => Err(puzzle.clash().map_or_else(|| error.to_string(), |clash| clash.to_string())),
        }
    }
}

/// What the summary counts a record as.
fn verdict(minimal: Option<&Minimal>, status: &'static str) -> &'static str {
    match minimal {
        Some((_, 0)) => "already minimal",
        Some(_) => "minimised",
        None if status == Status::Unique.name() => "unique but left",
        None => status,
    }
}
