//! A parallel loop whose results are consumed in order, in bounded memory.
//!
//! There is no reader thread and no writer thread. Every worker, the calling thread among them, loops:
//!
//! 1. Lock the source and take the next job, with a ticket that numbers it.
//! 2. Turn the job into a *product*, in a recycled buffer.
//! 3. Park the product. If its ticket is the next in order, consume it and all that wait behind it.
//!
//! A worker waits before step 1 while too many tickets are out, so one slow job holds back only a
//! bounded number of products.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{iter, mem};

use anyhow::Result;
use rayon::ThreadPoolBuilder;

/// Where jobs come from. Any iterator of `Result`s is one.
pub(crate) trait Source: Send {
    type Job;

    fn next_job(&mut self) -> Result<Option<Self::Job>>;

    /// Whether the last job has probably been taken, so that more threads would find nothing to do.
    /// It must not block.
    fn seems_exhausted(&self) -> bool;
}

impl<Job, I: Iterator<Item = Result<Job>> + Send> Source for I {
    type Job = Job;

    fn next_job(&mut self) -> Result<Option<Job>> {
        self.next().transpose()
    }

    fn seems_exhausted(&self) -> bool {
        self.size_hint().1 == Some(0)
    }
}

/// Runs the jobs of `source` on up to `threads` threads, and consumes their products in order.
///
/// Each thread calls `new_worker` once, when it gets its first job. `consume` must leave the product
/// empty, because it is used again; it ends the run early by breaking. An error from the source or a
/// worker takes its place in the order: everything before it is consumed first.
///
/// With one thread or one job, everything happens on the calling thread.
pub(crate) fn run<S, Product, Worker>(
    threads: usize,
    source: S,
    new_product: impl Fn() -> Product + Sync,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(&mut Product) -> Result<ControlFlow<()>> + Send,
) -> Result<()>
where
    S: Source,
    Product: Send,
    Worker: FnMut(S::Job, &mut Turn<Product>) -> Result<()>,
{
    let sink = Sink::new(threads, &mut consume);
    let tap = Mutex::new(Tap { source, next_ticket: 0, closed: false });
    let take = || lock(&tap).take(&sink);
    let work = |worker: &mut Option<Worker>, (ticket, job): (u64, Result<S::Job>)| {
        let _guard = StopOnPanic(&sink);
        let spare = lock(&sink.queue).spares.pop();
        let mut turn = Turn { product: spare.unwrap_or_else(&new_product), ticket, sink: &sink };
        let done = job.and_then(|job| worker.get_or_insert_with(&new_worker)(job, &mut turn));
        sink.park(ticket, done.map(|()| turn.product));
    };
    let work_to_the_end = |worker: &mut Option<Worker>| iter::from_fn(take).for_each(|job| work(worker, job));

    let (mut worker, mut helpers) = (None, threads.saturating_sub(1));
    while let Some(job) = take() {
        // Where the system refuses more threads, the calling one does all the work.
        let wants_help = helpers > 0 && !lock(&tap).source.seems_exhausted();
        match wants_help.then(|| ThreadPoolBuilder::new().num_threads(mem::take(&mut helpers)).build()) {
            Some(Ok(pool)) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| work_to_the_end(&mut None));
                work(&mut worker, job);
                work_to_the_end(&mut worker);
            }),
            _ => work(&mut worker, job),
        }
    }
    lock(&sink.queue).failure.take().map_or(Ok(()), Err)
}

/// A job's product, and its place in the order.
pub(crate) struct Turn<'a, 'sink, Product> {
    product: Product,
    ticket: u64,
    sink: &'a Sink<'sink, Product>,
}

impl<Product> Turn<'_, '_, Product> {
    /// The job's position in the order, from 0.
    pub(crate) fn ticket(&self) -> u64 {
        self.ticket
    }

    /// Waits for all earlier jobs, then has the product so far consumed. A job whose product has no
    /// bound calls this as it grows. It breaks if the run has ended: the job should then return.
    pub(crate) fn flush(&mut self) -> ControlFlow<()> {
        drop(self.sink.wait_until(|queue| queue.next == self.ticket));
        self.sink.consume(Ok(&mut self.product));
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Whether the run has ended, so that this product will never be consumed.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.sink.is_stopped()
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

/// The source, and the numbering of its jobs.
struct Tap<S> {
    source: S,
    next_ticket: u64,
    closed: bool,
}

impl<S: Source> Tap<S> {
    fn take<Product>(&mut self, sink: &Sink<Product>) -> Option<(u64, Result<S::Job>)> {
        let ticket = self.next_ticket;
        drop(sink.wait_until(|queue| self.closed || ticket < queue.next + sink.window));
        if self.closed || sink.is_stopped() {
            return None;
        }
        let job = self.source.next_job().transpose();
        self.closed = !matches!(job, Some(Ok(_)));
        self.next_ticket += 1;
        Some((ticket, job?))
    }
}

type Consumer<'a, Product> = dyn FnMut(&mut Product) -> Result<ControlFlow<()>> + Send + 'a;

struct Sink<'a, Product> {
    queue: Mutex<Queue<Product>>,
    /// Signalled when `queue.next` advances or the run stops.
    advanced: Condvar,
    /// Never contended: only the holder of ticket `queue.next` locks it.
    consumer: Mutex<&'a mut Consumer<'a, Product>>,
    stopped: AtomicBool,
    /// How many tickets may be out at once.
    window: u64,
}

struct Queue<Product> {
    /// The ticket whose product is being consumed, or is the next to be.
    next: u64,
    parked: BTreeMap<u64, Result<Product>>,
    spares: Vec<Product>,
    failure: Option<anyhow::Error>,
}

impl<'a, Product> Sink<'a, Product> {
    fn new(threads: usize, consumer: &'a mut Consumer<'a, Product>) -> Self {
        Self {
            queue: Mutex::new(Queue { next: 0, parked: BTreeMap::new(), spares: Vec::new(), failure: None }),
            advanced: Condvar::new(),
            consumer: Mutex::new(consumer),
            stopped: AtomicBool::new(false),
            window: 2 * threads as u64 + 8,
        }
    }

