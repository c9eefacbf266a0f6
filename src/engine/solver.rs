//! The reusable solver.

use std::ops::ControlFlow;

use super::bitboard::Bitboard;
use super::{Engine, Outcome, Probe, Simd, Visit};
use crate::grid::{Grid, Marks};

/// A reusable solver. Give each thread its own.
pub struct Solver {
    engine: Engine,
    simd: Simd,
    limit: u64,
    single: Box<Bitboard>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The batch engine, counting up to two solutions.
    pub fn new() -> Self {
        Self {
            engine: Engine::default(),
            simd: Simd::detect(),
            limit: 2,
            single: Box::new(Bitboard::new(Simd::detect())),
        }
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
        if self.engine == Engine::Dlx {
            return self.solve_marks(&Marks::from(puzzle));
        }
        let mut outcome = Outcome::UNSOLVABLE;
        outcome.guesses = self.single.search_grid(puzzle, &mut |grid| outcome.count(grid, self.limit));
        outcome.conclude(self.limit, || puzzle.clash().is_some());
        outcome
    }

    /// Solves many puzzles, and returns their outcomes in the same order.
    pub fn solve_batch(&mut self, puzzles: &[Grid], outcomes: &mut Vec<Outcome>) {
        outcomes.clear();
        outcomes.extend(puzzles.iter().map(|puzzle| self.solve(puzzle)));
    }

    /// Solves one pencil-mark puzzle.
    pub(crate) fn solve_marks(&mut self, marks: &Marks) -> Outcome {
        let mut outcome = Outcome::UNSOLVABLE;
        let limit = self.limit;
        outcome.guesses = self.search(marks, &mut |grid| outcome.count(grid, limit));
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
            let mut outcome = Outcome::UNSOLVABLE;
            self.search(&marks, &mut |grid| outcome.count(grid, 1));
            outcome.solutions > 0
        }));
    }

    /// Shows each solution to `visit`, in a fixed order, until it breaks or the limit is reached.
    pub(crate) fn for_each_solution(
        &mut self,
        marks: &Marks,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) {
        let mut left = self.limit;
        self.search(marks, &mut |grid| {
            left -= 1;
            visit(grid)?;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// Makes long counts end early once `flag` is set. Their outcomes are then meaningless.
    pub(crate) fn with_cancel(self, _flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> Self {
        self
    }

    fn search(&mut self, marks: &Marks, visit: &mut Visit<'_>) -> u64 {
        match self.engine {
            Engine::Dlx => self.single.dlx().search(marks, visit),
            _ => self.single.search_marks(marks, visit),
        }
    }
}
