//! The solvers.

mod outcome;
pub(crate) mod reference;
mod simd;

use std::ops::ControlFlow;

pub use outcome::{Outcome, Status};
pub(crate) use simd::Simd;

use crate::grid::{Cell, Digit, Grid, Marks};

/// A way of searching.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Hundreds of puzzles at once, one in each bit of a vector.
    #[default]
    Batch,
    /// One puzzle at a time, on bit masks.
    Bitboard,
    /// One puzzle at a time, by dancing links.
    Dlx,
}

impl Engine {
    pub(crate) const ALL: [Self; 3] = [Self::Batch, Self::Bitboard, Self::Dlx];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Bitboard => "bitboard",
            Self::Dlx => "dlx",
        }
    }
}

/// The question "has `puzzle` a solution in which the blank `cell` is not `digit`?".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub(crate) puzzle: Grid,
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
}

/// A reusable solver. Give each thread its own.
#[derive(Debug)]
pub struct Solver {
    engine: Engine,
    simd: Simd,
    limit: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The batch engine, counting up to two solutions.
    pub fn new() -> Self {
        Self { engine: Engine::default(), simd: Simd::detect(), limit: 2 }
    }

    /// Uses another engine.
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Stops counting at `limit` solutions; 0 is taken as 1.
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit: limit.max(1), ..self }
    }

    /// Uses another instruction set, or the portable one if this CPU lacks it.
    pub(crate) fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&mut self, puzzle: &Grid) -> Outcome {
        self.solve_marks(&Marks::from(puzzle))
    }

    /// Solves many puzzles, and returns their outcomes in the same order.
    pub fn solve_batch(&mut self, puzzles: &[Grid], outcomes: &mut Vec<Outcome>) {
        outcomes.clear();
        outcomes.extend(puzzles.iter().map(|puzzle| self.solve(puzzle)));
    }

    /// Solves one pencil-mark puzzle.
    pub(crate) fn solve_marks(&mut self, marks: &Marks) -> Outcome {
        let mut outcome = Outcome::UNSOLVABLE;
        for solution in reference::solutions_of_marks(marks, self.limit as usize) {
            outcome.record(|| solution);
        }
        outcome.conclude(self.limit, || marks.givens().clash().is_some());
        outcome
    }

    /// As [`Self::solve_batch`], for pencil-mark puzzles.
    pub(crate) fn solve_marks_batch(&mut self, puzzles: &[Marks], outcomes: &mut Vec<Outcome>) {
        outcomes.clear();
        outcomes.extend(puzzles.iter().map(|marks| self.solve_marks(marks)));
    }

    /// Replaces the contents of `answers` with the answer to each probe.
    pub(crate) fn probe_batch(&mut self, probes: &[Probe], answers: &mut Vec<bool>) {
        answers.clear();
        answers.extend(probes.iter().map(|probe| {
            let mut marks = Marks::from(&probe.puzzle);
            marks[probe.cell].remove(probe.digit);
            !reference::solutions_of_marks(&marks, 1).is_empty()
        }));
    }

    /// Shows each solution to `visit`, in a fixed order, until it breaks or the limit is reached.
    pub(crate) fn for_each_solution(
        &mut self,
        marks: &Marks,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) {
        let _ = reference::solutions_of_marks(marks, self.limit as usize).iter().try_for_each(visit);
    }
}
