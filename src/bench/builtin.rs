//! One of our engines, timed in memory.

use std::hint::black_box;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::corpus::{CHUNK, Corpus};
use super::judge::{Blunder, Mistake};
use super::puzzles::Puzzles;
use super::row::{Latency, Work};
use super::solvers::Solvers;
use ninefold_core::engine::{Engine, SolverOptions};

/// A shorter pass is repeated within its run, so that waking the threads does not count.
const SHORTEST_RUN: Duration = Duration::from_millis(20);

/// What one thread keeps from pass to pass.
struct Worker {
    solver: Solvers,
    /// Another engine, whose counts this one's must equal.
    referee: Solvers,
    findings: Findings,
}

/// What one thread saw in the checked pass.
#[derive(Default)]
struct Findings {
    mistakes: Vec<Mistake>,
    guesses: u64,
    guessless: usize,
    times: Vec<Duration>,
}

/// An engine on a number of threads.
pub(super) struct Builtin {
    engine: Engine,
    limit: u64,
    pool: rayon::ThreadPool,
    workers: Vec<Mutex<Worker>>,
}

impl Builtin {
    pub(super) fn new(
        engine: Engine,
        threads: usize,
        limit: u64,
        solver: impl Fn(Engine) -> SolverOptions,
    ) -> io::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        let worker = |_| Worker {
            solver: Solvers::new(solver(engine)),
            referee: Solvers::new(solver(if engine == Engine::Batch {
                Engine::Bitboard
            } else {
                Engine::Batch
            })),
            findings: Findings::default(),
        };
        Ok(Self { engine, limit, pool, workers: (0..threads).map(worker).map(Mutex::new).collect() })
    }

    /// The time of one pass over `puzzles`.
    pub(super) fn time(&self, puzzles: &Puzzles) -> Duration {
        let mut repeats = 1;
        loop {
            let start = Instant::now();
            self.share(puzzles.len(), repeats, |worker, chunk| {
                puzzles.solve(chunk, &mut worker.solver);
                black_box(&worker.solver);
            });
            let elapsed = start.elapsed();
            if elapsed >= SHORTEST_RUN {
                return elapsed / repeats as u32;
            }
            // Aim past the mark, so that the next try is the last.
            repeats *= (1.5 * SHORTEST_RUN.div_duration_f64(elapsed)).ceil().min(1000.0) as usize;
        }
    }

    /// Judges every answer and count, and counts guesses. An engine that solves one puzzle at a time also has
    /// each puzzle timed; in a batch, no puzzle has a time of its own.
    pub(super) fn check(&self, corpus: &Corpus) -> (Vec<Mistake>, Work, Option<Latency>) {
        self.share(corpus.len(), 1, |worker, chunk| {
            if self.engine != Engine::Batch {
                worker.time_one_by_one(&corpus.puzzles, chunk.clone());
            }
            corpus.puzzles.solve(chunk.clone(), &mut worker.solver);
            corpus.puzzles.solve(chunk.clone(), &mut worker.referee);
            for ((outcome, ruling), index) in
                worker.solver.outcomes().zip(worker.referee.outcomes()).zip(chunk)
            {
                let (said, truth) = (outcome.solutions(), ruling.solutions());
                let blunder = match outcome.solution() {
                    Some(answer) if !corpus.accepts(index, answer) => {
                        Some(Blunder::NotASolution(answer.into()))
                    }
                    None if corpus.known[index].solution.is_some() => Some(Blunder::NoAnswer),
                    _ => (said != truth).then_some(Blunder::FalseCount {
                        said,
                        truth,
                        is_exact: truth < self.limit,
                    }),
                };
                worker.findings.mistakes.extend(blunder.map(|blunder| Mistake { index, blunder }));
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
        let mut mistakes: Vec<_> = findings.iter().flat_map(|found| found.mistakes.clone()).collect();
        mistakes.sort_by_key(|mistake| mistake.index);
        (mistakes, work, Latency::of(findings.iter().flat_map(|found| &found.times)))
    }

    /// Has the threads take ranges of `count` puzzles, going round `repeats` times.
    fn share(&self, count: usize, repeats: usize, work: impl Fn(&mut Worker, Range<usize>) + Sync) {
        // Chunks of one size, and as many for each thread.
        let size = count.div_ceil(count.div_ceil(CHUNK).next_multiple_of(self.workers.len()));
        let chunks = count.div_ceil(size);
        let turns = AtomicUsize::new(0);
        self.pool.broadcast(|thread| {
            let mut worker = self.worker(thread.index());
            let turns = std::iter::repeat_with(|| turns.fetch_add(1, Ordering::Relaxed));
            for turn in turns.take_while(|&turn| turn < chunks * repeats) {
                let first = turn % chunks * size;
                work(&mut worker, first..count.min(first + size));
            }
        });
    }

    fn worker(&self, thread: usize) -> std::sync::MutexGuard<'_, Worker> {
        self.workers[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Worker {
    fn time_one_by_one(&mut self, puzzles: &Puzzles, chunk: Range<usize>) {
        for index in chunk {
            let start = Instant::now();
            puzzles.solve(index..index + 1, &mut self.solver);
            self.findings.times.push(start.elapsed());
        }
    }
}
