//! `ninefold near`.

use super::exit::Result;
use super::flags::{BatchArgs, RecordTableArgs, more_formats};
use super::input::{open_table, write_table};
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::near::Near;
use ninefold_corpus::ops::words::counted;

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, solution, clues, original (after file, for several inputs)

Examples:
  ninefold near puzzles.txt | ninefold dedupe | ninefold rate -o rated.csv
  ninefold near puzzles.txt --remove 2 --add 2 --minimal -o near.csv
  ninefold near puzzles.txt --remove 3 --add 3 --same-cells
  ninefold near ambiguous.txt --remove 0";

/// List the unique puzzles that are a few clues away
///
/// For each puzzle, writes every other puzzle with one solution that removing and then adding so many clues
/// can give, once each. A removed clue may come back, so a larger move includes the smaller ones.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("format", more_formats(&[OutputFormat::Lines], "csv with --columns, else lines")))]
pub(super) struct Args {
    /// How many clues to remove
    #[arg(long, value_name = "N", default_value_t = 1)]
    remove: usize,

    /// How many clues to add
    #[arg(long, value_name = "M", default_value_t = 1)]
    add: usize,

    /// Add clues only where others were removed, which keeps the pattern
    #[arg(long)]
    same_cells: bool,

    /// Write only the puzzles that need all their clues
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    table: RecordTableArgs,
}

pub(super) fn run(args: Args) -> Result {
    let mut job =
        Near::new(args.remove, args.add).with_same_cells(args.same_cells).with_minimal(args.minimal);
    let run = open_table(&mut job, &args.batch, &args.table, OutputFormat::Lines)?;
    let (summary, tally) = write_table(run, &args.batch)?;
    summary.print(counted(tally.neighbours, "neighbour"));
    Ok(summary.exit())
}
