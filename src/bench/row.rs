//! What is learnt about one solver, at one thread count, on one corpus.

use std::fmt;
use std::time::Duration;

use super::corpus::Corpus;
use super::judge::Mistake;

/// What the clock covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    /// Solving puzzles that are already parsed.
    InMemory,
    /// Starting a process, which reads, parses, solves and writes.
    WholeProcess,
}

impl Timing {
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::InMemory => "in-memory",
            Self::WholeProcess => "whole-process",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FailureKind {
    Crashed,
    Timeout,
    Flooded,
}

/// Why an external solver has no speed.
#[derive(Debug)]
pub(super) struct Failure {
    pub(super) kind: FailureKind,
    pub(super) detail: String,
}

/// How much searching an engine did.
#[derive(Clone, Copy, Debug)]
pub(super) struct SearchEffort {
    /// Per puzzle.
    pub(super) guesses: f64,
    pub(super) no_guess_share: f64,
}

/// The time of each puzzle in microseconds, from the shortest. Never empty.
#[derive(Debug)]
pub(super) struct Latency(Vec<f32>);

impl Latency {
    pub(super) fn of<'a>(times: impl Iterator<Item = &'a Duration>) -> Option<Self> {
        let mut times: Vec<_> = times.copied().collect();
        times.sort_unstable();
        let micros: Vec<_> = times.iter().map(|time| time.as_secs_f32() * 1e6).collect();
        (!micros.is_empty()).then_some(Self(micros))
    }

    pub(super) fn micros(&self) -> &[f32] {
        &self.0
    }

    /// The time that `per_mille` thousandths of the puzzles keep within. `None` if there are too few
    /// puzzles to tell it from the longest time, which is `per_mille` 1000.
    pub(super) fn percentile(&self, per_mille: u64) -> Option<f64> {
        let rank = (self.0.len() as u64 * per_mille).div_ceil(1000) as usize;
        (rank < self.0.len() || per_mille == 1000).then(|| f64::from(self.0[rank - 1]))
    }
}

/// A row's speed over its speed in the baseline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    /// Of the two fastest runs.
    pub(super) ratio: f64,
    /// The least and the greatest ratio of any two runs.
    pub(super) low: f64,
    pub(super) high: f64,
    /// Whether more was lost than the tolerance allows.
    pub(super) is_loss: bool,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}× ({:.2} to {:.2})", self.ratio, self.low, self.high)
    }
}

/// One line of the results.
#[derive(Debug)]
pub(crate) struct SolverRow {
    pub(super) solver: String,
    pub(super) version: Option<String>,
    pub(super) threads: usize,
    pub(super) timing: Timing,
    /// `None` for a command that is not told the limit.
    pub(super) limit: Option<u64>,
    pub(super) puzzles: usize,
    /// The size of the corpus, if the budget allowed only part of it.
    pub(super) cut_from: Option<usize>,
    /// Those of the worst pass, in order.
    pub(super) mistakes: Vec<Mistake>,
    pub(super) are_counts_checked: bool,
    /// One pass over the puzzles, for each run.
    pub(super) times: Vec<Duration>,
    /// An external solver's CPU time over its wall time.
    pub(super) busy_cores: f64,
    pub(super) work: Option<SearchEffort>,
    pub(super) latency: Option<Latency>,
    pub(super) failure: Option<Failure>,
    pub(super) comparison: Option<Comparison>,
}

impl SolverRow {
    pub(super) fn new(solver: &str, threads: usize, timing: Timing, limit: Option<u64>) -> Self {
        Self {
            version: None,
            solver: solver.into(),
            threads,
            timing,
            limit,
            puzzles: 0,
            cut_from: None,
            mistakes: Vec::new(),
            are_counts_checked: false,
            times: Vec::new(),
            busy_cores: 0.0,
            work: None,
            latency: None,
            failure: None,
            comparison: None,
        }
    }

    /// Whether the solver finished, and every answer was right.
    pub(super) fn is_right(&self) -> bool {
        self.failure.is_none() && self.mistakes.is_empty()
    }

