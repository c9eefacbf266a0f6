//! `ninefold generate`.

mod options;
mod rows;
mod watch;

use std::iter;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

pub(super) use self::options::symmetry_parser;
use self::options::{KindArgs, time_limit};
use self::watch::Watch;
use super::exit::{Exit, Result, usage};
use super::flags::{Format, OutputArgs, RunArgs, ShardArgs, create_output};
use super::seed::SeedArgs;
use super::summary::{commas, counted, duration, pace, say};
use crate::generate::{Puzzles, full_grid};
use crate::output::{Rows, Table};
use crate::pipeline::{self, Turn};

const AFTER_HELP: &str = "\
Columns of csv, jsonl and parquet:
  puzzle, solution, clues, rating, technique, difficulty

Examples:
  ninefold generate -n 1000000 --seed 1 -o puzzles.txt
  ninefold generate --difficulty easy --clues 36 --symmetry rotate180 --format grid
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

    /// How to write the puzzles [default: what the name after -o implies, else lines]
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[Format::Lines, Format::Grid]))]
    format: Option<Format>,
}

pub(super) fn run(args: Args) -> Result {
    let format = args.output.format(args.format, Format::Lines)?;
    let seed = args.seed.resolve(&args.shard)?;
    let generator = args.kind.generator(seed.value);
    let mut puzzles = generator.puzzles(0..0).map_err(|impossible| usage(impossible.to_string()))?;
    let deadline = args.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    if let Some(deadline) = deadline {
        puzzles = puzzles.until(deadline);
    }
    let (encoding, output) = (format.encoding()?, create_output(args.output.path(), &[])?);
    seed.announce();

    let mut left = args.shard.shard.map_or(0..args.count, |shard| shard.range(args.count));
    let (first, wanted, threads) = (left.start, left.end - left.start, args.run.threads());
    let watch = Watch::new(wanted, args.run.quiet, output.is_terminal());
    let mut table = Table::new(output, encoding, &rows::columns())?;
    let (blank, mut written) = (table.rows(), Written::default());
    let jobs = iter::from_fn(|| watch.cut_job(&mut left, threads).map(Ok));
    pipeline::run(
        threads,
        jobs.take_while(|_| deadline.is_none_or(|deadline| Instant::now() < deadline)),
        || Made { rows: blank.clone(), written: Written::default() },
        || {
            let (mut puzzles, watch) = (puzzles.twin(), &watch);
            move |job: Range<u64>, made: &mut Turn<Made>| {
                match args.full {
                    true => fill(seed.value, job, format, watch, made),
                    false => search(&mut puzzles, job, format, watch, made),
                }
                Ok(())
            }
        },
        |made| {
            written.add(std::mem::take(&mut made.written));
            Ok(table.write(&mut made.rows).map(ControlFlow::Continue)?)
        },
    )?;
    table.finish()?;
    Ok(conclude(&args, watch, first..first + wanted, written))
}

/// The product of one job.
struct Made {
    rows: Rows,
    written: Written,
}

/// How many puzzles there are, and the index after the last.
#[derive(Clone, Copy, Default)]
struct Written {
    count: u64,
    end: u64,
}

impl Written {
    fn add(&mut self, other: Self) {
        (self.count, self.end) = (self.count + other.count, self.end.max(other.end));
    }
}

fn fill(seed: u64, job: Range<u64>, format: Format, watch: &Watch, made: &mut Made) {
    made.written = Written { count: job.end - job.start, end: job.end };
    for index in job {
        let grid = full_grid(seed, index);
        rows::write(&mut made.rows, format, index, &grid, &grid);
    }
    watch.count(made.written.count, made.written.count);
}

fn search(puzzles: &mut Puzzles, job: Range<u64>, format: Format, watch: &Watch, made: &mut Turn<Made>) {
    puzzles.restart(job);
    while !puzzles.is_finished() && !made.is_cancelled() {
        let (attempts, hits) = puzzles.search();
        watch.count(attempts, hits);
        while let Some(new) = puzzles.ready() {
            rows::write(&mut made.rows, format, new.index(), new.puzzle(), new.solution());
            made.written.add(Written { count: 1, end: new.index() + 1 });
        }
    }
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
    let (found, wanted) = (commas(written.count), counted(wanted, noun));
    say(format_args!("timed out after {} with {found} of {wanted}{odds}", duration(seconds)));
    if written.end > indices.start + written.count {
        say("Some earlier puzzles of the seed's list were still being sought, and are left out.");
    }
    say("Allow a longer --timeout, or ask for less.");
    Exit::Flagged
}
