//! The reusable solver, which sends each request to the engine that suits it.

use std::ops::ControlFlow;
use std::time::Duration;
use std::{fmt, slice};

use super::batch::Kernel;
use super::bitboard::Bitboard;
use super::fallback::Fallback;
use super::job::{Job, LONG_SEARCH, Probe, Puzzles, SMALL_LIMIT};
use super::method::Engine;
use super::outcome::Outcome;

use super::options::SolverOptions;
use super::stop::Visit;
use crate::grid::{Grid, Marks};

/// Fewer puzzles than this go one at a time, since a round of the kernel costs as much as a dozen.
const HANDFUL: usize = 32;

/// A reusable solver. It allocates on first use and never again, so keep it, and give each thread its own.
///
/// ```
/// use ninefold::{Engine, Grid, Solver};
///
/// let puzzle: Grid = "..9 7.. 3.. ..8 ... 659 .1. ... 7.. .96 837 1.4 1.. ... ... .2. ... ..3 \
///                     ... ..4 ..1 4.. ..3 8.. 2.. 9.6 ..5".replace(' ', "").parse()?;
/// let mut solver = Solver::new().with_engine(Engine::Dlx).with_limit(1000);
/// assert_eq!(solver.solve(&puzzle).solutions(), 8);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub struct Solver {
    pub(crate) options: SolverOptions,
    bitboard: Option<Box<Bitboard>>,
    kernel: Option<Box<dyn Kernel>>,
    probed: Vec<Outcome>,
}

impl Solver {
    /// The batch engine on this CPU's widest vectors, counting up to two solutions.
    pub fn new() -> Self {
        Self::with_options(SolverOptions::default())
    }

    #[doc(hidden)]
    pub fn with_options(options: SolverOptions) -> Self {
        Self { options, bitboard: None, kernel: None, probed: Vec::new() }
    }

    /// Uses another engine.
    #[must_use]
    pub fn with_engine(mut self, engine: Engine) -> Self {
        self.options.engine = engine;
        self
    }