    pub(super) fn has_lost_speed(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.is_loss)
    }

    pub(super) fn status(&self) -> &'static str {
        match self.failure.as_ref().map(|failure| failure.kind) {
            Some(FailureKind::Crashed) => "crashed",
            Some(FailureKind::Timeout) => "timeout",
            Some(FailureKind::Flooded) => "flooded",
            None if !self.mistakes.is_empty() => "wrong",
            None => "ok",
        }
    }

    /// Whatever a reader must know before comparing this row with another.
    pub(super) fn detail(&self, corpus: &Corpus) -> Option<String> {
        if let Some(failure) = &self.failure {
            return Some(failure.detail.clone());
        }
        let wrong = self.mistakes.first().map(|mistake| {
            let puzzle = corpus.text(mistake.index);
            // Pencil marks are too long to quote.
            let quoted =
                if puzzle.len() <= 256 { format!("; the puzzle is {puzzle}") } else { String::new() };
            format!(
                "first wrong at line {}: {}{quoted}",
                corpus.known[mistake.index].line,
                mistake.why(corpus)
            )
        });
        let loss =
            self.comparison.filter(|it| it.is_loss).map(|it| format!("slower than the baseline: {it}"));
        let cut = self.cut_from.map(|all| format!("{} of {all} puzzles, to fit the budget", self.puzzles));
        let busy = self.busy_cores > self.threads as f64 + 0.25;
        let busy = busy.then(|| format!("kept {:.1} cores busy", self.busy_cores));
        [wrong, loss, cut, busy].into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
    }

    /// Puzzles per second in the fastest run.
    pub(super) fn best(&self) -> Option<f64> {
        self.times.iter().min().map(|&time| self.rate(time))
    }

    /// Puzzles per second in the slowest run.
    pub(super) fn slowest(&self) -> Option<f64> {
        self.times.iter().max().map(|&time| self.rate(time))
    }

    /// Puzzles per second in the middle run, or midway between the two middle runs.
    pub(super) fn median(&self) -> Option<f64> {
        let mut times = self.times.clone();
        times.sort_unstable();
        let upper = *times.get(times.len() / 2)?;
        Some(self.rate((times[(times.len() - 1) / 2] + upper) / 2))
    }

    /// Wall time over puzzles, in the fastest run.
    pub(super) fn micros_per_puzzle(&self) -> Option<f64> {
        self.best().map(|rate| 1e6 / rate)
    }

    pub(super) fn percentile(&self, per_mille: u64) -> Option<f64> {
        self.latency.as_ref()?.percentile(per_mille)
    }

    fn rate(&self, time: Duration) -> f64 {
        self.puzzles as f64 / time.as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_come_from_the_fastest_and_the_middle_run() {
        let mut row = SolverRow::new("", 1, Timing::InMemory, None);
        assert_eq!((row.best(), row.median()), (None, None));
        (row.puzzles, row.times) = (120, [6, 1, 2].map(Duration::from_secs).into());
        assert_eq!((row.best(), row.median()), (Some(120.0), Some(60.0)));
        row.times.push(Duration::from_secs(4));
        assert_eq!(row.median(), Some(40.0));
    }

    #[test]
    fn a_percentile_needs_enough_puzzles() {
        let times: Vec<_> = (1..=100).rev().map(Duration::from_secs).collect();
        let latency = Latency::of(times.iter()).unwrap();
        let seconds = [500, 990, 999, 1000].map(|rank| latency.percentile(rank).map(|micros| micros / 1e6));
        assert_eq!(seconds, [Some(50.0), Some(99.0), None, Some(100.0)]);
    }

    #[test]
    fn a_solver_that_uses_more_cores_than_its_row_says_is_noted() {
        let mut row = SolverRow::new("", 1, Timing::WholeProcess, None);
        let corpus = Corpus::default();
        row.busy_cores = 1.05;
        assert_eq!(row.detail(&corpus), None);
        row.busy_cores = 3.8;
        assert_eq!(row.detail(&corpus).unwrap(), "kept 3.8 cores busy");
    }
}
