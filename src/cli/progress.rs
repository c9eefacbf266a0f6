//! The progress bar.

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use ninefold_corpus::ops::words::commas;

/// A bar on stderr with the rate and the time left. It is drawn only on a terminal, and is erased
/// when dropped.
pub(super) struct Bar {
    bar: Option<ProgressBar>,
    puzzles: Arc<AtomicU64>,
}

impl Bar {
    /// `total` is the amount of work if known, in any unit. Hide the bar for `--quiet`, and when the
    /// output goes to the terminal too.
    pub(super) fn new(hidden: bool, total: Option<u64>) -> Self {
        let puzzles = Arc::new(AtomicU64::new(0));
        let bar = (!hidden && io::stderr().is_terminal()).then(|| new_bar(total, puzzles.clone()));
        Self { bar, puzzles }
    }

    /// Shows that `work` of the total is done, which took in `puzzles` puzzles.
    pub(super) fn show(&self, work: u64, puzzles: u64) {
        if let Some(bar) = &self.bar {
            self.puzzles.store(puzzles, Ordering::Relaxed);
            bar.set_position(work);
        }
    }

    /// Sets the text at the end of the line.
    pub(super) fn set_message(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.bar {
            bar.set_message(message());
        }
    }
}

fn new_bar(total: Option<u64>, puzzles: Arc<AtomicU64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {rate}  ETA {time_left}{msg}"),
        None => (ProgressBar::no_length(), "{spinner} {rate}  {elapsed}{msg}"),
    };
    let rate = move |state: &ProgressState, out: &mut dyn fmt::Write| {
        let puzzles = puzzles.load(Ordering::Relaxed);
        let per_second = puzzles as f64 / state.elapsed().as_secs_f64().max(1e-3);
        let _ = write!(out, "{} puzzles, {}/s", commas(puzzles), commas(per_second as u64));
    };
    let time_left = |state: &ProgressState, out: &mut dyn fmt::Write| {
        let _ =
            if state.pos() == 0 { write!(out, "?") } else { write!(out, "{:#}", HumanDuration(state.eta())) };
    };
    let style = ProgressStyle::with_template(template)
        .expect("the template is valid")
        .with_key("rate", rate)
        .with_key("time_left", time_left);
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    // One chunk can take minutes, and the bar should not look dead meanwhile.
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
