//! `ninefold canon`.

use super::exit::Result;
use super::flags::{BatchArgs, ColumnArgs, OutputArgs};
use super::input::tabulate;
use super::values::tables_and;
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
/// forms are equal. A record that is malformed, or whose clues clash, has none.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// How to write the results; `lines` is the forms alone [default: what the name after -o implies, else csv]
    #[arg(long, help_heading = "Output", value_parser = tables_and(&[OutputFormat::Lines]))]
    format: Option<OutputFormat>,
    #[command(flatten)]
    columns: ColumnArgs,
}

pub(super) fn run(args: Args) -> Result {
    let format = args.output.format(args.format, OutputFormat::CSV)?;
    let (summary, counts) = tabulate(&mut Canon::new(), &args.batch, (&args.output, format, &args.columns))?;
    summary.print(counts);
    Ok(summary.exit())
}
