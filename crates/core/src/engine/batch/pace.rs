//! How long to sweep. This changes only the speed, never a result.

use crate::engine::simd::Word;

/// Sweeps go on while more than one lane in this many is still changing. The rest wait a round.
/// On the public corpora, anything from 3 to 6 is within 4%, and so is a fixed number of sweeps.
const STRAGGLERS: usize = 4;
/// Blocks between tries of one sweep fewer.
const TRY_EVERY: usize = 16;

/// What the last blocks of lanes needed.
#[derive(Default)]
pub(super) struct Pace {
    /// The sweeps to run before judging any lane.
    pub(super) unwatched: usize,
    /// Nearly all lanes of the last block were solved.
    pub(super) is_easy: bool,
    /// Blocks since `unwatched` last proved too few.
    steady: usize,
}

impl Pace {
    /// Whether few enough of the `unsolved` lanes are still `changing` to stop.
    #[inline(always)]
    pub(super) fn is_enough<W: Word>(changing: W, unsolved: W, active: W) -> bool {
        // With no lane stuck, one more sweep may well finish them all and spare the search.
        let (changing, few) = (changing.count(), active.count() / STRAGGLERS);
        changing == 0 || (changing <= few && changing < unsolved.count())
    }

    /// Whether so few lanes are left that a round of search for them costs less than a sweep for all.
    #[inline(always)]
    pub(super) fn is_nearly_all<W: Word>(solved: W, active: W) -> bool {
        active.without(solved).count() <= active.count() / 16
    }

    /// Notes a block that took `extra` sweeps more than planned.
    #[inline(always)]
    pub(super) fn note(&mut self, extra: usize, is_easy: bool) {
        self.steady = if extra == 0 { self.steady + 1 } else { 0 };
        self.unwatched = (self.unwatched + extra).saturating_sub(usize::from(self.steady >= TRY_EVERY));
        self.is_easy = is_easy;
    }
}
