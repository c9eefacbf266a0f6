//! `ninefold bench`.

use std::collections::HashSet;
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueHint, value_parser};
use indicatif::ProgressBar;

use super::columns::ColumnList;
use super::exit::{Exit, Result, usage};
use super::flags::{Format, InputArgs, OutputArgs, create_output, simd_parser, time_limit};
use super::summary::{counted, say};
use crate::bench::{self, Corpus, External, Loaded, Plan, Row, Selection};
use crate::engine::{Engine, Simd};
use crate::read::{ReadOptions, Reader, Source};
use crate::write::{Output, Table, printable};

const AFTER_HELP: &str = "\
Columns:
  By default: corpus, solver, threads, puzzles, wrong, best_per_second, median_per_second,
  micros_per_puzzle, guesses_per_puzzle, no_guess_share, p50_micros, p90_micros, p99_micros,
  p99_9_micros, max_micros, limit, runs, timing, status, detail

External solvers:
  COMMAND is run by the shell. It gets puzzles on stdin, one per line, or as a file at {}.
  The last 81-digit field of each line that it prints is an answer.
  {threads} and {limit} in COMMAND are filled in.

Examples:
  ninefold bench puzzles.txt
  ninefold bench easy.txt hard.txt --threads 1,2,4 --shuffle 1 --report bench.html
  ninefold bench puzzles.txt --engines none --sample 10000 \\
      --external 'ninefold=ninefold solve -q -j1 {}' \\
      --external 'qqwing=qqwing --solve --count-solutions --one-line'";

/// Time our engines, and anyone's solver, on the same puzzles
///
/// Writes a row for each corpus, solver and thread count. Every answer is checked by the rules.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Which engines to time in memory
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "batch,bitboard,dlx")]
    #[arg(value_parser = engine_or_none())]
    engines: Vec<Option<Engine>>,

    /// Time a command as a whole process (repeatable)
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,

    /// The thread counts to try
    #[arg(short = 'j', long, value_name = "LIST", value_delimiter = ',', default_value = "1")]
    #[arg(value_parser = value_parser!(u16).range(1..=4096))]
    threads: Vec<u16>,

    /// Stop counting at N solutions; 1 skips the check for uniqueness
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    /// The batch engine's instruction set
    #[arg(long, value_name = "SET", default_value = "auto", value_parser = simd_parser())]
    simd: Simd,

    /// How many timed runs follow the warm-up
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZero<usize>,

    /// Give a solver fewer puzzles if one pass would take longer than this
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = time_limit)]
    budget: Duration,

    /// Kill an external solver that takes longer than this over one pass
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = time_limit)]
    timeout: Duration,

    /// Show no progress and no table on stderr
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    input: InputArgs,

    /// Take at most N puzzles from each file, at random
    #[arg(long, value_name = "N", help_heading = "Input")]
    sample: Option<NonZero<usize>>,

    /// Replace each puzzle by a random isomorph
    #[arg(long, value_name = "SEED", help_heading = "Input")]
    shuffle: Option<u64>,

    /// Add further isomorphs to a corpus of fewer than N puzzles
    #[arg(long, value_name = "N", requires = "shuffle", help_heading = "Input")]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000_000))]
    fill: Option<u32>,

    #[command(flatten)]
    output: OutputArgs,

    /// How to write the results [default: what the name after -o implies, else csv]
    #[arg(long, help_heading = "Output", value_parser = Format::tables_and(&[]))]
    format: Option<Format>,

    #[command(flatten)]
    columns: ColumnList,

    /// Also write a web page with charts, the machine and the method
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath, help_heading = "Output")]
    report: Option<PathBuf>,
}

fn engine_or_none() -> impl TypedValueParser<Value = Option<Engine>> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name).into_iter().chain(["none"]))
        .map(|name| Engine::ALL.into_iter().find(|engine| engine.name() == name))
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let engines: Vec<_> = self.engines.iter().flatten().copied().collect();
        let mut names =
            engines.iter().map(|engine| engine.name()).chain(self.external.iter().map(|e| &*e.name));
        let mut seen = HashSet::new();
        if let Some(name) = names.find(|&name| !seen.insert(name)) {
            return Err(usage(format!("two solvers are called {}", name.escape_debug())));
        }
        if seen.is_empty() {
            return Err(usage("nothing to time: name an engine, or add --external NAME=COMMAND"));
        }
        let mut threads: Vec<_> = self.threads.iter().map(|&count| usize::from(count)).collect();
        threads.sort_unstable();
        threads.dedup();
        Ok(Plan {
            selection: Selection {
                sample: self.sample.map(NonZero::get),
                shuffle: self.shuffle,
                fill: self.fill.map(|count| count as usize),
            },
            engines,
            externals: self.external.clone(),
            threads,
            simd: self.simd,
            limit: self.limit,
            runs: self.runs.get(),
            budget: self.budget,
            timeout: self.timeout,
        })
    }
}

