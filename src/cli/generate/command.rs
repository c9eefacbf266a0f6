//! The flags of `generate`, and its summary.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::options::KindArgs;
use super::watch::SearchProgress;
use crate::cli::exit::{Exit, Result, usage};
use crate::cli::flags::{OffsetArgs, RunArgs, ShardArgs, TableArgs, more_formats};
use crate::cli::rule_flags::RuleArgs;
use crate::cli::seed::SeedArgs;
use crate::cli::summary::say;
use crate::cli::values::time_limit;
use ninefold_core::geometry::digs_to_minimal;
use ninefold_corpus::ops::generate::{Generate, GenerateTally};
use ninefold_corpus::ops::words::{commas, counted, duration, pace};
use ninefold_corpus::ops::{OutputFormat, Outputs};

const AFTER_HELP: &str = "\
Columns:
  By default: puzzle, solution, clues, rating, technique, difficulty
  With --solutions: puzzle, solution (one of them), clues, solutions
  For other rules: puzzle, solution, clues, and those of box, variant and regions that apply

Examples:
  ninefold generate -n 1000000 --seed 1 -o puzzles.txt
  ninefold generate --difficulty easy --clues 36 --symmetry rotate180 --format grid
  ninefold generate -n 1000000 --columns puzzle,solution -o train.parquet
  ninefold generate -n 10 --needs swordfish --format csv
  ninefold generate -n 10 --rating 10.5.. --scale classic --format csv
  ninefold generate -n 10 --pattern heart.txt --rating 9..
  ninefold generate -n 1000 --solutions 2..16 --format csv
  ninefold generate -n 100 --clues ..19 --timeout 5m
  ninefold generate -n 1000000000 --seed 1 --shard 3/100 -o part3.txt.zst
  ninefold generate -n 100 --size 6 --variant x
  ninefold generate -n 12 --difficulty hard | ninefold print -o book.pdf";

/// Make new puzzles, each proved unique
///
/// By default they are minimal and have no symmetry. A seed and a request stand for an endless list of
/// puzzles, which is the same on any machine; -n takes the first N. Another request gets other solution grids.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("format", more_formats(&[OutputFormat::Lines, OutputFormat::Grid], "csv with --columns, else lines")))]
pub(in crate::cli) struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// Stop after this long with what was found, and exit 1; in seconds, or as 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    timeout: Option<Duration>,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    shard: ShardArgs,

    #[command(flatten)]
    kind: KindArgs,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    table: TableArgs,

    #[command(flatten)]
    offset: OffsetArgs,
}

pub(in crate::cli) fn run(args: Args) -> Result {
    let format = args.table.format(OutputFormat::Lines)?.with_offset(args.offset.offset);
    let seed = args.seed.resolve(&args.shard)?;
    let (geometry, request) = (args.rules.choice(None)?.geometry().map_err(usage)?, args.kind.request());
    let mut job = Generate::new(&geometry, seed.value, &request, args.count, format, &args.table.columns)?;
    if !digs_to_minimal(&geometry) && request.clues.is_none() && !request.full && !args.run.quiet {
        say(format_args!("note: {geometry} puzzles are unique but not minimal: singles solve them"));
    }
    job.deadline = args.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let mut outputs = Outputs::new(&[]);
    let mut table = job.start(outputs.for_table(args.table.output.path(), format)?)?;
    seed.announce();

    let indices = args.shard.shard.map_or(0..args.count, |shard| shard.range(args.count));
    let mut watch = SearchProgress::new(indices.end - indices.start, args.run.quiet, outputs.uses_terminal());
    let written = job.run(indices.clone(), args.run.runner(), &mut table, &mut |odds| watch.show(odds))?;
    table.finish()?;
    let exit = conclude(&args, watch, indices, written);
    if !args.run.quiet {
        job.note().into_iter().for_each(say);
    }
    Ok(exit)
}

/// Prints the summary, or why the run fell short.
fn conclude(args: &Args, watch: SearchProgress, indices: Range<u64>, written: GenerateTally) -> Exit {
    let (seconds, odds) = watch.finish();
    let odds = odds.map_or(String::new(), |odds| format!(": {odds}"));
    let (noun, wanted) = (if args.kind.full { "grid" } else { "puzzle" }, indices.end - indices.start);
    if written.count == wanted {
        if !args.run.quiet {
            say(format_args!("{}{odds}", pace(wanted, noun, seconds)));
        }
        return Exit::Done;
    }
    if written.end > indices.start + written.count {
        say("warning: some earlier puzzles of the seed's list were still being sought, and are left out");
    }
    let (time, found, wanted) = (duration(seconds), commas(written.count), counted(wanted, noun));
    say(format_args!(
        "error: timed out after {time} with {found} of {wanted}{odds}; allow a longer --timeout, or ask for less"
    ));
    Exit::Flagged
}