    /// Stops counting at `limit` solutions. A limit of 1 does not check uniqueness, and 0 is taken as 1.
    #[must_use]
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.options.limit = limit.max(1);
        self
    }

    /// Gives up on a puzzle after this much time, with [`Status::Timeout`](crate::engine::Status::Timeout), and goes on
    /// to the next. There is no limit by default.
    ///
    /// Puzzles that are searched together are each charged their own share of the time, so a slow one costs
    /// the others nothing. The clock is read now and then, so a puzzle may still be answered just past its limit.
    ///
    /// ```
    /// use std::time::Duration;
    /// use ninefold::{Grid, Solver, Status};
    ///
    /// let mut solver = Solver::new().with_limit(u64::MAX).with_time_limit(Duration::from_millis(10));
    /// assert_eq!(solver.solve(&Grid::EMPTY).status(), Status::Timeout);
    /// ```
    #[must_use]
    pub fn with_time_limit(mut self, time_limit: Duration) -> Self {
        self.options.time_limit = Some(time_limit);
        self
    }

    /// Uses the portable kernel with `BLOCKS × 128` lanes.
    #[cfg(test)]
    pub(super) fn with_portable_blocks<const BLOCKS: usize>(self) -> Self {
        use super::simd::{Portable, WithWord};
        Self { kernel: Some(<Box<dyn Kernel>>::with::<Portable<BLOCKS>>()), ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&mut self, puzzle: &Grid) -> Outcome {
        self.solve_one(Puzzles::Grids(slice::from_ref(puzzle)))
    }

    /// Solves many puzzles, and replaces the contents of `outcomes` with theirs, in the same order.
    ///
    /// This is the fast path. It is at its best with several thousand puzzles a call.
    ///
    /// ```
    /// use ninefold::{Grid, Solver, Status};
    ///
    /// let clash: Grid = format!("{:.<81}", "55").parse()?;
    /// let mut outcomes = Vec::new();
    /// Solver::new().solve_batch(&[Grid::EMPTY, clash], &mut outcomes);
    /// assert_eq!(outcomes[0].status(), Status::Multiple);
    /// assert_eq!(outcomes[1].status(), Status::Invalid);
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn solve_batch(&mut self, puzzles: &[Grid], outcomes: &mut Vec<Outcome>) {
        self.count_batch(puzzles, self.options.limit, outcomes);
    }

    /// As [`Self::solve_batch`], with another limit.
    pub(crate) fn count_batch(&mut self, puzzles: &[Grid], limit: u64, outcomes: &mut Vec<Outcome>) {
        outcomes.resize(puzzles.len(), Outcome::UNSOLVABLE);
        self.run(Puzzles::Grids(puzzles), limit, outcomes);
    }

    /// As [`Self::solve`], for a pencil-mark puzzle.
    #[doc(hidden)]
    pub fn solve_marks(&mut self, marks: &Marks) -> Outcome {
        self.solve_one(Puzzles::Marks(slice::from_ref(marks)))
    }

    /// As [`Self::solve_batch`], for pencil-mark puzzles.
    pub(crate) fn solve_marks_batch(&mut self, puzzles: &[Marks], outcomes: &mut Vec<Outcome>) {
        outcomes.resize(puzzles.len(), Outcome::UNSOLVABLE);
        self.run(Puzzles::Marks(puzzles), self.options.limit, outcomes);
    }

    /// Replaces the contents of `answers` with the answer to each probe.
    pub(crate) fn probe_batch(&mut self, probes: &[Probe], answers: &mut Vec<bool>) {
        let mut outcomes = std::mem::take(&mut self.probed);
        if outcomes.len() < probes.len() {
            outcomes.resize(probes.len(), Outcome::UNSOLVABLE);
        }
        self.run(Puzzles::Probes(probes), 1, &mut outcomes[..probes.len()]);
        answers.clear();
        answers.extend(outcomes[..probes.len()].iter().map(|outcome| outcome.solutions > 0));
        self.probed = outcomes;
    }

    /// Shows each solution to `visit`, in a fixed order, until it breaks or the limit is reached.
    /// Returns false if time ran out first.
    #[doc(hidden)]
    pub fn for_each_solution(&mut self, marks: &Marks, visit: &mut Visit<'_>) -> bool {
        let deadline = self.options.deadline();
        let mut left = self.options.limit;
        let mut limited = |solution: &Grid| {
            left -= 1;
            visit(solution)?;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let bitboard = self.bitboard.get_or_insert_with(|| Box::new(Bitboard::new(self.options.simd)));
        match self.options.engine {
            Engine::Dlx => bitboard.dlx().search(marks, &deadline, &mut limited),
            Engine::Batch | Engine::Bitboard => {
                bitboard.search_marks(marks, Fallback::of_marks(marks), &deadline, &mut limited)
            }
        };
        !deadline.was_missed()
    }

    fn solve_one(&mut self, puzzle: Puzzles<'_>) -> Outcome {
        let mut outcome = Outcome::UNSOLVABLE;
        self.run(puzzle, self.options.limit, slice::from_mut(&mut outcome));
        outcome
    }

    fn run(&mut self, puzzles: Puzzles<'_>, limit: u64, outcomes: &mut [Outcome]) {
        let (engine, count) = (self.options.engine, outcomes.len());
        let bitboard = self.bitboard.get_or_insert_with(|| Box::new(Bitboard::new(self.options.simd)));
        let mut limits = self.options.limits();
        let mut wanted = if self.options.wants_other_solution { 2 } else { 1 };
        if matches!(puzzles, Puzzles::Probes(_)) {
            // A probe's answer is yes or no, which leaves no way to say that time ran out.
            limits.time = None;
            wanted = 0;
        }
        let mut job = Job { puzzles, outcomes, limit, wanted, engine, bitboard, limits, is_long: false };
        if engine != Engine::Batch {
            return (0..count).for_each(|index| job.solve_singly(index, &limits.deadline(Duration::ZERO)));
        }
        if count < HANDFUL {
            // Even a handful needs the lanes if it turns out to be hard, or to have many solutions to count.
            job.limit = limit.min(SMALL_LIMIT);
            let finished = (0..count).all(|index| {
                let deadline = limits.deadline(Duration::ZERO).with_budget(LONG_SEARCH);
                job.solve_singly(index, &deadline);
                job.is_long = deadline.was_missed();
                !job.is_long && (job.limit == limit || job.outcomes[index].solutions < job.limit)
            });
            if finished {
                return;
            }
            job.limit = limit;
        }
        self.kernel.get_or_insert_with(|| self.options.simd.build::<Box<dyn Kernel>>()).run(&mut job);
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
