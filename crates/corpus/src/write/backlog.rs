//! Sharing the work of compression among a job's threads.
//!
//! Output must be the same however the input was cut into chunks, so only the ordered step can say
//! where a compressed block or a row group ends. It does no more than that: it queues a task for each,
//! a worker runs the task after its next chunk, and a later ordered step writes the result.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex};

use crate::lock::lock;

/// How many bytes may be queued or unwritten for each helper, or one task if that is larger. It is about
/// what one chunk's rows take, so the ordered step itself compresses only where nobody helps.
const BYTES_PER_HELPER: usize = 4 << 20;

type Task = Box<dyn FnOnce() + Send>;

/// The tasks of one output that no thread has started.
#[derive(Clone, Default)]
pub(crate) struct Backlog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    tasks: Mutex<VecDeque<Task>>,
    helpers: AtomicUsize,
}

impl Backlog {
    /// Leaves room for this many threads to [work it off](Self::work_off) at once.
    pub(crate) fn expect_helpers(&self, threads: usize) {
        self.0.helpers.store(threads, Ordering::Relaxed);
    }

    /// Runs tasks on this thread until none is left.
    pub(crate) fn work_off(&self) {
        while self.run_one() {}
    }

    fn run_one(&self) -> bool {
        let task = self.with_tasks(VecDeque::pop_front);
        task.map(|task| task()).is_some()
    }

    fn with_tasks<T>(&self, action: impl FnOnce(&mut VecDeque<Task>) -> T) -> T {
        action(&mut lock(&self.0.tasks))
    }
}

/// The results of tasks, in the order in which they were queued.
pub(super) struct Pending<T> {
    backlog: Backlog,
    /// Each with the size of its task's input.
    results: VecDeque<(usize, Receiver<io::Result<T>>)>,
    bytes: usize,
}

impl<T: Send + 'static> Pending<T> {
    pub(super) fn new(backlog: Backlog) -> Self {
        Self { backlog, results: VecDeque::new(), bytes: 0 }
    }

    /// Queues a task that holds `bytes` of input.
    pub(super) fn queue(&mut self, bytes: usize, task: impl FnOnce() -> io::Result<T> + Send + 'static) {
        let (sender, receiver) = mpsc::sync_channel(1);
        self.backlog.with_tasks(|tasks| tasks.push_back(Box::new(move || drop(sender.send(task())))));
        self.results.push_back((bytes, receiver));
        self.bytes += bytes;
    }

    /// The next result if it is ready, or if too much is pending to go on without it.
    pub(super) fn next_due(&mut self) -> io::Result<Option<T>> {
        let share = self.results.front().map_or(0, |(bytes, _)| BYTES_PER_HELPER.max(*bytes));
        self.next(self.bytes > share * (1 + self.backlog.0.helpers.load(Ordering::Relaxed)))
    }

    /// The next result, or `None` after the last.
    pub(super) fn next_awaited(&mut self) -> io::Result<Option<T>> {
        self.next(true)
    }

    fn next(&mut self, must_have: bool) -> io::Result<Option<T>> {
        let Some((bytes, receiver)) = self.results.front() else { return Ok(None) };
        let result = loop {
            match receiver.try_recv() {
                Err(TryRecvError::Empty) if !must_have => return Ok(None),
                Err(TryRecvError::Empty) if self.backlog.run_one() => {}
                Err(_) => {
                    break receiver.recv().map_err(|_| io::Error::other("a compressing thread failed"))?;
                }
                Ok(result) => break result,
            }
        };
        self.bytes -= bytes;
        self.results.pop_front();
        result.map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_wait_for_a_helper_until_too_much_is_pending() {
        let mut pending = Pending::new(Backlog::default());
        pending.queue(BYTES_PER_HELPER, || Ok(1));
        assert_eq!(pending.next_due().unwrap(), None);
        pending.queue(1, || Ok(2));
        assert_eq!(pending.next_due().unwrap(), Some(1));
        assert_eq!(pending.next_due().unwrap(), None);
        pending.backlog.work_off();
        assert_eq!(pending.next_due().unwrap(), Some(2));
        assert_eq!(pending.next_awaited().unwrap(), None);
    }
}