    fn park(&self, ticket: u64, product: Result<Product>) {
        let mut queue = lock(&self.queue);
        queue.parked.insert(ticket, product);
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
            queue.next += 1;
            self.advanced.notify_all();
        }
    }

    fn consume(&self, product: Result<&mut Product>) {
        if !self.is_stopped() {
            match product.and_then(|product| lock(&self.consumer)(product)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => self.stop(None),
                Err(error) => self.stop(Some(error)),
            }
        }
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
        self.parked.remove(&self.next)
    }
}

/// Keeps the other workers from waiting forever on the ticket of one that panicked.
struct StopOnPanic<'a, 'sink, Product>(&'a Sink<'sink, Product>);

impl<Product> Drop for StopOnPanic<'_, '_, Product> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop(None);
        }
    }
}

/// A panic stops the run and is raised again by the pool, so poison carries no news.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;
    use std::thread;
    use std::time::Duration;

    use anyhow::{anyhow, ensure};

    use super::*;

    /// Runs `work` on each job, and gathers the numbers that it pushes until there are `enough`.
    fn gather(
        threads: usize,
        jobs: impl Source<Job = u64>,
        enough: usize,
        work: impl Fn(u64, &mut Turn<Vec<u64>>) -> Result<()> + Sync,
    ) -> (Vec<u64>, Result<()>) {
        let mut all = Vec::new();
        let consume = |product: &mut Vec<u64>| {
            all.append(product);
            Ok(if all.len() < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        let ended = run(threads, jobs, Vec::new, || &work, consume);
        (all, ended)
    }

    fn echo_unevenly(job: u64, turn: &mut Turn<Vec<u64>>) -> Result<()> {
        thread::sleep(Duration::from_micros(job * 7919 % 200));
        turn.push(job);
        Ok(())
    }

    #[test]
    fn products_come_in_order_on_any_number_of_threads() {
        for (threads, jobs) in [(1, 50), (2, 0), (2, 1), (2, 300), (9, 300)] {
            let (all, ended) = gather(threads, (0..jobs).map(Ok), usize::MAX, echo_unevenly);
            assert!(ended.is_ok());
            assert_eq!(all, Vec::from_iter(0..jobs));
        }
    }

    #[test]
    fn the_consumer_can_end_an_endless_source() {
        let (all, ended) = gather(4, (0..).map(Ok), 40, echo_unevenly);
        assert!(ended.is_ok());
        assert_eq!(all, Vec::from_iter(0..40));
    }

    #[test]
    fn an_error_comes_after_everything_before_it() {
        let cut = (0..).map(|job| if job < 30 { Ok(job) } else { Err(anyhow!("cut at {job}")) });
        let (all, ended) = gather(4, cut, usize::MAX, echo_unevenly);
        assert_eq!((all, ended.unwrap_err().to_string()), ((0..30).collect(), "cut at 30".into()));

        let (all, ended) = gather(4, (0..).map(Ok), usize::MAX, |job, turn| {
            ensure!(job < 30, "failed at {job}");
            echo_unevenly(job, turn)
        });
        assert_eq!((all, ended.unwrap_err().to_string()), ((0..30).collect(), "failed at 30".into()));
    }

    #[test]
    fn flushed_parts_keep_their_order() {
        let (all, _) = gather(4, (0..).map(Ok), 200, |job, turn| {
            for part in 0..5 {
                echo_unevenly(job * 5 + part, turn)?;
                if part % 2 == 1 && turn.flush().is_break() {
                    break;
                }
            }
            Ok(())
        });
        assert_eq!(all, Vec::from_iter(0..200));
    }

    #[test]
    fn a_slow_job_holds_back_a_bounded_number() {
        let started = AtomicU64::new(0);
        let (all, _) = gather(3, (0..500).map(Ok), usize::MAX, |job, turn| {
            started.fetch_add(1, Ordering::SeqCst);
            if job == 0 {
                while started.load(Ordering::SeqCst) < turn.sink.window {
                    thread::yield_now();
                }
                thread::sleep(Duration::from_millis(20));
                turn.push(started.load(Ordering::SeqCst));
            }
            Ok(())
        });
        assert_eq!(all, [14]);
    }

    #[test]
    fn a_panic_is_raised_and_hangs_nothing() {
        let fail = |job, _: &mut Turn<Vec<u64>>| if job == 5 { panic!("on purpose") } else { Ok(()) };
        assert!(std::panic::catch_unwind(|| gather(3, (0..).map(Ok), usize::MAX, fail)).is_err());
    }
}
