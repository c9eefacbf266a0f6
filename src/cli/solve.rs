//! `ninefold solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;

use super::exit::Result;
use super::flags::{BatchArgs, RecordTableArgs, more_formats};
use super::input::{open_table, show_progress};
use super::stats::{self, Setting, TIMES};
use super::summary::Summary;
use super::values::{engine_parser, simd_parser, time_limit};
use ninefold_core::engine::{Engine, Simd};
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::solve::{Solve, SolveFigures};
use ninefold_corpus::ops::words::duration;
use ninefold_corpus::read::Source;

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, solutions, solution, detail (after file, for several inputs)
  On request: file, clues, other_solution, guesses, nanos, candidates (the digits that each cell
  takes in some solution), determined (the cells that all solutions share)

Statuses:
  unique, multiple, unsolvable, invalid (givens clash), malformed (not a puzzle),
  solved (with --limit 1), timeout (with --time-limit)

Examples:
  ninefold solve puzzles.txt -o solved.csv
  ninefold solve kaggle.zip --keep-columns -o solved.parquet
  ninefold solve puzzles.txt --limit none --columns line,solutions
  ninefold solve puzzles.txt --all --format lines
  ninefold solve puzzles.txt --timing --stats stats.csv -o /dev/null
  ninefold solve --format grid \\
      -p 8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Solve puzzles and count their solutions
///
/// Writes a row for each record, in input order.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("format", more_formats(&[OutputFormat::Lines, OutputFormat::Grid, OutputFormat::Codegolf], "csv")))]
pub(super) struct Args {
    /// Stop counting at N solutions, or at none; 1 skips the check for uniqueness [default: 2, or none with --all]
    #[arg(long, value_name = "N|none", value_parser = solution_limit)]
    limit: Option<u64>,

    /// Write a row for each solution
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
    table: RecordTableArgs,

    /// Write statistics to this file: a row for each input, and a total
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    stats: Option<PathBuf>,
}

fn solution_limit(text: &str) -> std::result::Result<u64, &'static str> {
    match text.parse() {
        Ok(limit @ 1..) => Ok(limit),
        _ if text == "none" => Ok(Solve::NO_LIMIT),
        _ => Err("expected a number of solutions from 1, or none"),
    }
}

pub(super) fn run(args: Args) -> Result {
    let Args { time_limit, all, timing, engine, simd, .. } = args;
    let limit = args.limit.unwrap_or(if all { Solve::NO_LIMIT } else { 2 });
    let mut job = Solve { limit, time_limit, all, timing, engine, simd, ..Solve::new() };
    let mut run = open_table(&mut job, &args.batch, &args.table, OutputFormat::CSV)?;
    let stats = args.stats.map(|path| run.outputs.side_table(&path, &stats::header())).transpose()?;
    let inputs = run.pass.sources().iter().map(Source::name).collect();
    let setting = Setting { job: run.job, threads: run.pass.threads(), inputs };

    let quiet = args.batch.run.quiet;
    show_progress(&mut run.pass, &run.outputs, quiet);
    let (totals, tally, table) = run.run()?;
    if let Some(mut stats) = stats {
        setting.write(&mut stats, &tally, totals.elapsed.as_secs_f64())?;
        stats.finish()?;
    }
    table.commit()?;
    let summary = Summary { quiet, totals };
    print(&tally.total(), &summary, limit);
    Ok(summary.exit())
}

fn print(figures: &SolveFigures, summary: &Summary, limit: u64) {
    summary.print(figures.counts());
    summary.suggest_rules(&figures.counts());
    if let Some(times) = &figures.times {
        let shown = |(name, nanos)| format!("{name} {}", duration(nanos as f64 / 1e9));
        let times: Vec<String> = TIMES.into_iter().zip(times.values()).map(shown).collect();
        summary.say(format_args!("Time per puzzle: {}", times.join(", ")));
    }
    if let Some(note) = figures.capped_note(limit) {
        summary.say(format_args!("{note}; --limit none counts them all."));
    }
}
