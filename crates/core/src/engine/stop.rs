//! What ends a search early: the visitor of its solutions, a budget of guesses, the clock, or the caller.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::grid::Grid;

/// Receives solutions one by one, and breaks when it has seen enough.
pub(crate) type Visit<'a> = dyn FnMut(&Grid) -> ControlFlow<()> + 'a;

/// Guesses between looks at the clock.
const LOOK_EVERY: u64 = 64;

/// The caller's reasons to give up on a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub time: Option<Duration>,
    pub cancel: Option<&'a AtomicBool>,
}

impl<'a> Limits<'a> {
    pub(crate) fn is_cancelled(self) -> bool {
        self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Starts the clock for a puzzle that has already had `spent`.
    pub(crate) fn deadline(self, spent: Duration) -> Deadline<'a> {
        let at = self.time.and_then(|time| Instant::now().checked_add(time.saturating_sub(spent)));
        Deadline { at, budget: u64::MAX, limits: self, was_missed: Cell::new(false) }
    }

    /// A stopwatch that runs only under a time limit, and is free otherwise.
    #[inline(always)]
    pub(crate) fn stopwatch(self) -> impl Fn() -> Duration + use<> {
        let start = self.time.map(|_| Instant::now());
        move || start.map_or(Duration::ZERO, |start| start.elapsed())
    }
}

/// When the search of one puzzle must end.
pub(crate) struct Deadline<'a> {
    at: Option<Instant>,
    budget: u64,
    limits: Limits<'a>,
    was_missed: Cell<bool>,
}

impl Deadline<'_> {
    /// A deadline that also passes once a search has made about this many guesses.
    pub(crate) fn with_budget(&self, guesses: u64) -> Self {
        Self { budget: guesses, was_missed: Cell::new(false), ..*self }
    }

    /// Whether a search that has just made its `guesses`th guess must give up.
    #[inline(always)]
    pub(crate) fn stops(&self, guesses: u64) -> bool {
        guesses.is_multiple_of(LOOK_EVERY) && self.has_passed(guesses)
    }

    #[cold]
    fn has_passed(&self, guesses: u64) -> bool {
        let is_late = self.at.is_some_and(|at| Instant::now() >= at);
        self.was_missed.set(guesses >= self.budget || is_late || self.limits.is_cancelled());
        self.was_missed()
    }

    /// Whether a search gave up, and so may have left solutions out.
    pub(crate) fn was_missed(&self) -> bool {
        self.was_missed.get()
    }
}
