//! One of our engines, timed in memory.

use std::hint::black_box;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::corpus::{CHUNK, Corpus};
use super::row::{Latency, Work};
use crate::engine::{Engine, Outcome, Solver};
use crate::grid::Grid;

/// A shorter pass is repeated within its run, so that waking the threads does not count.
const SHORTEST_RUN: Duration = Duration::from_millis(20);

/// What one thread keeps from pass to pass.
struct Worker {
    solver: Solver,
    outcomes: Vec<Outcome>,
    findings: Findings,
}

/// What one thread saw in the checked pass.
#[derive(Default)]
struct Findings {
    wrong: usize,
    guesses: u64,
    guessless: usize,
    times: Vec<Duration>,
}

/// An engine on a number of threads.
pub(super) struct Builtin {
    engine: Engine,
    pool: rayon::ThreadPool,
    workers: Vec<Mutex<Worker>>,
}

impl Builtin {
    pub(super) fn new(engine: Engine, threads: usize, solver: impl Fn() -> Solver) -> io::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        let worker = |_| Worker {
            solver: solver().with_engine(engine),
            outcomes: Vec::new(),
            findings: Findings::default(),
        };
        Ok(Self { engine, pool, workers: (0..threads).map(worker).map(Mutex::new).collect() })
    }

    /// The time of one pass over `puzzles`.
    pub(super) fn time(&self, puzzles: &[Grid]) -> Duration {
        let mut repeats = 1;
        loop {
            let start = Instant::now();
            self.share(puzzles, repeats, |worker, _, chunk| {
                worker.solver.solve_batch(chunk, &mut worker.outcomes);
                black_box(&worker.outcomes);
            });
            let elapsed = start.elapsed();
            if elapsed >= SHORTEST_RUN {
                return elapsed / repeats as u32;
            }
            // Aim past the mark, so that the next try is the last.
            repeats *= (1.5 * SHORTEST_RUN.div_duration_f64(elapsed)).ceil().min(1000.0) as usize;
        }
    }

    /// Judges every answer and counts guesses. An engine that solves one puzzle at a time also has
    /// each puzzle timed; in a batch, no puzzle has a time of its own.
    pub(super) fn check(&self, corpus: &Corpus) -> (usize, Work, Option<Latency>) {
        self.share(&corpus.puzzles, 1, |worker, first, chunk| {
            match self.engine {
                Engine::Batch => worker.solver.solve_batch(chunk, &mut worker.outcomes),
                _ => worker.solve_one_by_one(chunk),
            }
            for (outcome, index) in worker.outcomes.iter().zip(first..) {
                let is_right = match outcome.solution() {
                    Some(answer) => corpus.accepts(index, answer),
                    None => corpus.solutions[index].is_none(),
                };
                worker.findings.wrong += usize::from(!is_right);
                worker.findings.guesses += outcome.guesses();
                worker.findings.guessless += usize::from(outcome.guesses() == 0);
            }
        });
        let findings =
            self.pool.broadcast(|thread| std::mem::take(&mut self.worker(thread.index()).findings));
        let per_puzzle =
            |count: fn(&Findings) -> f64| findings.iter().map(count).sum::<f64>() / corpus.len() as f64;
        let work = Work {
            guesses: per_puzzle(|found| found.guesses as f64),
            no_guess_share: per_puzzle(|found| found.guessless as f64),
        };
        let wrong = findings.iter().map(|found| found.wrong).sum();
        (wrong, work, Latency::of(findings.iter().flat_map(|found| &found.times)))
    }

    /// Has the threads take chunks of `puzzles`, each with its first index, going round `repeats` times.
    fn share(&self, puzzles: &[Grid], repeats: usize, work: impl Fn(&mut Worker, usize, &[Grid]) + Sync) {
        // Chunks of one size, and as many for each thread.
        let size = puzzles.len().div_ceil(puzzles.len().div_ceil(CHUNK).next_multiple_of(self.workers.len()));
        let chunks = puzzles.len().div_ceil(size);
        let turns = AtomicUsize::new(0);
        self.pool.broadcast(|thread| {
            let mut worker = self.worker(thread.index());
            let turns = std::iter::repeat_with(|| turns.fetch_add(1, Ordering::Relaxed));
            for turn in turns.take_while(|&turn| turn < chunks * repeats) {
                let first = turn % chunks * size;
                work(&mut worker, first, &puzzles[first..puzzles.len().min(first + size)]);
            }
        });
    }

    fn worker(&self, thread: usize) -> std::sync::MutexGuard<'_, Worker> {
        self.workers[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Worker {
    fn solve_one_by_one(&mut self, puzzles: &[Grid]) {
        self.outcomes.clear();
        for puzzle in puzzles {
            let start = Instant::now();
            let outcome = self.solver.solve(puzzle);
            self.findings.times.push(start.elapsed());
            self.outcomes.push(outcome);
        }
    }
}
