//! `ninefold canon`.

use super::exit::Result;
use super::flags::{BatchArgs, RecordTableArgs, more_formats};
use super::input::{open_table, write_table};
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::canon::Canon;

const EXAMPLES: &str = "\
Columns:
  By default: line, puzzle, canonical (after file, for several inputs)
  On request: file, detail (why a record has no canonical form)

Examples:
  ninefold canon puzzles.txt -o forms.csv
  ninefold canon train.csv --keep-columns -o train.parquet
  ninefold canon puzzles.txt --format lines | sort | uniq -d";

/// Write each puzzle's canonical (minlex) form
///
/// The canonical form is the smallest 81-character string that transposing, reordering rows and columns,
/// and relabelling digits can make of a puzzle. Two puzzles are the same in disguise exactly when their
/// forms are equal. `--format lines` writes the forms alone. A record that is malformed, or whose clues
/// clash, has none.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", more_formats(&[OutputFormat::Lines], "csv")))]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    table: RecordTableArgs,
}

pub(super) fn run(args: Args) -> Result {
    let mut job = Canon::new();
    let run = open_table(&mut job, &args.batch, &args.table, OutputFormat::CSV)?;
    let (summary, counts) = write_table(run, &args.batch)?;
    summary.print(counts);
    Ok(summary.exit())
}
