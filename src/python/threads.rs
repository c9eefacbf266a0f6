//! Long work that releases the GIL and answers Ctrl-C.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;

/// The longest that Python's signal handlers wait.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(50);

/// The number of threads that was asked for, or else of cores.
pub(super) fn count(asked: Option<NonZero<usize>>) -> usize {
    crate::run::thread_count(asked.map(NonZero::get))
}

/// Runs `work` on each of `threads` new threads, while this one runs Python's signal handlers. If a
/// handler raises, `cancel` is set, and `work` should return soon.
///
/// No thread outlives the call, so the process may fork afterwards, as `multiprocessing` does.
pub(super) fn run(py: Python, threads: usize, cancel: &AtomicBool, work: impl Fn() + Sync) -> PyResult<()> {
    let work = &work;
    py.detach(|| {
        std::thread::scope(|scope| {
            let (working, all_done) = mpsc::channel::<()>();
            let result = std::iter::repeat_n(working, threads).try_for_each(|working| {
                let work = move || {
                    work();
                    drop(working);
                };
                std::thread::Builder::new().spawn_scoped(scope, work).map(drop).map_err(PyErr::from)
            });
            let result = result.and_then(|()| {
                while all_done.recv_timeout(BETWEEN_SIGNALS) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals())?;
                }
                Ok(())
            });
            cancel.store(result.is_err(), Ordering::Relaxed);
            result
        })
    })
}
