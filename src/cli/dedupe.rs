//! `ninefold dedupe`.

use std::path::PathBuf;

use clap::ValueHint;

use super::exit::{Result, usage};
use super::flags::{InputArgs, MemoryArgs, OutputArgs, RunArgs, source};
use super::input::Input;
use super::summary::{Summary, warn};
use super::values::match_parser;
use ninefold_corpus::ops::Needs;
use ninefold_corpus::ops::classes::Match;
use ninefold_corpus::ops::dedupe::{Dedupe, DedupeTally};
use ninefold_corpus::ops::words::{commas, counted, percent};
use ninefold_corpus::read::Source;
use ninefold_corpus::write::{Closed, TableWriter};

const EXAMPLES: &str = "\
Examples:
  ninefold dedupe puzzles.txt -o distinct.txt
  ninefold dedupe train.csv.gz --against test.csv --report leaks.csv -o clean.csv
  ninefold dedupe generated.txt --by grid --memory 256MiB -o distinct.txt";

/// Drop puzzles that repeat, even in disguise
///
/// Writes the first record of each class, in input order, byte for byte, unless -o names another format.
/// Malformed records, and puzzles whose givens clash, are reported in the summary.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// When two records count as the same [default: isomorph within the input, and grid for --against]
    #[arg(long, value_name = "MATCH", value_parser = match_parser(), help_heading = "Matching")]
    by: Option<Match>,

    /// Also drop whatever shares a puzzle or a solution grid with this file, such as a test set (repeatable)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Matching")]
    against: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,

    /// Write a table of the dropped records: file, line, twin_file, twin_line, match
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    report: Option<PathBuf>,

    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(args: Args) -> Result {
    // The files of --against are read first, in the same pass.
    let sources: Vec<_> = args.against.iter().map(|path| source(path)).chain(args.input.sources()).collect();
    if sources.iter().filter(|&source| *source == Source::Stdin).count() > 1 {
        return Err(usage("stdin can be read only once: name a file for the other input"));
    }
    let job = Dedupe { by: args.by, against: args.against.len(), memory: args.memory.memory };
    let options = Needs { whole_records: true, ..job.needs() }.applied_to(args.input.options()?);
    let mut input = Input::new(sources, options, &args.run, Dedupe::CHUNK_SIZE)?;
    let mut kept = input.outputs.copies(args.output.path())?;
    let report = args.report.map(|path| input.outputs.side_table(&path, &Dedupe::report_header()));
    let mut report = report.transpose()?;

    let (summary, tally) = input.run(|pass| job.run(pass, Some(&mut kept), report.as_mut()))?;
    let (kept, report) = (kept.close()?, report.map(TableWriter::close).transpose()?);
    report.into_iter().chain([kept]).try_for_each(Closed::commit)?;
    print(tally, &summary, &job);
    Ok(summary.exit())
}

fn print(tally: DedupeTally, summary: &Summary, job: &Dedupe) {
    warn(&tally.warnings);
    let (kept, duplicates, leaked) =
        (commas(tally.kept), counted(tally.duplicates, "duplicate"), commas(tally.leaked));
    if job.against > 0 {
        summary.print(format_args!("{kept} kept, {duplicates}, {leaked} leaked"));
        let (share, records) = (percent(tally.leaked, summary.records), commas(summary.records));
        let against = counted(tally.against, "record");
        summary.say(format_args!("Leaked: {leaked} of {records} ({share}), against {against}."));
        if job.by.is_none() && tally.leaked_grids > 0 {
            let records = counted(tally.leaked_grids, "record");
            summary.say(format_args!(
                "Only the solution grid is shared in {records}, which --by isomorph would keep."
            ));
        }
    } else {
        summary.print(format_args!("{kept} kept, {duplicates}"));
    }
    let headings = ["No isomorphs were sought for", "In --against, no isomorphs were sought for"];
    for (heading, counts) in headings.iter().zip(tally.unclassed.map(|counts| counts.to_string())) {
        if !counts.is_empty() {
            summary.say(format_args!("{heading}: {counts}. `ninefold check` lists them."));
        }
    }
}
