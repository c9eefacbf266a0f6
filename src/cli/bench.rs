//! `ninefold bench`.

use std::collections::HashSet;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueHint, value_parser};
use indicatif::ProgressBar;

use super::exit::{Exit, Result, usage};
use super::flags::{InputArgs, TableArgs};
use super::summary::say;
use super::values::{simd_parser, time_limit};
use crate::bench::{
    self, Baseline, BenchPlan, Corpus, CorpusResults, ExternalSolver, LoadedCorpus, Machine, ReportFile,
    Selection, WrongFile,
};
use ninefold_core::engine::{Engine, Simd};
use ninefold_corpus::ops::words::counted;
use ninefold_corpus::ops::{OutputFormat, Outputs, choose_columns, only_classic, start_table};
use ninefold_corpus::read::{ReadOptions, Source};
use ninefold_corpus::write::{Closed, printable};

const AFTER_HELP: &str = "\
Columns:
  By default: corpus, solver, threads, puzzles, wrong, best_per_second, median_per_second,
  micros_per_puzzle, guesses_per_puzzle, no_guess_share, p50_micros, p90_micros, p99_micros,
  p99_9_micros, max_micros, limit, runs, timing, status, detail, slowest_per_second, counts,
  version, corpus_checksum, machine, date; with --baseline, also ratio, ratio_low, ratio_high

External solvers:
  COMMAND is run by the shell. It gets puzzles on stdin, one per line, or as a file at {}.
  The last 81-digit field of each line that it prints is an answer.
  {threads} and {limit} in COMMAND are filled in.

Examples:
  ninefold bench puzzles.txt
  ninefold bench puzzles.txt --baseline before.csv --report bench.md
  ninefold bench easy.txt hard.txt --threads 1,2,4 --shuffle 1 --report bench.html
  ninefold bench puzzles.txt --engines none --sample 10000 \\
      --external 'ninefold=ninefold solve -q -j1 {}' \\
      --external 'mine=./my-solver' --count-field mine=2 --wrong wrong.csv";

/// Time our engines, and anyone's solver, on the same puzzles
///
/// Writes a row for each corpus, solver and thread count. Every answer is checked by the rules.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Which engines to time in memory; dlx only on classic puzzles
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "batch,bitboard,dlx")]
    #[arg(value_parser = engine_or_none())]
    engines: Vec<Option<Engine>>,

    /// Time a command as a whole process (repeatable)
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<ExternalSolver>,

    /// Check the count of solutions in field N (from 1) of each answer's line, for all external solvers or for one
    #[arg(long, value_name = "[NAME=]N", requires = "external", value_parser = count_field)]
    count_field: Vec<(Option<String>, NonZero<usize>)>,

    /// Record an external solver's version in the results (repeatable)
    #[arg(long, value_name = "NAME=TEXT", requires = "external", value_parser = solver_version)]
    solver_version: Vec<(String, String)>,

    /// Compare with the table of an earlier run, and exit 1 if one of its solvers lost speed or was not timed
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    baseline: Option<PathBuf>,

    /// The share of its speed that a solver may lose, such as 0.1 or 10%
    #[arg(long, value_name = "SHARE", default_value = "0.25", requires = "baseline", value_parser = share)]
    tolerance: f64,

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
    table: TableArgs,

    /// Also write a report with the machine and the method: a web page with charts, or Markdown for a .md name
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    report: Option<PathBuf>,

    /// Also write every puzzle that a solver got wrong: a table with the causes, or only the puzzles for a .txt name
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    wrong: Option<PathBuf>,
}

fn count_field(text: &str) -> std::result::Result<(Option<String>, NonZero<usize>), &'static str> {
    let (name, field) = text.split_once('=').map_or((None, text), |(name, field)| (Some(name.into()), field));
    Ok((name, field.parse().map_err(|_| "expected the number of a field, from 1, such as 2 or mine=2")?))
}

fn solver_version(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, version) = text.split_once('=').ok_or("expected NAME=TEXT, such as qqwing=1.3.4")?;
    Ok((name.into(), version.into()))
}

fn share(text: &str) -> std::result::Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.parse::<f64>().ok().map(|number| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, such as 0.1 or 10%")
}

fn engine_or_none() -> impl TypedValueParser<Value = Option<Engine>> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name).into_iter().chain(["none"]))
        .map(|name| Engine::ALL.into_iter().find(|engine| engine.name() == name))
}

impl Args {
    /// The external solvers, with what the other flags say of each.
    fn externals(&self) -> Result<Vec<ExternalSolver>> {
        let mut names = self
            .count_field
            .iter()
            .filter_map(|(name, _)| name.as_ref())
            .chain(self.solver_version.iter().map(|(name, _)| name));
        if let Some(name) = names.find(|&name| self.external.iter().all(|external| external.name != *name)) {
            return Err(usage(format!("no --external solver is called {}", name.escape_debug())));
        }
        let mut externals = self.external.clone();
        for external in &mut externals {
            let field_of =
                |solver: Option<&String>| self.count_field.iter().rfind(|(name, _)| name.as_ref() == solver);
            external.count_field =
                field_of(Some(&external.name)).or(field_of(None)).map(|(_, field)| field.get());
            let version = self.solver_version.iter().rfind(|(name, _)| *name == external.name);
            external.version = version.map(|(_, version)| version.clone());
        }
        Ok(externals)
    }

