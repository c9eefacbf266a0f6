//! Our solvers for puzzles of any rules, with the outcomes that they gave last.

use ninefold_core::engine::{Outcome, Solver};
use ninefold_core::geometry::{Geometry, GeometrySolver};
use ninefold_corpus::ops::AnyOutcome;

pub(super) struct Solvers {
    pub(super) classic: Solver,
    pub(super) outcomes: Vec<Outcome>,
    /// It keeps its own outcomes.
    pub(super) other: GeometrySolver,
}

impl Solvers {
    /// Both have the options of `classic`.
    pub(super) fn new(classic: Solver) -> Self {
        Self { other: GeometrySolver::like(&classic, &Geometry::classic()), classic, outcomes: Vec::new() }
    }

    /// A list of puzzles is all classic or all other, so only one solver has any.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = AnyOutcome<'_>> {
        self.outcomes
            .iter()
            .map(AnyOutcome::Classic)
            .chain(self.other.answers().iter().map(AnyOutcome::Other))
    }
}
