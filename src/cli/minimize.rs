//! `ninefold minimize`.

use super::exit::{Exit, Result};
use super::flags::{BatchArgs, RecordTableArgs, more_formats};
use super::input::{open_table, write_table};
use super::seed::SeedArgs;
use super::summary::warn;
use super::values::symmetry_parser;
use ninefold_core::generate::Symmetry;
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::minimize::Minimize;

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, minimal, clues, removed, detail (after file, for several inputs)
  On request: file, original

Examples:
  ninefold minimize puzzles.txt --seed 1 -o minimal.txt
  ninefold minimize puzzles.txt --format csv
  ninefold generate -n 100 --full | ninefold minimize --symmetry rotate180";

/// Remove the redundant clues of unique puzzles or full grids
///
/// Writes a line for each record, in input order. A puzzle that cannot be minimised is written as it
/// is, and a malformed record leaves an empty line; either makes the exit code 1.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("format", more_formats(&[OutputFormat::Lines], "csv with --columns, else lines")))]
pub(super) struct Args {
    #[command(flatten)]
    seed: SeedArgs,

    /// Keep this symmetry of the clues
    #[arg(long, default_value = "none", value_parser = symmetry_parser())]
    symmetry: Symmetry,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    table: RecordTableArgs,
}

pub(super) fn run(args: Args) -> Result {
    let seed = args.seed.resolve(&args.batch.shard)?;
    let numbers_warnings = args.batch.shard.shard.is_none();
    let mut job = Minimize { seed: seed.value, symmetry: args.symmetry, numbers_warnings };
    let run = open_table(&mut job, &args.batch, &args.table, OutputFormat::Lines)?;
    let is_table = run.format().is_table();
    seed.announce();

    let (summary, tally) = write_table(run, &args.batch)?;
    // A table says the same in its `detail` column.
    let is_mixed = !is_table && !tally.unchanged.is_empty();
    if is_mixed {
        warn(&tally.unchanged);
    }
    summary.print(tally.verdicts);
    Ok(Exit::flagged_if(is_mixed || summary.malformed > 0))
}
