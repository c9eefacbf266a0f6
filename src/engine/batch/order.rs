//! Keeping the first two solutions in depth-first order, however many lanes share a puzzle.
//!
//! Each lane owns a range of *ranks*. One that gives away its oldest waiting node, the last that it
//! would have searched, gives the upper half of its range with it. So lower ranks come first in the
//! order that a single lane would have taken, and the answer does not depend on who helped whom.

use std::ops::Range;

use crate::engine::Outcome;
use crate::grid::Grid;

pub(super) const ALL_RANKS: Range<u64> = 0..u64::MAX;

/// The ranks at which the solutions kept in a puzzle's outcome were found.
#[derive(Clone, Copy, Default)]
pub(super) struct Kept([u64; 2]);

impl Kept {
    /// How many of the kept solutions come before all that a lane at `rank` can still find.
    #[inline(always)]
    fn before(&self, rank: u64, outcome: &Outcome) -> u64 {
        u64::from(outcome.solutions >= 1 && self.0[0] <= rank)
            + u64::from(outcome.solutions >= 2 && self.0[1] <= rank)
    }

    /// Counts a solution found at `rank`, and keeps it if it is among the first two so far.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        rank: u64,
        outcome: &mut Outcome,
        limit: u64,
        solution: impl FnOnce() -> Grid,
    ) {
        let position = self.before(rank, outcome) as usize;
        if position == 0 && outcome.solutions > 0 {
            (self.0[1], outcome.found[1]) = (self.0[0], outcome.found[0]);
        }
        if position < 2 {
            (self.0[position], outcome.found[position]) = (rank, solution());
        }
        outcome.add_solutions(1, limit);
    }

    /// Whether a lane at `rank` can no longer change the outcome.
    #[inline(always)]
    pub(super) fn is_final(&self, rank: u64, outcome: &Outcome, limit: u64) -> bool {
        outcome.solutions >= limit && self.before(rank, outcome) >= limit.min(2)
    }

    /// Takes the upper half off `ranks`. `None` if they cannot be halved while order still matters.
    #[inline(always)]
    pub(super) fn share(&self, ranks: &mut Range<u64>, outcome: &Outcome) -> Option<Range<u64>> {
        let middle = ranks.start.midpoint(ranks.end);
        let allowed = middle > ranks.start || self.before(ranks.start, outcome) == 2;
        allowed.then(|| middle..std::mem::replace(&mut ranks.end, middle))
    }
}
