//! A parallel loop whose results are consumed in order, in bounded memory.
//!
//! There is no reader thread and no writer thread. Every worker, the calling thread among them, loops:
//!
//! 1. Lock the tasks and take the next, with a ticket that numbers it.
//! 2. Turn the task into a *product*, in a recycled buffer.
//! 3. Park the product. If its ticket is the next in order, consume it and all that wait behind it.
//!
//! A worker waits before step 1 while too many tickets are out, so one slow task holds back only a
//! bounded number of products.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{iter, mem};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use super::cancel::Cancel;
use super::error::{Cancelled, Result};
use crate::lock::lock;
use crate::write::Backlog;

/// Where work comes from. Any iterator of `Result`s will do.
pub trait Tasks: Send {
    type Task;

    fn next_task(&mut self) -> Result<Option<Self::Task>>;

    /// Whether the last task has probably been taken, so that more threads would find nothing to do.
    /// It must not block.
    fn seems_exhausted(&self) -> bool;
}

impl<Task, I: Iterator<Item = Result<Task>> + Send> Tasks for I {
    type Task = Task;

    fn next_task(&mut self) -> Result<Option<Task>> {
        self.next().transpose()
    }

    fn seems_exhausted(&self) -> bool {
        self.size_hint().1 == Some(0)
    }
}

/// The time spent in the two steps that only one thread can be in. It caps what more cores can gain.
#[derive(Clone, Copy, Debug, Default)]
pub struct SerialTime {
    pub taking: Duration,
    pub consuming: Duration,
}

/// The threads of one run, and what stops them.
pub struct Runner {
    threads: usize,
    lookahead: usize,
    stop: Arc<AtomicBool>,
    backlogs: Vec<Backlog>,
}

impl Runner {
    pub fn new(threads: usize, cancel: &Cancel) -> Self {
        Self { threads, lookahead: 0, stop: cancel.new_flag(), backlogs: Vec::new() }
    }

    /// Lets this many more products wait behind a slow task.
    pub(crate) fn with_lookahead(self, lookahead: usize) -> Self {
        Self { lookahead, ..self }
    }

    /// Has each worker, between tasks, compress what the consumer has queued in an output's backlog.
    pub(crate) fn share_work(&mut self, backlog: Backlog) {
        backlog.expect_helpers(self.threads);
        self.backlogs.push(backlog);
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// It is set once the run has failed or been cancelled. Long searches should watch it, and may then
    /// return anything: no more products are consumed.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stop.clone()
    }

    /// Runs the tasks, and consumes their products in order.
    ///
    /// Each thread calls `new_worker` once, when it gets its first task. `consume` must leave the product
    /// empty, because it is used again. An error from the tasks or a worker takes its place in the
    /// order: everything before it is consumed first.
    ///
    /// With one thread or one task, everything happens on the calling thread. No thread outlives the call.
    pub(crate) fn run<T: Tasks, Product: Send, Worker>(
        self,
        tasks: T,
        new_product: impl Fn() -> Product + Sync,
        new_worker: impl Fn() -> Worker + Sync,
        mut consume: impl FnMut(&mut Product) -> Result<()> + Send,
    ) -> Result<SerialTime>
    where
        Worker: FnMut(T::Task, &mut Turn<Product>) -> Result<()>,
    {
        let line = Line::new(&self, &mut consume);
        let tap = Mutex::new(Tap { tasks, next_ticket: 0, closed: false, busy: Duration::ZERO });
        let take = || lock(&tap).take(&line);
        let work = |worker: &mut Option<Worker>, (ticket, task): (u64, Result<T::Task>)| {
            let _guard = StopOnPanic(&line);
            let spare = lock(&line.queue).spares.pop();
            let mut turn = Turn { product: spare.unwrap_or_else(&new_product), ticket, line: &line };
            let done = task.and_then(|task| worker.get_or_insert_with(&new_worker)(task, &mut turn));
            line.park(ticket, done.map(|()| turn.product));
            line.work_off();
        };
        let finish = |worker: &mut Option<Worker>| iter::from_fn(take).for_each(|task| work(worker, task));

        let (mut worker, mut helpers) = (None, self.threads.saturating_sub(1));
        while let Some(task) = take() {
            let mut task = Some(task);
            if helpers > 0 && !lock(&tap).tasks.seems_exhausted() {
                with_helpers(mem::take(&mut helpers), &|| finish(&mut None), &mut || {
                    if let Some(task) = task.take() {
                        work(&mut worker, task);
                    }
                    finish(&mut worker);
                });
            }
            // Where the system refuses more threads, the calling one does all the work.
            if let Some(task) = task {
                work(&mut worker, task);
            }
        }
        match lock(&line.queue).failure.take() {
            Some(error) => Err(error),
            None if line.is_stopped() => Err(Cancelled.into()),
            None => Ok(SerialTime { taking: lock(&tap).busy, consuming: lock(&line.consumer).1 }),
        }
    }
}

/// Calls `help` on each of `count` new threads, and `own` on this one. Calls neither if there are no threads to be had.
fn with_helpers(count: usize, help: &(dyn Fn() + Sync), own: &mut dyn FnMut()) {
    let _ = ThreadPoolBuilder::new().num_threads(count).build_scoped(ThreadBuilder::run, |pool| {
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| help());
            own();
        })
    });
}

/// A task's product, and its place in the order.
pub struct Turn<'a, 'line, Product> {
    product: Product,
    ticket: u64,
    line: &'a Line<'line, Product>,
}

