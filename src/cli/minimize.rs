//! `ninefold minimize`.

use super::exit::Result;
use super::flags::{BatchArgs, ColumnArgs, OutputArgs};
use super::input::Input;
use super::seed::SeedArgs;
use super::summary::warn;
use super::values::{symmetry_parser, tables_and};
use ninefold_core::generate::Symmetry;
use ninefold_corpus::ops::minimize::Minimize;
use ninefold_corpus::ops::{Job, OutputFormat, tabulate};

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
    #[arg(long, help_heading = "Output", value_parser = tables_and(&[OutputFormat::Lines]))]
    format: Option<OutputFormat>,

    #[command(flatten)]
    columns: ColumnArgs,
}

pub(super) fn run(args: Args) -> Result {
    let default = if args.columns.are_given() { OutputFormat::CSV } else { OutputFormat::Lines };
    let format = args.output.format(args.format, default)?;
    let seed = args.seed.resolve(&args.batch.shard)?;
    let numbers_warnings = args.batch.shard.shard.is_none();
    let mut job = Minimize { seed: seed.value, symmetry: args.symmetry, numbers_warnings };
    let mut columns = args.columns.choose(&mut job, format)?;
    let mut input = Input::open(&args.batch, job.chunk_size(), job.needs() | columns.needs())?;
    let mut table = input.table(&args.output, &mut columns)?;
    seed.announce();

    let (summary, tally) = input.run(|pass| tabulate(&job, pass, &columns, &mut table))?;
    table.finish()?;
    // A table says the same in its `detail` column.
    if !format.is_table() {
        warn(&tally.unchanged);
    }
    summary.print(tally.verdicts);
    Ok(summary.exit())
}
