//! What ends a search early: the visitor of its solutions, the time limit, or the caller.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::grid::Grid;

/// Receives solutions one by one, and breaks when it has seen enough.
pub(crate) type Visit<'a> = dyn FnMut(&Grid) -> ControlFlow<()> + 'a;

/// Guesses between looks at the clock, which cost about as much as a fifth of one.
const LOOK_EVERY: u64 = 64;

/// The reasons to give up on a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<&'a AtomicBool>,
}

impl<'a> Limits<'a> {
    pub(crate) fn is_cancelled(self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Starts the clock for a puzzle that has already had `spent`.
    pub(crate) fn deadline(self, spent: Duration) -> Deadline<'a> {
        let at = self.time.and_then(|time| Instant::now().checked_add(time.saturating_sub(spent)));
        Deadline { at, limits: self, was_missed: Cell::new(false) }
    }
}

/// When the search of one puzzle must end.
pub(crate) struct Deadline<'a> {
    at: Option<Instant>,
    limits: Limits<'a>,
    was_missed: Cell<bool>,
}

impl Deadline<'_> {
    /// Whether a search that has just made its `guesses`th guess must give up.
    #[inline(always)]
    pub(crate) fn stops(&self, guesses: u64) -> bool {
        guesses.is_multiple_of(LOOK_EVERY) && self.has_passed()
    }

    #[cold]
    fn has_passed(&self) -> bool {
        self.was_missed.set(self.limits.is_cancelled() || self.at.is_some_and(|at| Instant::now() >= at));
        self.was_missed()
    }

    /// Whether a search gave up, and so may have left solutions out.
    pub(crate) fn was_missed(&self) -> bool {
        self.was_missed.get()
    }
}