    fn plan(&self) -> Result<BenchPlan> {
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
        let read = |path: &PathBuf| {
            Baseline::read(&Source::File(path.clone()), self.tolerance)
                .map_err(|cause| anyhow!("cannot read the baseline {}: {cause}", path.display()))
        };
        Ok(BenchPlan {
            selection: Selection {
                sample: self.sample.map(NonZero::get),
                shuffle: self.shuffle,
                fill: self.fill.map(|count| count as usize),
            },
            engines,
            externals: self.externals()?,
            threads,
            simd: self.simd,
            limit: self.limit,
            runs: self.runs.get(),
            budget: self.budget,
            timeout: self.timeout,
            corpora: self.input.sources().len(),
            baseline: self.baseline.as_ref().map(read).transpose()?,
            machine: Machine::here_and_now(self.simd),
        })
    }
}

pub(super) fn run(args: Args) -> Result {
    let plan = args.plan()?;
    let format = args.table.format(OutputFormat::CSV)?;
    let offered = bench::columns(plan.baseline.is_some());
    let all = offered.iter().map(|column| column.0).collect();
    let (positions, header) = choose_columns(&args.table.columns, all, &offered)?;
    let (sources, options) =
        (args.input.sources(), ReadOptions { puzzles_only: true, any_rules: true, ..args.input.options()? });
    let kept: Vec<_> = sources.iter().cloned().chain(args.baseline.clone().map(Source::File)).collect();
    let mut outputs = Outputs::new(&kept);
    let output = outputs.for_table(args.table.output.path(), format)?;
    let report = args.report.as_deref().map(|path| ReportFile::create(path, &mut outputs)).transpose()?;
    let wrong = args.wrong.as_deref().map(|path| WrongFile::create(path, &mut outputs)).transpose()?;
    let inputs = load_all(&plan, &sources, &options)?;

    let mut is_flagged = false;
    let mut corpora = Vec::new();
    for (source, loaded) in sources.iter().zip(inputs) {
        if loaded.malformed > 0 {
            is_flagged = true;
            say(format_args!(
                "warning: {}: {} left out",
                source.name(),
                counted(loaded.malformed, "malformed record")
            ));
        }
        if !args.quiet {
            loaded.notes.iter().for_each(say);
            say(format_args!("{} ({})", source.name(), plan.task()));
        }
        let results = measure(&plan, loaded.corpus, args.quiet)?;
        results.doubts.iter().for_each(|doubt| say(format_args!("warning: {}: {doubt}", source.name())));
        is_flagged |= !results.is_ok();
        corpora.push(results);
    }
    for row in plan.untimed(&corpora) {
        is_flagged = true;
        say(format_args!(
            "error: {row} is in the baseline, but was not timed on the same work; time it so, or delete its row"
        ));
    }
    if !args.quiet && wrong.is_none() && corpora.iter().any(CorpusResults::has_mistakes) {
        say("Add --wrong FILE to keep every puzzle that was answered wrongly.");
    }

    // The rows come last, so that on a terminal they do not break up the readable tables.
    let mut table = start_table(output, format, &header)?;
    for results in &corpora {
        results
            .rows
            .iter()
            .try_for_each(|row| bench::write_row(&plan, results, row, &positions, &mut table))?;
    }
    let table = table.close()?;
    let wrong = wrong.map(|wrong| wrong.write(&corpora)).transpose()?;
    let report = report.map(|report| report.write(plan, corpora)).transpose()?;
    [report, wrong, Some(table)].into_iter().flatten().try_for_each(Closed::commit)?;
    Ok(Exit::flagged_if(is_flagged))
}

/// Reads every input before any timing, so that a bad one is known at once.
fn load_all(plan: &BenchPlan, sources: &[Source], options: &ReadOptions) -> Result<Vec<LoadedCorpus>> {
    let load = |source: &Source| {
        let loaded = plan.selection.load(source, options)?;
        let geometry = loaded.corpus.geometry();
        if !geometry.is_classic() && plan.engines == [Engine::Dlx] {
            return Err(only_classic("dancing links", geometry));
        }
        Ok(loaded)
    };
    sources.iter().map(load).collect()
}

fn measure(plan: &BenchPlan, corpus: Corpus, quiet: bool) -> Result<CorpusResults> {
    // It is redrawn only between runs, and so takes no time from any.
    let spinner = if quiet { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
    let results = plan.measure(corpus, |solver, run| {
        let step = match run {
            0 => "warm-up".into(),
            _ if run > plan.runs => "another run, to confirm a loss".into(),
            _ => format!("run {run} of {}", plan.runs),
        };
        spinner.set_message(format!("{step}: {}", printable(solver)));
        spinner.force_draw();
    });
    spinner.finish_and_clear();
    let results = results.context("cannot run the benchmark")?;
    if !quiet {
        bench::readable(&results).lines().chain([""]).for_each(say);
    }
    Ok(results)
}
