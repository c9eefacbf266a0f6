//! Finding how many puzzles a solver can take within its budget.

use std::time::Duration;

/// The first pass has this many puzzles, and each later one at most this many times more.
const GROWTH: usize = 8;

/// Chooses the size of each pass of a warm-up from the times of those before.
///
/// The quickest pass is taken as the cost of starting, which the budget does not count. Otherwise a
/// solver that is slow to start would get a handful of puzzles, and only its start would be timed.
#[derive(Debug)]
pub(super) struct WarmUp {
    size: usize,
    all: usize,
    budget: Duration,
    timeout: Duration,
    start: Duration,
    /// Whether a pass of this size has already been too slow to go on from.
    was_slow: bool,
}

impl WarmUp {
    pub(super) fn new(all: usize, budget: Duration, timeout: Duration) -> Self {
        Self { size: GROWTH.min(all), all, budget, timeout, start: Duration::MAX, was_slow: false }
    }

    /// How many puzzles the next pass has.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// Takes the time of a pass, and tells whether another should follow.
    pub(super) fn goes_on(&mut self, time: Duration) -> bool {
        if self.size == self.all || (self.size == GROWTH && time > self.timeout / 2) {
            return false;
        }
        self.start = self.start.min(time);
        let affordable = match self.size - GROWTH {
            // One pass cannot tell starting from solving.
            0 => (GROWTH as f64 * self.budget.div_duration_f64(time)).max(2.0 * GROWTH as f64),
            added => added as f64 * self.budget.div_duration_f64(time - self.start),
        };
        let next = (affordable as usize).min(GROWTH * self.size).min(self.all);
        if next < (2 * self.size).min(self.all) {
            // The machine may have been busy for a moment, so it takes two slow passes to stop.
            return !std::mem::replace(&mut self.was_slow, true);
        }
        (self.size, self.was_slow) = (next, false);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of a million puzzles for a solver whose passes take `seconds(size)`, in a 1 s budget.
    fn share(mut seconds: impl FnMut(f64) -> f64) -> usize {
        let mut warm_up = WarmUp::new(1_000_000, Duration::from_secs(1), Duration::from_secs(30));
        while warm_up.goes_on(Duration::from_secs_f64(seconds(warm_up.size() as f64))) {}
        warm_up.size()
    }

    #[test]
    fn a_share_takes_from_half_the_budget_to_all_of_it() {
        assert_eq!(share(|size| size * 1e-7), 1_000_000);
        for each in [3e-6, 1e-4, 7e-3] {
            assert!((0.5..=1.0).contains(&(share(|size| size * each) as f64 * each)), "{each}");
        }
    }

    #[test]
    fn a_slow_start_does_not_count() {
        assert_eq!(share(|size| 3.0 + size * 1e-7), 1_000_000);
    }

    #[test]
    fn one_slow_pass_does_not_end_it() {
        for unlucky in 1..6 {
            let mut passes = 1..;
            let seconds = |size| size * 1e-7 + if passes.next() == Some(unlucky) { 2.0 } else { 0.0 };
            assert_eq!(share(seconds), 1_000_000);
        }
    }

    #[test]
    fn a_very_slow_solver_is_not_led_into_its_timeout() {
        assert_eq!([1.0, 2.0].map(|each| share(|size| size * each)), [16, 8]);
    }
}
