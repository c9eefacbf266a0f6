//! A command's open inputs: a pass over them, with its outputs, its progress bar and its summary.

use std::io::{self, IsTerminal};

use super::exit::Result;
use super::flags::{BatchArgs, ColumnArgs, OutputArgs, RunArgs};
use super::progress::Bar;
use super::summary::{Summary, say};
use ninefold_corpus::ops::{self, Columns, Job, Needs, OutputFormat, Outputs, start_table};
use ninefold_corpus::read::{ReadOptions, Source};
use ninefold_corpus::run::{ChunkSize, Pass, Totals};
use ninefold_corpus::write::Table;

/// The steps of the progress bar.
const STEPS: u64 = 10_000;

pub(super) struct Input {
    pub(super) pass: Pass,
    pub(super) outputs: Outputs,
    /// What `.npy` files add to each cell.
    offset: u8,
    quiet: bool,
    is_terminal: bool,
}

impl Input {
    pub(super) fn open(args: &BatchArgs, size: ChunkSize, needs: Needs) -> Result<Self> {
        let options = ReadOptions { shard: args.shard.shard, ..args.input.options()? };
        let input = Self::new(args.input.sources(), needs.applied_to(options), &args.run, size)?;
        Ok(Self { offset: args.input.offset.offset, ..input })
    }

    /// As [`Self::open`], for a command that has no `--shard`, or has inputs of its own.
    pub(super) fn new(
        sources: Vec<Source>,
        options: ReadOptions,
        run: &RunArgs,
        size: ChunkSize,
    ) -> Result<Self> {
        let is_terminal = sources.contains(&Source::Stdin) && io::stdin().is_terminal();
        if is_terminal && !run.quiet {
            say("Reading puzzles from the terminal; Ctrl-D ends them.");
        }
        let outputs = Outputs::new(&sources);
        let pass = Pass::open(sources, options, size, run.runner())?;
        Ok(Self { pass, outputs, offset: 0, quiet: run.quiet, is_terminal })
    }

    /// Opens the command's table, and adds to `columns` those that depend on the inputs.
    pub(super) fn table<C: Copy>(&mut self, args: &OutputArgs, columns: &mut Columns<C>) -> Result<Table> {
        let output = self.outputs.for_table(args.path(), columns.format())?;
        columns.fit(&mut self.pass)?;
        start_table(output, columns.format().with_offset(self.offset), columns.header())
    }

    /// Gives the pass to `work`, under a progress bar. Finish the outputs only after this has succeeded.
    pub(super) fn run<T>(mut self, work: impl FnOnce(Pass) -> Result<(Totals, T)>) -> Result<(Summary, T)> {
        // A bar would garble puzzles that come from the terminal, or results that go to it.
        let is_hidden = self.quiet || self.is_terminal || self.outputs.uses_terminal();
        let bar = Bar::new(is_hidden, self.pass.has_known_length().then_some(STEPS));
        self.pass.on_progress(move |so_far| {
            bar.show((so_far.fraction().unwrap_or(0.0) * STEPS as f64) as u64, so_far.records());
        });
        let (totals, tally) = work(self.pass)?;
        Ok((Summary { quiet: self.quiet, totals }, tally))
    }
}

/// The whole of a command that writes one table.
pub(super) fn tabulate<J: Job>(
    job: &mut J,
    batch: &BatchArgs,
    (output, format, columns): (&OutputArgs, OutputFormat, &ColumnArgs),
) -> Result<(Summary, J::Tally)> {
    let mut columns = columns.choose(job, format)?;
    let mut input = Input::open(batch, job.chunk_size(), job.needs() | columns.needs())?;
    let mut table = input.table(output, &mut columns)?;
    let results = input.run(|pass| ops::tabulate(job, pass, &columns, &mut table))?;
    table.finish()?;
    Ok(results)
}
