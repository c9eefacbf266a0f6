//! How often an attempt gives a puzzle of the kind that is wanted.

use std::fmt::{self, Display};
use std::ops::{Range, RangeInclusive};

use crate::ops::words::{commas, counted};

/// About the most attempts in a task.
const TASK_ATTEMPTS: u64 = 16_384;

/// The attempts so far, and the hits among them. It displays as `1,200 attempts, hit rate 1 in 40`.
#[derive(Clone, Copy, Default)]
pub struct Odds {
    pub attempts: u64,
    pub hits: u64,
}

impl Odds {
    /// Takes the next task from the front of `left`. Tasks start small, since each puzzle may take
    /// minutes, and shrink again toward the end, so that all threads finish together.
    pub(super) fn cut_task(
        self,
        left: &mut Range<u64>,
        sizes: RangeInclusive<u64>,
        threads: usize,
    ) -> Option<Range<u64>> {
        let Self { attempts, hits } = self;
        let affordable = (TASK_ATTEMPTS.saturating_mul(hits) / attempts.max(1)).min(hits.saturating_mul(16));
        let share = left.end.checked_sub(left.start).filter(|&count| count > 0)?.div_ceil(threads as u64);
        let start = left.start;
        left.start += affordable.clamp(*sizes.start(), *sizes.end()).min(share);
        Some(start..left.start)
    }
}

impl Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let attempts = counted(self.attempts, "attempt");
        match self.attempts as f64 / self.hits as f64 {
            _ if self.hits == 0 => write!(f, "{attempts}, no hit"),
            ratio @ ..10.0 => write!(f, "{attempts}, hit rate 1 in {ratio:.1}"),
            ratio => write!(f, "{attempts}, hit rate 1 in {}", commas(ratio.round() as u64)),
        }
    }
}
