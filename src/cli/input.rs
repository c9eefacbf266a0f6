//! A command's open inputs: a pass over them, with its outputs, its progress bar and its summary.

use std::io::{self, IsTerminal};

use super::exit::Result;
use super::flags::{BatchArgs, RecordTableArgs, RunArgs};
use super::progress::Bar;
use super::summary::{Summary, say};
use ninefold_corpus::ops::{Job, Needs, OutputFormat, Outputs, TableRun};
use ninefold_corpus::read::{ReadOptions, Source};
use ninefold_corpus::run::{ChunkSize, Pass, Totals};

/// The steps of the progress bar.
const STEPS: u64 = 10_000;

pub(super) struct Input {
    pub(super) pass: Pass,
    pub(super) outputs: Outputs,
    quiet: bool,
}

impl Input {
    pub(super) fn open(args: &BatchArgs, size: ChunkSize, needs: Needs) -> Result<Self> {
        let options = ReadOptions { shard: args.shard.shard, ..args.input.options()? };
        Self::new(args.input.sources(), needs.applied_to(options), &args.run, size)
    }

    /// As [`Self::open`], for a command that has no `--shard`, or has inputs of its own.
    pub(super) fn new(
        sources: Vec<Source>,
        options: ReadOptions,
        run: &RunArgs,
        size: ChunkSize,
    ) -> Result<Self> {
        if reads_terminal(&sources) && !run.quiet {
            say("Reading puzzles from the terminal; Ctrl-D ends them.");
        }
        let outputs = Outputs::new(&sources);
        let pass = Pass::open(sources, options, size, run.runner())?;
        Ok(Self { pass, outputs, quiet: run.quiet })
    }

    /// Gives the pass to `work`, under a progress bar. Finish the outputs only after this has succeeded.
    pub(super) fn run<T>(mut self, work: impl FnOnce(Pass) -> Result<(Totals, T)>) -> Result<(Summary, T)> {
        show_progress(&mut self.pass, &self.outputs, self.quiet);
        let (totals, tally) = work(self.pass)?;
        Ok((Summary { quiet: self.quiet, totals }, tally))
    }
}

fn reads_terminal(sources: &[Source]) -> bool {
    sources.contains(&Source::Stdin) && io::stdin().is_terminal()
}

/// Has the pass draw a progress bar. Call it once all outputs are open.
pub(super) fn show_progress(pass: &mut Pass, outputs: &Outputs, quiet: bool) {
    // A bar would garble puzzles that come from the terminal, or results that go to it.
    let is_hidden = quiet || reads_terminal(pass.sources()) || outputs.uses_terminal();
    let bar = Bar::new(is_hidden, pass.has_known_length().then_some(STEPS));
    pass.on_progress(move |so_far| {
        bar.show((so_far.fraction().unwrap_or(0.0) * STEPS as f64) as u64, so_far.records());
    });
}

/// Opens a job's inputs and its table. See [`RecordTableArgs::request`] for `default`.
pub(super) fn open_table<'a, J: Job>(
    job: &'a mut J,
    batch: &BatchArgs,
    table: &RecordTableArgs,
    default: OutputFormat,
) -> Result<TableRun<'a, J>> {
    let request = table.request(default, &batch.input)?;
    TableRun::open(job, request, |size, needs| Ok(Input::open(batch, size, needs)?.pass))
}

/// Runs a job whose table is its only output, under a progress bar.
pub(super) fn write_table<J: Job>(mut run: TableRun<J>, batch: &BatchArgs) -> Result<(Summary, J::Tally)> {
    let quiet = batch.run.quiet;
    show_progress(&mut run.pass, &run.outputs, quiet);
    let (totals, tally, table) = run.run()?;
    table.commit()?;
    Ok((Summary { quiet, totals }, tally))
}
