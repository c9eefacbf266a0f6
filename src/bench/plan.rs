//! What to time, and the timing of it on one corpus.

use std::io;
use std::time::Duration;

use super::baseline::{Baseline, doubts};
use super::corpus::Corpus;
use super::external::{CommandSettings, ExternalSolver};
use super::machine::Machine;
use super::row::{SolverRow, Timing};
use super::selection::Selection;
use super::trial::Trial;
use ninefold_core::engine::{Engine, Simd, SolverOptions};

/// A solver that seems to have lost speed gets up to this many times its runs again, to show that
/// the machine was only busy for a moment.
const RETRIAL: usize = 2;

/// What to time, and how.
#[derive(Debug)]
pub(crate) struct BenchPlan {
    pub(crate) selection: Selection,
    pub(crate) engines: Vec<Engine>,
    pub(crate) externals: Vec<ExternalSolver>,
    pub(crate) threads: Vec<usize>,
    pub(crate) simd: Simd,
    pub(crate) limit: u64,
    pub(crate) runs: usize,
    /// The longest that one pass should take. A slower solver gets fewer puzzles.
    pub(crate) budget: Duration,
    /// When an external solver is killed.
    pub(crate) timeout: Duration,
    /// How many corpora there are.
    pub(crate) corpora: usize,
    pub(crate) baseline: Option<Baseline>,
    pub(crate) machine: Machine,
}

/// All that is learnt on one corpus.
#[derive(Debug)]
pub(crate) struct CorpusResults {
    pub(super) corpus: Corpus,
    pub(super) checksum: String,
    pub(crate) rows: Vec<SolverRow>,
    /// Whatever makes the comparison with the baseline unsound.
    pub(crate) doubts: Vec<String>,
}

impl BenchPlan {
    /// Times every solver on a corpus that is not empty. `progress` hears of each step before it
    /// is taken: its solver, and the number of its run, 0 for the warm-up.
    pub(crate) fn measure(
        &self,
        mut corpus: Corpus,
        progress: impl Fn(&str, usize),
    ) -> io::Result<CorpusResults> {
        let checksum = corpus.checksum();
        let checks_counts = self.externals.iter().any(|external| external.count_field.is_some());
        corpus.solve(if checks_counts { self.limit } else { 1 });
        let mut trials = self.trials(&corpus)?;
        for trial in &mut trials {
            progress(&trial.row.solver, 0);
            trial.warm_up(self.budget, self.timeout)?;
        }
        let earlier = self
            .baseline
            .as_ref()
            .map(|baseline| (baseline, baseline.of_corpus(&corpus.name, &checksum, self.corpora == 1)));
        // The solvers take turns, so that a machine that speeds up or slows down does so for all.
        for run in 1..=self.runs.saturating_mul(1 + RETRIAL) {
            for trial in trials.iter_mut().filter(|trial| run <= self.runs || trial.row.has_lost_speed()) {
                progress(&trial.row.solver, run);
                trial.run()?;
                trial.row.comparison =
                    earlier.as_ref().and_then(|(baseline, earlier)| baseline.compare(earlier, &trial.row));
            }
        }
        let rows: Vec<_> = trials.into_iter().map(|trial| trial.row).collect();
        let doubts = earlier.map(|(_, earlier)| doubts(&earlier, &rows, &checksum, &self.machine.summary));
        Ok(CorpusResults { corpus, checksum, rows, doubts: doubts.unwrap_or_default() })
    }

    fn thread_counts(&self, external: &ExternalSolver) -> &[usize] {
        if external.takes_threads() { &self.threads } else { &[1] }
    }

    fn trials<'a>(&'a self, corpus: &'a Corpus) -> io::Result<Vec<Trial<'a>>> {
        let mut trials = Vec::new();
        let is_classic = corpus.geometry().is_classic();
        for &engine in self.engines.iter().filter(|&&engine| is_classic || engine != Engine::Dlx) {
            for &threads in &self.threads {
                let options =
                    SolverOptions { engine, simd: self.simd, limit: self.limit, ..SolverOptions::default() };
                trials.push(Trial::of_engine(corpus, options, threads)?);
            }
        }
        for external in &self.externals {
            for &threads in self.thread_counts(external) {
                let settings = CommandSettings { threads, limit: self.limit, timeout: self.timeout };
                trials.push(Trial::of_external(corpus, external, settings));
            }
        }
        Ok(trials)
    }

    /// Names each row of the baseline that no row of these results stands for.
    pub(crate) fn untimed(&self, corpora: &[CorpusResults]) -> Vec<String> {
        let Some(baseline) = &self.baseline else { return Vec::new() };
        let mut timed = Vec::new();
        for CorpusResults { corpus, checksum, rows, .. } in corpora {
            let mut earlier = baseline.of_corpus(&corpus.name, checksum, self.corpora == 1);
            earlier.retain(|then| rows.iter().any(|row| then.is_repeated_by(row, checksum)));
            timed.extend(earlier);
        }
        baseline.untimed(&timed)
    }

    /// What the solvers are asked to do, for people.
    pub(crate) fn task(&self) -> String {
        match self.limit {
            1 => "limit 1: find one solution, with no proof that it is unique".into(),
            2 => "limit 2: solve, and prove whether the solution is unique".into(),
            limit => format!("limit {limit}: count solutions up to that number"),
        }
    }
}

impl CorpusResults {
    /// Whether every solver finished, was right, and kept its speed.
    pub(crate) fn is_ok(&self) -> bool {
        self.rows.iter().all(|row| row.is_right() && !row.has_lost_speed())
    }

    /// Whether any row was compared with the baseline.
    pub(super) fn has_comparison(&self) -> bool {
        self.rows.iter().any(|row| row.comparison.is_some())
    }

    pub(crate) fn has_mistakes(&self) -> bool {
        self.rows.iter().any(|row| !row.mistakes.is_empty())
    }

    /// Whether counts were checked on puzzles that cannot expose a solver that always says 1.
    pub(super) fn has_easy_counts(&self) -> bool {
        let is_checked = |row: &SolverRow| row.timing == Timing::WholeProcess && row.are_counts_checked;
        self.corpus.limit > 1
            && self.rows.iter().any(is_checked)
            && self.corpus.known.iter().all(|known| known.count < 2)
    }
}
