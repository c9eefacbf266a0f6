//! One of our engines, timed in memory.

use std::hint::black_box;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::corpus::{CHUNK, Corpus};
use super::judge::{Mistake, MistakeKind, sort_mistakes};
use super::row::{Latency, SearchEffort};
use ninefold_core::any_rules::AnySolver;
use ninefold_core::engine::{Engine, SolverOptions};

/// A shorter pass is repeated within its run, so that waking the threads does not count.
const SHORTEST_RUN: Duration = Duration::from_millis(20);

/// What one thread saw in the checked pass.
#[derive(Default)]
struct ThreadFindings {
    mistakes: Vec<Mistake>,
    guesses: u64,
    guessless: usize,
    times: Vec<Duration>,
}

/// An engine on a number of threads.
pub(super) struct BuiltinSolver {
    options: SolverOptions,
    pool: rayon::ThreadPool,
    /// Each thread keeps its own from pass to pass.
    solvers: Vec<Mutex<AnySolver>>,
}

impl BuiltinSolver {
    pub(super) fn new(options: SolverOptions, threads: usize) -> io::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        let solvers = (0..threads).map(|_| AnySolver::new(options.clone()).into()).collect();
        Ok(Self { options, pool, solvers })
    }

    /// The time of one pass over `corpus`.
    pub(super) fn time(&self, corpus: &Corpus) -> Duration {
        let (batches, mut repeats) = (corpus.batches(self.batch_size(corpus)), 1);
        loop {
            let start = Instant::now();
            self.share(batches.len() * repeats, |solver, turns| {
                for turn in turns {
                    solver.solve_batch(&batches[turn % batches.len()]);
                    black_box(&solver);
                }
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
    pub(super) fn check(&self, corpus: &Corpus) -> (Vec<Mistake>, SearchEffort, Option<Latency>) {
        let (size, is_batch) = (self.batch_size(corpus), self.options.engine == Engine::Batch);
        let batches = corpus.batches(size);
        let findings = self.share(batches.len(), |solver, turns| {
            // Another engine, whose counts this one's must equal.
            let engine = if is_batch { Engine::Bitboard } else { Engine::Batch };
            let mut referee = AnySolver::new(SolverOptions { engine, ..self.options.clone() });
            let mut found = ThreadFindings::default();
            for turn in turns {
                let places = turn * size..corpus.len().min((turn + 1) * size);
                if !is_batch {
                    for puzzle in places.clone().map(|index| corpus.puzzle(index)) {
                        let start = Instant::now();
                        black_box(solver.solve(puzzle));
                        found.times.push(start.elapsed());
                    }
                }
                solver.solve_batch(&batches[turn]);
                referee.solve_batch(&batches[turn]);
                for ((answer, ruling), index) in solver.answers().zip(referee.answers()).zip(places) {
                    let (said, truth) = (answer.solutions(), ruling.solutions());
                    let kind = match answer.solution() {
                        Some(grid) if !corpus.accepts(index, grid) => {
                            Some(MistakeKind::NotASolution(grid.into()))
                        }
                        None if corpus.known[index].solution.is_some() => Some(MistakeKind::NoAnswer),
                        _ if said == truth => None,
                        _ => Some(MistakeKind::FalseCount {
                            said,
                            truth,
                            is_exact: truth < self.options.limit,
                        }),
                    };
                    found.mistakes.extend(kind.map(|kind| Mistake { index, kind }));
                    found.guesses += answer.guesses();
                    found.guessless += usize::from(answer.guesses() == 0);
                }
            }
            found
        });
        let per_puzzle =
            |count: fn(&ThreadFindings) -> f64| findings.iter().map(count).sum::<f64>() / corpus.len() as f64;
        let work = SearchEffort {
            guesses: per_puzzle(|found| found.guesses as f64),
            no_guess_share: per_puzzle(|found| found.guessless as f64),
        };
        let mut mistakes: Vec<_> = findings.iter().flat_map(|found| found.mistakes.clone()).collect();
        sort_mistakes(&mut mistakes);
        (mistakes, work, Latency::of(findings.iter().flat_map(|found| &found.times)))
    }

    /// Batches are of one size, and as many for each thread.
    fn batch_size(&self, corpus: &Corpus) -> usize {
        corpus.len().div_ceil(corpus.len().div_ceil(CHUNK).next_multiple_of(self.solvers.len()))
    }

    /// Has each thread do `work` with its solver, and with whichever of the turns below `count` it gets to first.
    fn share<T: Send>(
        &self,
        count: usize,
        work: impl Fn(&mut AnySolver, &mut dyn Iterator<Item = usize>) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        self.pool.broadcast(|thread| {
            let mut solver = ninefold_corpus::lock(&self.solvers[thread.index()]);
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            work(&mut solver, &mut turns.take_while(|&turn| turn < count))
        })
    }
}
