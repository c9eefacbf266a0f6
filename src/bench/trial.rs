//! The measuring of one row: a warm-up that sizes the work to the budget, then timed runs.

use std::borrow::Cow;
use std::io;
use std::time::Duration;

use super::builtin::BuiltinSolver;
use super::corpus::Corpus;
use super::external::{CommandSettings, ExternalSolver};
use super::judge::{Mistake, MistakeKind, sort_mistakes};
use super::machine::VERSION;
use super::row::{FailureKind, SolverRow, Timing};
use super::warm_up::WarmUp;
use ninefold_core::engine::SolverOptions;

enum Contestant<'a> {
    Builtin(BuiltinSolver),
    External(&'a ExternalSolver, CommandSettings),
}

/// One solver, at one thread count, on one corpus.
pub(super) struct Trial<'a> {
    contestant: Contestant<'a>,
    corpus: &'a Corpus,
    /// As much of the corpus as fits the budget.
    share: Cow<'a, Corpus>,
    pub(super) row: SolverRow,
}

impl<'a> Trial<'a> {
    pub(super) fn of_engine(corpus: &'a Corpus, options: SolverOptions, threads: usize) -> io::Result<Self> {
        let mut row = SolverRow::new(options.engine.name(), threads, Timing::InMemory, Some(options.limit));
        (row.version, row.are_counts_checked) = (Some(VERSION.into()), true);
        let contestant = Contestant::Builtin(BuiltinSolver::new(options, threads)?);
        Ok(Self { contestant, corpus, share: Cow::Borrowed(corpus), row })
    }

    pub(super) fn of_external(
        corpus: &'a Corpus,
        external: &'a ExternalSolver,
        settings: CommandSettings,
    ) -> Self {
        let limit = external.takes_limit().then_some(settings.limit);
        let mut row = SolverRow::new(&external.name, settings.threads, Timing::WholeProcess, limit);
        (row.version, row.are_counts_checked) = (external.version.clone(), external.count_field.is_some());
        Self {
            contestant: Contestant::External(external, settings),
            corpus,
            share: Cow::Borrowed(corpus),
            row,
        }
    }

    /// Runs on ever more of the corpus, until it has all of it or a pass nearly fills `budget`.
    pub(super) fn warm_up(&mut self, budget: Duration, timeout: Duration) -> io::Result<()> {
        let mut warm_up = WarmUp::new(self.corpus.len(), budget, timeout);
        loop {
            self.share = self.corpus.spread(warm_up.size());
            (self.row.puzzles, self.row.mistakes) = (self.share.len(), Vec::new());
            let Some(time) = self.pass()? else { return self.judge_failure(budget) };
            if !warm_up.goes_on(time) {
                break;
            }
        }
        if self.row.puzzles < self.corpus.len() {
            self.row.cut_from = Some(self.corpus.len());
        }
        if let Contestant::Builtin(builtin) = &self.contestant {
            let (mistakes, work, latency) = builtin.check(&self.share);
            (self.row.work, self.row.latency) = (Some(work), latency);
            self.keep_if_worst(mistakes);
        }
        Ok(())
    }

    /// Adds one timed run, unless the solver has failed.
    pub(super) fn run(&mut self) -> io::Result<()> {
        if self.row.failure.is_none() {
            match self.pass()? {
                Some(time) => self.row.times.push(time),
                None => self.row.times.clear(),
            }
        }
        Ok(())
    }

    /// The time of one pass over this solver's share, or `None` if it failed.
    fn pass(&mut self) -> io::Result<Option<Duration>> {
        match &self.contestant {
            Contestant::Builtin(builtin) => Ok(Some(builtin.time(&self.share))),
            Contestant::External(external, settings) => {
                let pass = external.pass(&self.share, *settings)?;
                self.keep_if_worst(pass.mistakes);
                self.row.busy_cores = pass.cpu_time.div_duration_f64(pass.wall_time);
                self.row.failure = pass.failure;
                Ok(self.row.failure.is_none().then_some(pass.wall_time))
            }
        }
    }

    /// Keeps the mistakes of the worst pass, by their places in the whole corpus.
    fn keep_if_worst(&mut self, mut mistakes: Vec<Mistake>) {
        if mistakes.len() > self.row.mistakes.len() {
            let places: Vec<_> = self.corpus.spaced(self.share.len()).collect();
            mistakes.iter_mut().for_each(|mistake| mistake.index = places[mistake.index]);
            self.row.mistakes = mistakes;
        }
    }

    /// Restates a failure on part of the corpus for all of it. A solver that crashed gets one pass
    /// over everything, to show what it can answer. After any other failure, the rest is missing.
    fn judge_failure(&mut self, budget: Duration) -> io::Result<()> {
        let has_crashed =
            self.row.failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::Crashed);
        self.row.puzzles = self.corpus.len();
        match self.contestant {
            Contestant::External(external, settings)
                if has_crashed && self.share.len() < self.corpus.len() =>
            {
                let settings = CommandSettings { timeout: settings.timeout.min(budget), ..settings };
                self.row.mistakes = external.pass(self.corpus, settings)?.mistakes;
            }
            _ => {
                let tried: Vec<_> = self.corpus.spaced(self.share.len()).collect();
                let untried = self.corpus.solvable().filter(|index| tried.binary_search(index).is_err());
                self.row.mistakes.extend(untried.map(|index| Mistake { index, kind: MistakeKind::NoAnswer }));
                sort_mistakes(&mut self.row.mistakes);
            }
        }
        Ok(())
    }
}
