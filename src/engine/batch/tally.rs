//! Counting solutions, and keeping the first two in depth-first order, however many lanes share a puzzle.
//!
//! Each lane owns a range of *ranks*. One that gives away its oldest waiting node, the last that it
//! would have searched, gives the upper half of its range with it. So lower ranks come first in the
//! order that a single lane would have taken, and the answer does not depend on who helped whom.

use std::ops::Range;
use std::time::Duration;

use crate::engine::job::Job;
use crate::grid::Grid;

pub(super) const ALL_RANKS: Range<u64> = 0..u64::MAX;

/// A puzzle has stalled at this many guesses, plus [`GUESSES_PER_SOLUTION`] for each solution.
const PATIENCE: u64 = 4096;
const GUESSES_PER_SOLUTION: u64 = 64;

/// How the search of one puzzle stands. Its outcome is seldom in cache, so that is only ever written.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) puzzle: usize,
    solutions: u64,
    pub(super) guesses: u64,
    /// Its share of the time of the rounds so far. Kept only under a time limit.
    pub(super) spent: Duration,
    /// The ranks at which the solutions kept in the outcome were found.
    kept: [u64; 2],
}

impl Tally {
    #[inline(always)]
    pub(super) fn new(puzzle: usize) -> Self {
        Self { puzzle, ..Self::default() }
    }

    /// How many of the kept solutions come before all that a lane at `rank` can still find.
    #[inline(always)]
    fn before(&self, rank: u64) -> u64 {
        u64::from(self.solutions >= 1 && self.kept[0] <= rank)
            + u64::from(self.solutions >= 2 && self.kept[1] <= rank)
    }

    /// Counts a solution found at `rank`, and keeps it in `found` if it is among the first two so far.
    #[inline(always)]
    pub(super) fn record(&mut self, rank: u64, found: &mut [Grid; 2], solution: impl FnOnce() -> Grid) {
        let position = self.before(rank) as usize;
        if position == 0 && self.solutions > 0 {
            (self.kept[1], found[1]) = (self.kept[0], found[0]);
        }
        if position < 2 {
            (self.kept[position], found[position]) = (rank, solution());
        }
        self.count(1);
    }

    /// Counts solutions that come after two that were recorded.
    #[inline(always)]
    pub(super) fn count(&mut self, more: u64) {
        self.solutions = self.solutions.saturating_add(more);
    }

    /// Whether a lane at `rank` can no longer change the outcome.
    #[inline(always)]
    pub(super) fn is_final(&self, rank: u64, limit: u64) -> bool {
        self.solutions >= limit && self.before(rank) >= limit.min(2)
    }

    #[inline(always)]
    pub(super) fn has_stalled(&self, limit: u64) -> bool {
        self.guesses.saturating_sub(PATIENCE) / GUESSES_PER_SOLUTION > self.solutions.min(limit)
    }

    /// Takes the upper half off `ranks`. `None` if they cannot be halved while order still matters.
    #[inline(always)]
    pub(super) fn share(&self, ranks: &mut Range<u64>) -> Option<Range<u64>> {
        let middle = ranks.start.midpoint(ranks.end);
        let allowed = middle > ranks.start || self.before(ranks.start) == 2;
        allowed.then(|| middle..std::mem::replace(&mut ranks.end, middle))
    }

    /// Brings the puzzle's outcome up to date.
    #[inline(always)]
    pub(super) fn publish(&self, job: &mut Job<'_>) {
        job.outcomes[self.puzzle].set(self.solutions, self.guesses, job.limit);
    }
}
