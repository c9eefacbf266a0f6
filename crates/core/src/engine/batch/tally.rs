//! Counting solutions, and keeping the first two in depth-first order, however many lanes share a puzzle.
//!
//! Each lane owns a range of *ranks*. One that gives away its oldest waiting node, the last that it
//! would have searched, gives the upper half of its range with it. So lower ranks come first in the
//! order that a single lane would have taken, and the answer does not depend on who helped whom.

use std::ops::Range;
use std::time::Duration;

use crate::engine::job::Job;
use crate::grid::Grid;

/// Tests have few, so that even short searches run out and have them dealt again.
pub(super) const ALL_RANKS: Range<u64> = 0..if cfg!(test) { 1 << 14 } else { u64::MAX };

/// A puzzle has stalled once its guesses exceed its patience by this many for each solution.
const GUESSES_PER_SOLUTION: u64 = 64;

/// Where a solution goes among the two that an outcome keeps.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    First,
    Second,
    /// First, ahead of one that was found sooner.
    Ahead,
}

impl Slot {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(matches!(self, Self::Second))
    }

    #[inline(always)]
    pub(super) fn make_room(self, found: &mut [Grid; 2]) -> &mut Grid {
        if let Self::Ahead = self {
            found[1] = found[0];
        }
        &mut found[self.index()]
    }
}

/// How the search of one puzzle stands. Its outcome is seldom in cache, so that is only ever written.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) puzzle: usize,
    solutions: u64,
    pub(super) guesses: u64,
    patience: u64,
    /// Its share of the time of the rounds so far. Kept only under a time limit.
    pub(super) spent: Duration,
    /// The ranks at which the solutions kept in the outcome were found.
    kept: [u64; 2],
}

impl Tally {
    #[inline(always)]
    pub(super) fn new(puzzle: usize, patience: u64) -> Self {
        Self { puzzle, solutions: 0, guesses: 0, patience, spent: Duration::ZERO, kept: [0; 2] }
    }

    /// How many of the kept solutions come before all that a lane at `rank` can still find.
    #[inline(always)]
    fn before(&self, rank: u64) -> u64 {
        u64::from(self.solutions >= 1 && self.kept[0] <= rank)
            + u64::from(self.solutions >= 2 && self.kept[1] <= rank)
    }

    /// Counts a solution found at `rank`, and says where it goes if it is among the first two so far.
    #[inline(always)]
    pub(super) fn record(&mut self, rank: u64) -> Option<Slot> {
        let (position, is_only) = (self.before(rank), self.solutions == 0);
        self.count(1);
        match position {
            0 => {
                self.kept = [rank, self.kept[0]];
                Some(if is_only { Slot::First } else { Slot::Ahead })
            }
            1 => {
                self.kept[1] = rank;
                Some(Slot::Second)
            }
            _ => None,
        }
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
        self.guesses.saturating_sub(self.patience) / GUESSES_PER_SOLUTION > self.solutions.min(limit)
    }

    pub(super) fn wait_longer(&mut self) {
        self.patience = self.guesses.saturating_mul(4);
    }

    /// Follows a change of ranks that keeps their order.
    pub(super) fn renumber(&mut self, new_rank: impl Fn(u64) -> u64) {
        self.kept = self.kept.map(new_rank);
    }

    /// Brings the puzzle's outcome up to date.
    #[inline(always)]
    pub(super) fn publish(&self, job: &mut Job<'_>) {
        job.outcomes[self.puzzle].set(self.solutions, self.guesses, job.limit);
    }
}
