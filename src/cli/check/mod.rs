//! `ninefold check`.

mod inspect;
mod note;
mod report;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueHint;

use self::inspect::{Inspector, Standards};
use self::note::Note;
use self::report::{COLUMNS, Report};
use super::batch::Batch;
use super::columns::ColumnArgs;
use super::dedupe::MemoryArgs;
use super::exit::{Exit, Result, is_closed_pipe};
use super::flags::{BatchArgs, Format, InputArgs, OutputArgs, clue_range};
use super::summary::say;
use crate::ops::classes::{self as dedupe, Classifier, Event, Match};
use crate::read::{Part, Record, Records};
use crate::read::{Reader, Source};
use crate::run::{ChunkSize, Turn};

const AFTER_HELP: &str = "\
Columns:
  line, puzzle, problem, detail (after file, for several inputs)

Problems:
  malformed, invalid, unsolvable, multiple, wrong-solution,
  not-minimal (--minimal), clue-count (--clues), duplicate (--distinct)

Examples:
  ninefold check puzzles.csv
  ninefold check puzzles.txt --minimal --clues 17..28 --distinct
  ninefold check scraped.csv --pass good.csv --fail bad.csv";

/// Fail a corpus that holds a puzzle with a problem
///
/// Each puzzle must have exactly one solution, and a solution stated beside it must be right. Writes
/// a row for each record that fails, and exits 1 if there is one, or if there are no records at all.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Also fail a puzzle that stays unique without one of its clues
    #[arg(long)]
    minimal: bool,

    /// Also fail a puzzle unless it has from A to B clues
    #[arg(long, value_name = "A..B", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,

    /// Also fail a puzzle that repeats an earlier one, even shuffled or relabelled
    #[arg(long, conflicts_with = "shard")]
    distinct: bool,

    #[command(flatten)]
    memory: MemoryArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the problems [default: what the name after -o implies, else csv]
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[]))]
    format: Option<Format>,

    #[command(flatten)]
    columns: ColumnArgs,

    /// Copy the records that pass to this file, byte for byte
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pass: Option<PathBuf>,

    /// Copy the records that fail to this file, byte for byte
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    fail: Option<PathBuf>,
}

/// The [`Note`]s on one chunk.
enum Notes {
    /// Each with its record's line. A record that nothing will be written about has none.
    Plain(Arc<Part>, Vec<u8>, Vec<(u64, usize)>),
    /// Each with its record's key, for `--distinct`.
    Keyed(dedupe::Batch),
}

pub(super) fn run(args: Args) -> Result {
    match check(&args) {
        // A gate that was cut short, as by `| head`, has not been passed.
        Err(error) if is_closed_pipe(&error) => Ok(Exit::Flagged),
        result => result,
    }
}

fn check(args: &Args) -> Result {
    let format = args.output.format(args.format, Format::Csv)?;
    let mut columns = args.columns.choose(format, "line,puzzle,problem,detail", COLUMNS)?;
    let size = if args.minimal { ChunkSize::SLOW } else { ChunkSize::QUICK };
    let mut needs = columns.needs();
    needs.whole_records |= args.pass.is_some() || args.fail.is_some();
    let mut batch = Batch::open(&args.batch, size, needs)?;
    let mut copy =
        |path: &Option<PathBuf>| path.as_deref().map(|path| batch.output_for_copies(Some(path))).transpose();
    let (pass, fail) = (copy(&args.pass)?, copy(&args.fail)?);
    let table = batch.table(&args.output, &mut columns)?;

    let mut report = Report::new(table, &columns, pass, fail);
    let mut sieve = args.distinct.then(|| args.memory.sieve());
    let summary = batch.run(
        || None,
        || new_worker(args, columns.keeps_fields()),
        |notes| {
            match (notes.take(), &mut sieve) {
                (Some(Notes::Keyed(keys)), Some(sieve)) => sieve.push(&keys, |event| report.event(event))?,
                (Some(Notes::Plain(part, bytes, lines)), _) => {
                    report.event(Event::Part(&part))?;
                    lines
                        .iter()
                        .try_for_each(|&(line, at)| report.record(line, Note::read(&bytes[at..]), None))?;
                }
                _ => {}
            }
            report.flush()
        },
    )?;
    sieve.map_or(Ok(()), |sieve| sieve.finish(|event| report.event(event)))?;

    let failed = report.finish(&summary)?;
    let is_empty = summary.records == 0 && (args.batch.shard.shard.is_none() || is_empty(&args.batch.input)?);
    if is_empty {
        say("error: the input has no records to check");
    }
    Ok(Exit::flagged_if(failed || is_empty))
}

fn new_worker(
    args: &Args,
    keeps_fields: bool,
) -> impl FnMut(&Records, &mut Turn<Option<Notes>>) -> Result<()> {
    let mut inspector = Inspector::new(Standards { minimal: args.minimal, clues: args.clues.clone() });
    let mut classifier = args.distinct.then(|| Classifier::new(Match::Isomorph));
    let (copies_passes, copies) = (args.pass.is_some(), args.pass.is_some() || args.fail.is_some());
    move |records, turn| {
        inspector.prepare(records);
        let write = |record: Record, problems: &[_], out: &mut Vec<u8>| {
            Note::write(out, record, problems, copies, keeps_fields);
        };
        **turn = Some(match &mut classifier {
            Some(classifier) => Notes::Keyed(
                classifier.classify(records, |record, out| write(record, &inspector.problems(record), out)),
            ),
            None => {
                let (mut bytes, mut lines) = (Vec::new(), Vec::new());
                for record in records.iter() {
                    let problems = inspector.problems(record);
                    if copies_passes || !problems.is_empty() {
                        lines.push((record.line(), bytes.len()));
                        write(record, &problems, &mut bytes);
                    }
                }
                Notes::Plain(records.part().clone(), bytes, lines)
            }
        });
        Ok(())
    }
}

/// Whether the whole input has no records. One shard of a sound corpus may well have none.
fn is_empty(input: &InputArgs) -> Result<bool> {
    let sources = input.sources();
    let is_stream = |source: &Source| matches!(source, Source::File(path) if !path.is_file());
    if sources.contains(&Source::Stdin) || sources.iter().any(is_stream) {
        return Ok(false);
    }
    let (mut reader, mut records) = (Reader::open(&sources, &input.options())?, Records::default());
    while let Some(chunk) = reader.next_chunk(ChunkSize::QUICK.min)? {
        chunk.parse(&mut records)?;
        if !records.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