pub(super) fn run(args: Args) -> Result {
    let plan = args.plan()?;
    let format = args.output.format(args.format, Format::Csv)?;
    let (positions, header) = args.columns.choose_among_all(format, &bench::columns())?;
    let is_stdout = |path: &Path| path.as_os_str() == "-";
    if args.report.as_deref().is_some_and(is_stdout) && args.output.path().is_none_or(is_stdout) {
        return Err(usage("only one output can go to stdout: send the table elsewhere with -o"));
    }
    let (sources, options) =
        (args.input.sources(), ReadOptions { puzzles_only: true, ..args.input.options() });
    let inputs = load_all(&plan, &sources, &options)?;
    let output = create_output(args.output.path(), &sources)?;
    let encoding = format.encoding_for(&output)?;
    let mut page = args.report.as_deref().map(|path| create_output(Some(path), &sources)).transpose()?;

    let mut is_flagged = false;
    let mut corpora = Vec::new();
    for (source, loaded) in sources.iter().zip(inputs) {
        is_flagged |= loaded.malformed > 0;
        left_out(&loaded).for_each(|what| say(format_args!("warning: {}: {what}", source.name())));
        if !args.quiet {
            loaded.notes.iter().chain(&loaded.first_malformed).for_each(say);
            say(format_args!("{} ({})", source.name(), plan.task()));
        }
        let rows = measure(&plan, &Corpus::new(source.name(), loaded.puzzles), args.quiet)?;
        is_flagged |= !rows.iter().all(Row::is_ok);
        corpora.push(rows);
    }

    // The rows come last, so that on a terminal they do not break up the readable tables.
    let mut table = Table::new(output, encoding, &header)?;
    corpora.iter().flatten().try_for_each(|row| bench::write_row(row, &positions, &mut table))?;
    if let Some(page) = &mut page {
        page.write_all(bench::report(&plan, &corpora).as_bytes())?;
    }
    let (table, page) = (table.close()?, page.map(Output::close).transpose()?);
    page.into_iter().chain([table]).try_for_each(|file| file.commit())?;
    Ok(Exit::flagged_if(is_flagged))
}

/// Reads every input before any timing, so that a bad one is known at once.
fn load_all(plan: &Plan, sources: &[Source], options: &ReadOptions) -> Result<Vec<Loaded>> {
    let load = |source: &Source| {
        let loaded = plan.selection.load(Reader::open(std::slice::from_ref(source), options)?)?;
        let cause = loaded.first_malformed.clone().or_else(|| left_out(&loaded).next());
        let cause = cause.map(|cause| format!("; {cause}")).unwrap_or_default();
        ensure!(!loaded.puzzles.is_empty(), "{}: no puzzles to time{cause}", source.name());
        Ok(loaded)
    };
    sources.iter().map(load).collect()
}

fn left_out(loaded: &Loaded) -> impl Iterator<Item = String> {
    [(loaded.malformed, "malformed record"), (loaded.pencil_marks, "pencil-mark puzzle")]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| format!("{} left out", counted(count, noun)))
}

fn measure(plan: &Plan, corpus: &Corpus, quiet: bool) -> Result<Vec<Row>> {
    // It is redrawn only between runs, and so takes no time from any.
    let spinner = if quiet { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
    let rows = plan.measure(corpus, |row, run| {
        let step = if run == 0 { "warm-up".into() } else { format!("run {run} of {}", plan.runs) };
        spinner.set_message(format!("{step}: {}", printable(&row.solver)));
        spinner.force_draw();
    });
    spinner.finish_and_clear();
    let rows = rows.context("cannot run the benchmark")?;
    if !quiet {
        bench::readable(&rows).lines().chain([""]).for_each(say);
    }
    Ok(rows)
}
