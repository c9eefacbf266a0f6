//! `ninefold canon`.

use super::batch::{Batch, Page};
use super::columns::ColumnArgs;
use super::exit::Result;
use super::flags::{BatchArgs, Format, OutputArgs};
use super::summary::Counts;
use crate::ops::classes::Form;
use crate::read::Records;
use crate::run::{ChunkSize, Turn};
use crate::write::{ColumnType, Value};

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
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[Format::Lines]))]
    format: Option<Format>,
    #[command(flatten)]
    columns: ColumnArgs,
}

#[derive(Clone, Copy)]
enum Field {
    Canonical,
    Detail,
}

const COLUMNS: &[(&str, ColumnType, Field)] =
    &[("canonical", ColumnType::Text, Field::Canonical), ("detail", ColumnType::Text, Field::Detail)];

pub(super) fn run(args: Args) -> Result {
    let format = args.output.format(args.format, Format::Csv)?;
    let mut columns = args.columns.choose(format, "line,puzzle,canonical", COLUMNS)?;
    let mut batch = Batch::open(&args.batch, ChunkSize::QUICK, columns.needs())?;
    let table = batch.table(&args.output, &mut columns)?;
    let columns = &columns;
    let (summary, counts) = batch.tabulate(table, || {
        move |records: &Records, page: &mut Turn<Page<Counts>>| {
            let writer = columns.of(records)?;
            for record in records.iter() {
                let form = Form::of(record.puzzle()).map(|form| form.canonical());
                let (canonical, detail) = match &form {
                    Ok(Form::Grid(grid)) => (Value::Grid(grid), Value::Empty),
                    Ok(Form::Marks(marks)) => (Value::Marks(marks), Value::Empty),
                    Err(unclassed) => {
                        page.tally.add(unclassed.name(), 1);
                        (Value::Empty, Value::Display(unclassed))
                    }
                };
                if format.is_table() {
                    writer.row(&mut page.rows, record, |field| match field {
                        Field::Canonical => canonical,
                        Field::Detail => detail,
                    });
                } else {
                    canonical.write_bare(page.rows.text());
                    page.rows.text().push(b'\n');
                }
            }
            Ok(())
        }
    })?;
    summary.print(counts);
    Ok(summary.exit())
}
