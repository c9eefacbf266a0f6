//! `ninefold solve`.

mod answer;
mod default_csv;
mod stats;
mod worker;

use std::mem;
use std::path::PathBuf;

use clap::{ValueHint, value_parser};

use self::answer::{COLUMNS, DEFAULT_COLUMNS, Field};
use self::stats::{Figures, Stats};
use self::worker::Worker;
use super::batch::{Batch, Page};
use super::columns::ColumnArgs;
use super::exit::{Result, usage};
use super::flags::{BatchArgs, Format, OutputArgs, engine_parser, simd_parser};
use crate::engine::{Engine, Simd, Solver};
use crate::grid::Grid;
use crate::read::Records;
use crate::run::{ChunkSize, Turn};
use crate::write::Table;

const AFTER_HELP: &str = "\
Columns:
  By default: line, puzzle, status, solutions, solution, detail (after file, for several inputs)
  On request: file, clues, other_solution, guesses, nanos

Statuses:
  unique, multiple, unsolvable, invalid (givens clash), malformed (not a puzzle),
  solved (with --limit 1)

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
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[Format::Lines, Format::Grid, Format::Codegolf]))]
    format: Option<Format>,

    #[command(flatten)]
    columns: ColumnArgs,

    /// Write statistics to this file: a row for each input, and a total
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    stats: Option<PathBuf>,
}

/// How each puzzle is solved.
#[derive(Clone, Copy)]
struct Method {
    engine: Engine,
    simd: Simd,
    limit: u64,
    all: bool,
    timing: bool,
}

impl Method {
    fn solver(self, limit: u64) -> Solver {
        let mut solver = Solver::new().with_engine(self.engine).with_simd(self.simd).with_limit(1);
        if self.timing {
            // A solver allocates on first use, which is no part of the first puzzle's time.
            solver.solve(&Grid::EMPTY);
        }
        solver.with_limit(limit)
    }

    fn chunk_size(self) -> ChunkSize {
        match self.engine {
            _ if self.limit > ChunkSize::QUICK_LIMIT => ChunkSize { min: 1, ..ChunkSize::QUICK },
            Engine::Batch => ChunkSize::KERNEL,
            _ => ChunkSize { min: ChunkSize::SLOW.min, ..ChunkSize::QUICK },
        }
    }
}

pub(super) fn run(args: Args) -> Result {
    let format = args.output.format(args.format, Format::Csv)?;
    let mut columns = args.columns.choose(format, DEFAULT_COLUMNS, COLUMNS)?;
    let timing = args.timing || columns.has(Field::Nanos);
    if timing && args.all {
        return Err(usage("--all cannot be timed: drop it, or drop --timing and the nanos column"));
    }
    let engine = args.engine.unwrap_or(if timing { Engine::Bitboard } else { Engine::Batch });
    let method = Method { engine, simd: args.simd, limit: args.limit, all: args.all, timing };

    let mut needs = columns.needs();
    needs.line_numbers |= format == Format::Grid;
    let mut batch = Batch::open(&args.batch, method.chunk_size(), needs)?;
    let mut table = batch.table(&args.output, &mut columns)?;
    let stats_table = args.stats.map(|path| stats::table(&mut batch, &path)).transpose()?;
    let mut stats = Stats::new(args.batch.input.sources(), method, batch.threads());

    let rows = table.rows();
    let summary = batch.run(
        || Page { rows: rows.clone(), tally: Figures::default() },
        || {
            let mut worker = Worker::new(method, &columns);
            move |records: &Records, page: &mut Turn<Page<Figures>>| worker.solve(records, page)
        },
        |page| {
            stats.add(mem::take(&mut page.tally));
            Ok(table.write(&mut page.rows)?)
        },
    )?;

    let table = table.close()?;
    let stats_table =
        stats_table.map(|table| stats.write(table, &summary).and_then(Table::close)).transpose()?;
    [table].into_iter().chain(stats_table).try_for_each(|closed| closed.commit())?;
    stats.print(&summary);
    Ok(summary.exit())
}
