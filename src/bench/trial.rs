//! The measuring of one row: a warm-up that sizes the work to the budget, then timed runs.

use std::borrow::Cow;
use std::io;
use std::time::Duration;

use super::builtin::Builtin;
use super::corpus::Corpus;
use super::external::{External, Settings};
use super::row::{FailureKind, Row, Timing};
use super::warm_up::WarmUp;
use crate::engine::{Engine, Simd, Solver};

enum Contestant<'a> {
    Builtin(Builtin),
    External(&'a External, Settings),
}

/// One solver, at one thread count, on one corpus.
pub(super) struct Trial<'a> {
    contestant: Contestant<'a>,
    /// As much of the corpus as fits the budget.
    share: Cow<'a, Corpus>,
    pub(super) row: Row,
}

impl<'a> Trial<'a> {
    pub(super) fn of_engine(
        corpus: &'a Corpus,
        engine: Engine,
        threads: usize,
        simd: Simd,
        limit: u64,
    ) -> io::Result<Self> {
        let solver = || Solver::new().with_simd(simd).with_limit(limit);
        Ok(Self {
            contestant: Contestant::Builtin(Builtin::new(engine, threads, solver)?),
            share: Cow::Borrowed(corpus),
            row: Row::new(&corpus.name, engine.name(), threads, Timing::InMemory, Some(limit)),
        })
    }

    pub(super) fn of_external(corpus: &'a Corpus, external: &'a External, settings: Settings) -> Self {
        let limit = external.takes_limit().then_some(settings.limit);
        Self {
            contestant: Contestant::External(external, settings),
            share: Cow::Borrowed(corpus),
            row: Row::new(&corpus.name, &external.name, settings.threads, Timing::WholeProcess, limit),
        }
    }

    /// Runs on ever more of `corpus`, until it has all of it or a pass nearly fills `budget`.
    pub(super) fn warm_up(
        &mut self,
        corpus: &'a Corpus,
        budget: Duration,
        timeout: Duration,
    ) -> io::Result<()> {
        let mut warm_up = WarmUp::new(corpus.len(), budget, timeout);
        loop {
            self.share = corpus.spread(warm_up.size());
            (self.row.puzzles, self.row.wrong) = (self.share.len(), 0);
            let Some(time) = self.pass()? else { return self.judge_failure(corpus, budget) };
            if !warm_up.goes_on(time) {
                break;
            }
        }
        if self.row.puzzles < corpus.len() {
            self.row.cut_from = Some(corpus.len());
        }
        if let Contestant::Builtin(builtin) = &self.contestant {
            let (wrong, work, latency) = builtin.check(&self.share);
            (self.row.wrong, self.row.work, self.row.latency) = (wrong, Some(work), latency);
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
            Contestant::Builtin(builtin) => Ok(Some(builtin.time(&self.share.puzzles))),
            Contestant::External(external, settings) => {
                let pass = external.pass(&self.share, *settings)?;
                self.row.wrong = self.row.wrong.max(pass.wrong);
                self.row.busy_cores = pass.cpu_time.div_duration_f64(pass.wall_time);
                self.row.failure = pass.failure;
                Ok(self.row.failure.is_none().then_some(pass.wall_time))
            }
        }
    }

    /// Restates a failure on part of `corpus` for all of it. A solver that crashed gets one pass
    /// over everything, to show what it can answer. After any other failure, the rest is missing.
    fn judge_failure(&mut self, corpus: &Corpus, budget: Duration) -> io::Result<()> {
        let untried = corpus.len() - self.row.puzzles;
        let has_crashed =
            self.row.failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::Crashed);
        self.row.puzzles = corpus.len();
        self.row.wrong = match self.contestant {
            Contestant::External(external, settings) if has_crashed && untried > 0 => {
                external.pass(corpus, Settings { timeout: settings.timeout.min(budget), ..settings })?.wrong
            }
            _ => self.row.wrong + corpus.solvable() - self.share.solvable(),
        };
        Ok(())
    }
}
