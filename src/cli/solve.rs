//! `ninefold solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ValueHint, value_parser};

use super::exit::Result;
use super::flags::{BatchArgs, ColumnArgs, OutputArgs};
use super::input::Input;
use super::stats::{self, Setting, TIMES};
use super::summary::Summary;
use super::values::{engine_parser, simd_parser, tables_and, time_limit};
use ninefold_core::engine::{Engine, Simd};
use ninefold_corpus::ops::solve::{Figures, Solve};
use ninefold_corpus::ops::words::{counted, duration};
use ninefold_corpus::ops::{Job, OutputFormat, tabulate};
use ninefold_corpus::read::Source;
use ninefold_corpus::write::{Closed, Table};

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, solutions, solution, detail (after file, for several inputs)
  On request: file, clues, other_solution, guesses, nanos

Statuses:
  unique, multiple, unsolvable, invalid (givens clash), malformed (not a puzzle),
  solved (with --limit 1), timeout (with --time-limit)

Examples:
  ninefold solve puzzles.txt -o solved.csv
  ninefold solve kaggle.zip --keep-columns -o solved.parquet
  ninefold solve puzzles.txt --limit 1000000 --columns line,solutions
  ninefold solve puzzles.txt --all --limit 100 --format lines
  ninefold solve puzzles.txt --timing --stats stats.csv -o /dev/null
  ninefold solve --format grid \\
      -p 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Solve puzzles and count their solutions
///
/// Writes a row for each record, in input order.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Stop counting at N solutions; 1 skips the check for uniqueness
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    /// Write a row for each solution, up to --limit
    #[arg(long)]
    all: bool,

    /// Give up on a puzzle after this long, and go on; in seconds, or as 250ms or 10m
    #[arg(long, value_name = "TIME", value_parser = time_limit)]
    time_limit: Option<Duration>,

    /// How to search [default: batch, or bitboard with --timing]
    #[arg(long, value_parser = engine_parser())]
    engine: Option<Engine>,

    /// Which vector instructions to use
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = simd_parser())]
    simd: Simd,

    /// Solve puzzles one at a time, and measure each
    #[arg(long)]
    timing: bool,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the results [default: what the name after -o implies, else csv]
    #[arg(long, help_heading = "Output", value_parser = tables_and(&[OutputFormat::Lines, OutputFormat::Grid, OutputFormat::Codegolf]))]
    format: Option<OutputFormat>,

    #[command(flatten)]
    columns: ColumnArgs,

    /// Write statistics to this file: a row for each input, and a total
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    stats: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result {
    let Args { limit, time_limit, all, timing, engine, simd, .. } = args;
    let mut job = Solve { limit, time_limit, all, timing, engine, simd };
    let mut columns = args.columns.choose(&mut job, args.output.format(args.format, OutputFormat::CSV)?)?;
    let mut input = Input::open(&args.batch, job.chunk_size(), job.needs() | columns.needs())?;
    let mut table = input.table(&args.output, &mut columns)?;
    let mut stats = args.stats.map(|path| input.outputs.side_table(&path, &stats::header())).transpose()?;
    let inputs = input.pass.sources().iter().map(Source::name).collect();
    let setting = Setting { job: &job, threads: input.pass.threads(), inputs };

    let (summary, tally) = input.run(|pass| tabulate(&job, pass, &columns, &mut table))?;
    let table = table.close()?;
    stats.iter_mut().try_for_each(|stats| setting.write(stats, &tally, summary.elapsed.as_secs_f64()))?;
    [table].into_iter().chain(stats.map(Table::close).transpose()?).try_for_each(Closed::commit)?;
    print(&tally.total(), &summary, limit);
    Ok(summary.exit())
}

fn print(figures: &Figures, summary: &Summary, limit: u64) {
    summary.print(figures.counts());
    if let Some(times) = &figures.times {
        let shown = |(name, nanos)| format!("{name} {}", duration(nanos as f64 / 1e9));
        let times: Vec<String> = TIMES.into_iter().zip(times.values()).map(shown).collect();
        summary.say(format_args!("Time per puzzle: {}", times.join(", ")));
    }
    if figures.cut_short > 0 {
        let puzzles = counted(figures.cut_short, "puzzle");
        summary.say(format_args!("{puzzles} reached --limit {limit} and may have more solutions."));
    }
}
