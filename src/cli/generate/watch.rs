//! What `generate` shows while it searches.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crate::cli::progress::Bar;
use crate::cli::summary::say;
use ninefold_corpus::ops::generate::Odds;
use ninefold_corpus::ops::words::{commas, duration};

/// Where there is no bar, a request with more attempts a hit than this reports in plain lines.
const RARE: u64 = 100;
/// The time before the first such line. Each later wait is as long as the run so far, up to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub(super) struct SearchProgress {
    wanted: u64,
    started: Instant,
    bar: Bar,
    odds: Odds,
    /// When to print the next plain line, if ever.
    next_line: Option<Duration>,
}

impl SearchProgress {
    pub(super) fn new(wanted: u64, quiet: bool, output_is_terminal: bool) -> Self {
        let has_bar = !output_is_terminal && io::stderr().is_terminal();
        let next_line = (!quiet && !has_bar).then_some(FIRST_WAIT);
        let bar = Bar::new(quiet || !has_bar, Some(wanted));
        Self { wanted, started: Instant::now(), bar, odds: Odds::default(), next_line }
    }

    pub(super) fn show(&mut self, odds: Odds) {
        self.odds = odds;
        self.bar.show(odds.hits, odds.hits);
        if odds.attempts > odds.hits {
            self.bar.set_message(|| format!("  {odds}"));
        }
        let elapsed = self.started.elapsed();
        if self.next_line.is_some_and(|due| due <= elapsed) && odds.attempts > RARE * odds.hits {
            self.next_line = Some(elapsed + elapsed.min(LONGEST_WAIT));
            let (found, wanted) = (commas(odds.hits), commas(self.wanted));
            say(format_args!("{found} of {wanted} after {}: {odds}", duration(elapsed.as_secs_f64())));
        }
    }

    /// Erases the bar. Returns the seconds taken, and the odds unless every attempt hit.
    pub(super) fn finish(self) -> (f64, Option<Odds>) {
        (self.started.elapsed().as_secs_f64(), Some(self.odds).filter(|odds| odds.attempts > odds.hits))
    }
}
