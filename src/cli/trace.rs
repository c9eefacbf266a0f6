//! `ninefold trace`.

use clap::ValueEnum;

use super::exit::Result;
use super::flags::{BatchArgs, RecordTableArgs};
use super::input::{open_table, write_table};
use super::scale::ScaleArgs;
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::trace::Trace;

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, rating, steps, trace
  With --per step: line, status, step, technique, rating, move
  On request: file, puzzle, technique, solution, detail; with --per step, also grid and candidates

Notation:
  Steps are separated by spaces. Each is a technique's letters, then what it does:
    b16=5         a hidden single in a box places 5 in row 1, column 6
    xw39-4/51-4   an X-Wing eliminates 4 from r3c9 and from r5c1

Examples:
  ninefold trace puzzles.txt -o traces.parquet
  ninefold trace puzzles.txt --per step --columns line,grid,technique,move -o steps.jsonl";

/// List each solution's steps in a compact notation, for training data
///
/// Gives the steps of `explain` with no prose, at the speed of `rate`. Only a unique puzzle has steps.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// What gets a row
    #[arg(long, value_name = "WHAT", default_value = "puzzle")]
    per: RowPer,

    #[command(flatten)]
    scale: ScaleArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    table: RecordTableArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RowPer {
    Puzzle,
    Step,
}

pub(super) fn run(args: Args) -> Result {
    let mut job = Trace::new().with_rater(args.scale.rater()).with_row_per_step(args.per == RowPer::Step);
    let run = open_table(&mut job, &args.batch, &args.table, OutputFormat::CSV)?;
    let (summary, statuses) = write_table(run, &args.batch)?;
    summary.print(&statuses);
    Ok(summary.exit())
}
