//! `ninefold generate`.

mod options;
mod rows;
mod watch;
mod work;

use std::ops::Range;
use std::time::{Duration, Instant};

use self::options::KindArgs;
pub(super) use self::options::symmetry_parser;
use self::rows::Style;
use self::watch::Watch;
use self::work::{Work, Written};
use super::columns::ColumnList;
use super::exit::{Exit, Result, usage};
use super::flags::{Format, OutputArgs, RunArgs, ShardArgs, create_output, time_limit};
use super::seed::SeedArgs;
use super::summary::{commas, counted, duration, pace, say};
use crate::write::Table;

const AFTER_HELP: &str = "\
Columns:
  By default: puzzle, solution, clues, rating, technique, difficulty

Examples:
  ninefold generate -n 1000000 --seed 1 -o puzzles.txt
  ninefold generate --difficulty easy --clues 36 --symmetry rotate180 --format grid
  ninefold generate -n 1000000 --columns puzzle,solution -o train.parquet
  ninefold generate -n 10 --needs swordfish --format csv
  ninefold generate -n 100 --clues ..19 --timeout 5m
  ninefold generate -n 1000000000 --seed 1 --shard 3/100 -o part3.txt.zst
  ninefold generate -n 12 --difficulty hard | ninefold print -o book.pdf";

/// Make new puzzles, each proved unique
///
/// By default they are minimal and have no symmetry. A seed stands for an endless list of puzzles,
/// which is the same on any machine and in later releases; -n takes the first N.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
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

    /// Make full grids, and remove no clues
    #[arg(long, help_heading = "Puzzles", conflicts_with_all = ["symmetry", "clues", "rating", "difficulty", "needs"])]
    full: bool,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the puzzles [default: what the name after -o implies, else csv with --columns, else lines]
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[Format::Lines, Format::Grid]))]
    format: Option<Format>,

    #[command(flatten)]
    columns: ColumnList,
}

pub(super) fn run(args: Args) -> Result {
    let default = if args.columns.is_given() { Format::Csv } else { Format::Lines };
    let format = args.output.format(args.format, default)?;
    let (fields, header) = args.columns.choose_among_all(format, rows::COLUMNS)?;
    let seed = args.seed.resolve(&args.shard)?;
    let generator = args.kind.generator(seed.value);
    let puzzles = generator.puzzles(0..0).map_err(|impossible| usage(impossible.to_string()))?;
    let deadline = args.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let output = create_output(args.output.path(), &[])?;
    let encoding = format.encoding_for(&output)?;
    seed.announce();

    let indices = args.shard.shard.map_or(0..args.count, |shard| shard.range(args.count));
    let watch = Watch::new(indices.end - indices.start, args.run.quiet, output.is_terminal());
    let mut table = Table::new(output, encoding, &header)?;
    let style = Style { format, fields };
    let work = Work { seed: seed.value, full: args.full, puzzles, deadline, style, watch };
    let written = work.run(indices.clone(), args.run.threads(), &mut table)?;
    table.finish()?;
    Ok(conclude(&args, work.watch, indices, written))
}

/// Prints the summary, or why the run fell short.
fn conclude(args: &Args, watch: Watch, indices: Range<u64>, written: Written) -> Exit {
    let (seconds, odds) = watch.finish();
    let odds = odds.map_or(String::new(), |odds| format!(": {odds}"));
    let (noun, wanted) = (if args.full { "grid" } else { "puzzle" }, indices.end - indices.start);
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
