//! Work that goes on without the GIL, and that Ctrl-C stops.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, mem, process};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::error::exception;
use super::wording::Keywords;
use ninefold_corpus::run::{Cancel, Result};

/// The longest that Python's signal handlers wait.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(50);

/// Beside a busy Python thread, getting the GIL back takes 5 ms. The work goes on for this many items meanwhile.
const ITEMS_AHEAD: usize = 16;

/// How long cancelled work has to end. Only a read from a silent pipe takes longer.
const PATIENCE: Duration = Duration::from_secs(1);

/// Work on a thread of its own, which sends `Item`s and ends with an `End`. Dropping it cancels the work.
///
/// No thread outlives it, so the process may fork afterwards, as `multiprocessing` does.
pub(crate) struct Background<Item, End> {
    /// The mutex only makes this `Sync`, as Python needs.
    items: Mutex<Receiver<Item>>,
    /// Those that have been received but not yet asked for.
    received: VecDeque<Item>,
    thread: Option<JoinHandle<Result<End>>>,
    cancel: Cancel,
    /// The process that has the thread.
    owner: u32,
}

pub(crate) enum Next<Item, End> {
    Item(Item),
    End(End),
}

impl<Item: Send + 'static, End: Send + 'static> Background<Item, End> {
    pub(crate) fn start(
        work: impl FnOnce(&Cancel, SyncSender<Item>) -> Result<End> + Send + 'static,
    ) -> io::Result<Self> {
        let ((sender, items), cancel) = (mpsc::sync_channel(ITEMS_AHEAD), Cancel::new());
        let watched = cancel.clone();
        let thread = thread::Builder::new().spawn(move || work(&watched, sender))?;
        Ok(Self {
            items: Mutex::new(items),
            received: VecDeque::new(),
            thread: Some(thread),
            cancel,
            owner: process::id(),
        })
    }

    /// Waits for the next item or the end, and runs Python's signal handlers meanwhile.
    pub(crate) fn next(&mut self, py: Python, keywords: Keywords) -> PyResult<Next<Item, End>> {
        if self.is_inherited() {
            return Err(PyRuntimeError::new_err(
                "the job was started before a fork; start it in this process",
            ));
        }
        let items = self.items.get_mut().unwrap_or_else(PoisonError::into_inner);
        loop {
            py.check_signals()?;
            if let Some(item) = self.received.pop_front() {
                return Ok(Next::Item(item));
            }
            let items = &mut *items;
            let receive = move || items.recv_timeout(BETWEEN_SIGNALS).map(|first| (first, items));
            match py.detach(receive) {
                Ok((first, items)) => {
                    self.received.extend([first].into_iter().chain(items.try_iter().take(ITEMS_AHEAD)))
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let thread = self.thread.take().ok_or_else(|| PyRuntimeError::new_err("the job has ended"))?;
        let ended = py.detach(|| thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        ended.map(Next::End).map_err(|error| exception(error, keywords))
    }
}

impl<Item, End> Background<Item, End> {
    /// Whether this process is a fork of the one that started the work, and so lacks its threads.
    pub(crate) fn is_inherited(&self) -> bool {
        self.owner != process::id()
    }
}

impl<Item, End> Drop for Background<Item, End> {
    fn drop(&mut self) {
        let Some(thread) = self.thread.take() else { return };
        if self.is_inherited() {
            // The threads that this process lacks may have held the channel's locks.
            return mem::forget((thread, mem::replace(&mut self.items, Mutex::new(mpsc::channel().1))));
        }
        self.cancel.cancel();
        let (items, started) = (self.items.get_mut().unwrap_or_else(PoisonError::into_inner), Instant::now());
        while let Some(left) = PATIENCE.checked_sub(started.elapsed()) {
            if let Err(RecvTimeoutError::Disconnected) = items.recv_timeout(left) {
                return drop(thread.join());
            }
        }
    }
}

/// Waits for `work`, which should end soon after it is cancelled.
pub(crate) fn interruptibly<End: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Cancel) -> Result<End> + Send + 'static,
) -> PyResult<End> {
    let mut background = Background::<std::convert::Infallible, End>::start(|cancel, _open| work(cancel))?;
    let Next::End(end) = background.next(py, Keywords::WithoutRules)?;
    Ok(end)
}