impl<Product> Turn<'_, '_, Product> {
    /// The task's position in the order, from 0.
    pub(crate) fn ticket(&self) -> u64 {
        self.ticket
    }

    /// Waits for all earlier tasks, then has the product so far consumed. A task whose product has no
    /// bound calls this as it grows. It fails if the run has ended.
    pub(crate) fn flush(&mut self) -> Result<()> {
        drop(self.line.wait_until(|queue| queue.next == self.ticket));
        self.line.consume(Ok(&mut self.product));
        self.line.work_off();
        self.check()
    }

    /// Fails if the run has ended, so that this product will never be consumed.
    pub(crate) fn check(&self) -> Result<()> {
        if self.line.is_stopped() { Err(Cancelled.into()) } else { Ok(()) }
    }
}

impl<Product> Deref for Turn<'_, '_, Product> {
    type Target = Product;

    fn deref(&self) -> &Product {
        &self.product
    }
}

impl<Product> DerefMut for Turn<'_, '_, Product> {
    fn deref_mut(&mut self) -> &mut Product {
        &mut self.product
    }
}

/// The tasks, and their numbering.
struct Tap<T> {
    tasks: T,
    next_ticket: u64,
    closed: bool,
    busy: Duration,
}

impl<T: Tasks> Tap<T> {
    fn take<Product>(&mut self, line: &Line<Product>) -> Option<(u64, Result<T::Task>)> {
        let ticket = self.next_ticket;
        drop(line.wait_until(|queue| self.closed || ticket < queue.next + line.window));
        if self.closed || line.is_stopped() {
            return None;
        }
        let started = Instant::now();
        let task = self.tasks.next_task().transpose();
        self.busy += started.elapsed();
        self.closed = !matches!(task, Some(Ok(_)));
        self.next_ticket += 1;
        Some((ticket, task?))
    }
}

type Consumer<'a, Product> = dyn FnMut(&mut Product) -> Result<()> + Send + 'a;

/// Where products wait in line to be consumed.
struct Line<'a, Product> {
    queue: Mutex<Queue<Product>>,
    /// Signalled when `queue.next` advances or the run fails.
    advanced: Condvar,
    /// With the time spent in it. Never contended: only the holder of ticket `queue.next` locks it.
    consumer: Mutex<(&'a mut Consumer<'a, Product>, Duration)>,
    stopped: &'a AtomicBool,
    backlogs: &'a [Backlog],
    /// How many tickets may be out at once.
    window: u64,
}

struct Queue<Product> {
    /// The ticket whose product is being consumed, or is the next to be.
    next: u64,
    /// A place for each ticket from `next` on.
    parked: VecDeque<Option<Result<Product>>>,
    spares: Vec<Product>,
    failure: Option<anyhow::Error>,
}

impl<'a, Product> Line<'a, Product> {
    fn new(runner: &'a Runner, consumer: &'a mut Consumer<'a, Product>) -> Self {
        Self {
            queue: Mutex::new(Queue { next: 0, parked: VecDeque::new(), spares: Vec::new(), failure: None }),
            advanced: Condvar::new(),
            consumer: Mutex::new((consumer, Duration::ZERO)),
            stopped: &runner.stop,
            backlogs: &runner.backlogs,
            window: (2 * runner.threads + 8 + runner.lookahead) as u64,
        }
    }

    fn park(&self, ticket: u64, product: Result<Product>) {
        let mut queue = lock(&self.queue);
        let place = (ticket - queue.next) as usize;
        while queue.parked.len() <= place {
            queue.parked.push_back(None);
        }
        queue.parked[place] = Some(product);
        // While one worker consumes, `next` names no parked product, so no other worker enters.
        while let Some(product) = queue.take_next() {
            drop(queue);
            let spare = match product {
                Ok(mut product) => {
                    self.consume(Ok(&mut product));
                    Some(product)
                }
                Err(error) => {
                    self.consume(Err(error));
                    None
                }
            };
            queue = lock(&self.queue);
            queue.spares.extend(spare);
            queue.parked.pop_front();
            queue.next += 1;
            self.advanced.notify_all();
        }
    }

    fn consume(&self, product: Result<&mut Product>) {
        if self.is_stopped() {
            return;
        }
        let (started, (consumer, busy)) = (Instant::now(), &mut *lock(&self.consumer));
        let consumed = product.and_then(consumer);
        *busy += started.elapsed();
        if let Err(error) = consumed {
            self.stop(Some(error));
        }
    }

    fn work_off(&self) {
        self.backlogs.iter().for_each(Backlog::work_off);
    }

    fn stop(&self, failure: Option<anyhow::Error>) {
        let mut queue = lock(&self.queue);
        queue.failure = queue.failure.take().or(failure);
        self.stopped.store(true, Ordering::Relaxed);
        self.advanced.notify_all();
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Waits until `ready` holds or the run stops.
    fn wait_until(&self, ready: impl Fn(&Queue<Product>) -> bool) -> MutexGuard<'_, Queue<Product>> {
        let waiting = |queue: &mut Queue<Product>| !ready(queue) && !self.is_stopped();
        self.advanced.wait_while(lock(&self.queue), waiting).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Product> Queue<Product> {
    fn take_next(&mut self) -> Option<Result<Product>> {
        self.parked.front_mut()?.take()
    }
}

/// Keeps the other workers from waiting forever on the ticket of one that panicked.
struct StopOnPanic<'a, 'line, Product>(&'a Line<'line, Product>);

impl<Product> Drop for StopOnPanic<'_, '_, Product> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop(None);
        }
    }
}
