//! `ninefold check`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;

use super::exit::{Exit, Result, is_closed_pipe, usage};
use super::flags::{BatchArgs, InputArgs, MemoryArgs, RecordTableArgs};
use super::input::{Input, show_progress};
use super::summary::{Summary, say};
use super::values::{MOST_CELLS, clue_range, time_limit};
use ninefold_corpus::ops::check::{Check, Sorting};
use ninefold_corpus::ops::words::commas;
use ninefold_corpus::ops::{Needs, OutputFormat, TableRun};
use ninefold_corpus::read::{Reader, Records, Source};
use ninefold_corpus::run::ChunkSize;
use ninefold_corpus::write::Closed;

const AFTER_HELP: &str = "\
Columns:
  line, puzzle, problem, detail (after file, for several inputs)

Problems:
  malformed, invalid, unsolvable, multiple, wrong-solution, full-grid, timeout (--time-limit),
  missing-solution (--strict), not-minimal (--minimal), clue-count (--clues), duplicate (--distinct)

Examples:
  ninefold check puzzles.csv
  ninefold check puzzles.txt --minimal --clues 17..28 --distinct
  ninefold check answers.jsonl --solution-column guess --strict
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

    /// Also fail on a skipped line, a wrong count line, or a solution missing from a column that has others
    #[arg(long)]
    strict: bool,

    /// Fail a puzzle that takes longer than this, and go on; in seconds, or as 250ms or 10m
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    memory: MemoryArgs,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    table: RecordTableArgs,

    /// Copy the records that pass to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pass: Option<PathBuf>,

    /// Copy the records that fail to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    fail: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result {
    match check(&args) {
        // A gate that was cut short, as by `| head`, has not been passed.
        Err(error) if is_closed_pipe(&error) => Ok(Exit::Flagged),
        result => result,
    }
}

fn check(args: &Args) -> Result {
    let mut job = Check::new().with_minimal(args.minimal).with_strict(args.strict);
    if let Some(clues) = &args.clues {
        job = job.with_clues(clues.clone());
    }
    if let Some(limit) = args.time_limit {
        job = job.with_time_limit(limit);
    }
    let copying =
        if args.pass.is_some() || args.fail.is_some() { Sorting::COPYING } else { Needs::default() };
    let request = args.table.request(OutputFormat::CSV, &args.batch.input)?;
    let mut run = TableRun::open(&mut job, request, |size, needs| {
        let mut pass = Input::open(&args.batch, size, needs | copying)?.pass;
        if let (Some(clues), Some(part)) = (&args.clues, pass.first_part()?)
            && !part.roles().has_own_rules()
        {
            let cells = part.size().max(9).pow(2);
            // A range with no end ends at the cells of the largest grid.
            if *clues.start() > cells || (cells + 1..MOST_CELLS).contains(clues.end()) {
                return Err(usage(format!("--clues: these grids have at most {cells} cells")));
            }
        }
        Ok(pass)
    })?;
    let mut copies =
        |path: &Option<PathBuf>| path.as_deref().map(|path| run.outputs.copies(Some(path))).transpose();
    let (mut passed, mut failed) = (copies(&args.pass)?, copies(&args.fail)?);

    let (distinct, quiet) = (args.distinct.then_some(args.memory.memory), args.batch.run.quiet);
    show_progress(&mut run.pass, &run.outputs, quiet);
    let (totals, tally, table) =
        Sorting { distinct, passed: passed.as_mut(), failed: failed.as_mut() }.run(run)?;
    let summary = Summary { quiet, totals };
    let mut outputs = vec![table];
    for copies in passed.into_iter().chain(failed) {
        outputs.push(copies.close()?);
    }
    outputs.into_iter().try_for_each(Closed::commit)?;

    let (passed, failed) = (commas(summary.records - tally.failed.total()), tally.failed.total());
    summary.print(match failed {
        0 => format!("{passed} passed"),
        _ => format!("{passed} passed, {} failed ({})", commas(failed), tally.failed),
    });
    summary.say(tally.judged());
    summary.suggest_rules(&tally.failed);

    let is_whole = args.batch.shard.shard.is_none();
    let mut failures = if args.strict { tally.strict_failures(is_whole) } else { Vec::new() };
    if summary.records == 0 && (is_whole || is_empty(&args.batch.input)?) {
        failures.push("the input has no records to check".into());
    }
    failures.iter().for_each(|failure| say(format_args!("error: {failure}")));
    Ok(Exit::flagged_if(failed > 0 || !failures.is_empty()))
}

/// Whether the whole input has no records. One shard of a sound corpus may well have none.
fn is_empty(input: &InputArgs) -> Result<bool> {
    let sources = input.sources();
    let is_stream = |source: &Source| matches!(source, Source::File(path) if !path.is_file());
    if sources.contains(&Source::Stdin) || sources.iter().any(is_stream) {
        return Ok(false);
    }
    let (mut reader, mut records) = (Reader::open(&sources, &input.options()?)?, Records::default());
    while let Some(chunk) = reader.next_chunk(ChunkSize::QUICK.min)? {
        chunk.parse(&mut records)?;
        if !records.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
