//! `ninefold split`.

use std::path::PathBuf;

use clap::ValueHint;

use super::exit::Result;
use super::flags::{InputArgs, MemoryArgs, RunArgs, ShardArgs};
use super::input::Input;
use super::seed::SeedArgs;
use super::summary::{Summary, say};
use super::values::match_parser;
use ninefold_corpus::ops::classes::Match;
use ninefold_corpus::ops::split::{Split, SplitParts, SplitTally};
use ninefold_corpus::ops::words::{commas, counted, percent};

const EXAMPLES: &str = "\
Sizes:
  A count (1000), a share of what the counts leave (0.2, 20%, 1/5), or rest.
  Records that no part asks for are left out.

Examples:
  ninefold split puzzles.csv --parts train=0.8,test=0.2 --seed 1 -o '{}.csv'
  ninefold split puzzles.csv --parts test=1000,train=rest --stratify difficulty --seed 1 -o '{}.csv.gz'
  ninefold split puzzles.txt --parts sample=500 --by exact --seed 1 -o sample.txt";

/// Split a corpus into parts that share no puzzle or solution grid, or draw a sample
///
/// Copies each record to one part, in input order, in the format that its name implies. Records that
/// match stay together. All the files appear, or none. The same seed and input always give the same split.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The name and size of each part, such as train=0.8,test=0.2
    #[arg(long, value_name = "NAME=SIZE,...")]
    parts: SplitParts,

    #[command(flatten)]
    seed: SeedArgs,

    /// Give each part the same mix of difficulties, numbers of clues, files, or values of a column
    #[arg(long, value_name = "difficulty|clues|file|COLUMN", value_delimiter = ',')]
    stratify: Vec<String>,

    #[command(flatten)]
    input: InputArgs,

    /// Which records stay together
    #[arg(long, value_name = "MATCH", default_value = "grid", value_parser = match_parser(), help_heading = "Matching")]
    by: Match,

    /// The file of each part, with {} for its name; a single part may go to stdout
    #[arg(short, long, value_name = "PATTERN", default_value = "-", hide_default_value = true)]
    #[arg(value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: PathBuf,

    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(args: Args) -> Result {
    let seed = args.seed.resolve(&ShardArgs { shard: None })?;
    let job = Split::new(args.parts, seed.value)
        .with_match(args.by)
        .with_strata(args.stratify)
        .with_memory(args.memory.memory);
    let paths = job.paths(&args.output)?;
    let mut input = Input::new(
        args.input.sources(),
        Split::NEEDS.applied_to(args.input.options()?),
        &args.run,
        Split::CHUNK_SIZE,
    )?;
    let files = job.open(&mut input.outputs, &args.output)?;
    seed.announce();

    let (summary, tally) = input.run(|pass| job.run(pass, files))?;
    print(&job.parts, &paths, &tally, &summary);
    Ok(summary.exit())
}

fn print(
    parts: &SplitParts,
    paths: &[PathBuf],
    SplitTally { quotas, assignment }: &SplitTally,
    summary: &Summary,
) {
    let largest = counted(assignment.largest_group, "record");
    summary.print(format_args!("{}, the largest with {largest}", counted(assignment.groups, "group")));
    let places = paths.iter().map(|path| path.display().to_string()).chain([String::new()]);
    let rows = parts.names().chain(["left out"]).zip(&assignment.counts).zip(places);
    let rows: Vec<_> = rows.filter(|((_, count), place)| **count > 0 || !place.is_empty()).collect();
    let (names, digits) =
        (rows.iter().map(|row| row.0.0.chars().count()).max().unwrap_or(0), commas(summary.records).len());
    for ((name, &count), place) in rows {
        let line = format!(
            "  {name:<names$}  {:>digits$}  {:>7}  {place}",
            commas(count),
            percent(count, summary.records)
        );
        summary.say(line.trim_end_matches(" -").trim_end());
    }
    for ((name, &count), &quota) in parts.names().zip(&assignment.counts).zip(quotas) {
        if count < quota {
            let (count, quota) = (counted(count, "record"), commas(quota));
            say(format_args!(
                "warning: {name} has {count}, not {quota}, since records that match stay together (see --by)"
            ));
        }
    }
}
