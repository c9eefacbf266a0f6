//! Stopping a run from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use crate::lock::lock;

/// Stops the runs that were given it, or a clone of it, even in the middle of a long search.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Cancel, Corpus, Solve};
///
/// let cancel = Cancel::new();
/// let corpus = Corpus::file("data/sample.txt").with_cancel(cancel.clone());
/// cancel.cancel();
/// assert!(corpus.solve(Solve::new()).next().unwrap().unwrap_err().is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    is_cancelled: bool,
    /// The stop flag of each run under way.
    flags: Vec<Weak<AtomicBool>>,
}

impl Cancel {
    /// One that has not been used yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the runs under way, and any that start later.
    pub fn cancel(&self) {
        let mut state = self.state();
        state.is_cancelled = true;
        state.flags.iter().filter_map(Weak::upgrade).for_each(|flag| flag.store(true, Ordering::Relaxed));
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.state().is_cancelled
    }

    /// A flag that cancelling sets. A run may also set it itself, without stopping other runs.
    pub(super) fn new_flag(&self) -> Arc<AtomicBool> {
        let mut state = self.state();
        let flag = Arc::new(AtomicBool::new(state.is_cancelled));
        state.flags.retain(|flag| flag.strong_count() > 0);
        state.flags.push(Arc::downgrade(&flag));
        flag
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }
}
