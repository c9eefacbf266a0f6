//! How a run of `generate` is going: what it shows meanwhile, and how much work a job should hold.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::cli::progress::Progress;
use crate::cli::summary::{commas, counted, duration, say};

/// The most puzzles in a job, and about the most attempts.
const JOB_PUZZLES: u64 = 4096;
const JOB_ATTEMPTS: u64 = 16_384;

/// Where there is no bar, a request with more attempts a hit than this reports in plain lines.
const RARE: u64 = 100;
/// The time before the first such line. Each later wait is as long as the run so far, up to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Shared by all threads.
pub(super) struct Watch {
    wanted: u64,
    started: Instant,
    progress: Progress,
    state: Mutex<State>,
}

struct State {
    attempts: u64,
    hits: u64,
    /// When to print the next plain line, if ever.
    next_line: Option<Duration>,
}

impl State {
    fn odds(&self) -> String {
        let attempts = counted(self.attempts, "attempt");
        match self.attempts as f64 / self.hits as f64 {
            _ if self.hits == 0 => format!("{attempts}, no hit"),
            ratio @ ..10.0 => format!("{attempts}, hit rate 1 in {ratio:.1}"),
            ratio => format!("{attempts}, hit rate 1 in {}", commas(ratio.round() as u64)),
        }
    }
}

impl Watch {
    pub(super) fn new(wanted: u64, quiet: bool, output_is_terminal: bool) -> Self {
        let has_bar = !output_is_terminal && io::stderr().is_terminal();
        let next_line = (!quiet && !has_bar).then_some(FIRST_WAIT);
        Self {
            wanted,
            started: Instant::now(),
            progress: Progress::new(quiet || !has_bar, Some(wanted)),
            state: Mutex::new(State { attempts: 0, hits: 0, next_line }),
        }
    }

    /// Counts more attempts, and the hits among them.
    pub(super) fn count(&self, attempts: u64, hits: u64) {
        let mut state = self.state();
        state.attempts += attempts;
        state.hits += hits;
        self.progress.advance(hits, hits);
        if state.attempts > state.hits {
            self.progress.set_message(|| format!("  {}", state.odds()));
        }
        let elapsed = self.started.elapsed();
        if state.next_line.is_some_and(|due| due <= elapsed) && state.attempts > RARE * state.hits {
            state.next_line = Some(elapsed + elapsed.min(LONGEST_WAIT));
            let (found, wanted) = (commas(state.hits), commas(self.wanted));
            say(format_args!(
                "{found} of {wanted} after {}: {}",
                duration(elapsed.as_secs_f64()),
                state.odds()
            ));
        }
    }

    /// Takes the next job from the front of `left`. Jobs start small, since each puzzle may take
    /// minutes, and shrink again toward the end, so that all threads finish together.
    pub(super) fn cut_job(&self, left: &mut Range<u64>, threads: usize) -> Option<Range<u64>> {
        let State { attempts, hits, .. } = *self.state();
        let affordable = (JOB_ATTEMPTS.saturating_mul(hits) / attempts.max(1)).min(hits.saturating_mul(16));
        let share = left.end.checked_sub(left.start).filter(|&count| count > 0)?.div_ceil(threads as u64);
        let start = left.start;
        left.start += affordable.clamp(1, JOB_PUZZLES).min(share);
        Some(start..left.start)
    }

    /// Erases the bar. Returns the seconds taken, and the attempts and hit rate unless every attempt hit.
    pub(super) fn finish(self) -> (f64, Option<String>) {
        let state = self.state();
        (self.started.elapsed().as_secs_f64(), (state.attempts > state.hits).then(|| state.odds()))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
