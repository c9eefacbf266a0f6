//! Our solver for puzzles of any rules, with the batch that it solved last.

use ninefold_core::any_rules::{AnySolver, PuzzleBatch};
use ninefold_core::engine::SolverOptions;
use ninefold_core::geometry::Answer;

pub(super) struct Solvers {
    pub(super) solver: AnySolver,
    pub(super) batch: PuzzleBatch,
}

impl Solvers {
    pub(super) fn new(options: SolverOptions) -> Self {
        Self { solver: AnySolver::new(options), batch: PuzzleBatch::default() }
    }

    /// A list of puzzles is all of one kind, so these are in its order.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = Answer<'_>> {
        self.solver.answers()
    }
}
