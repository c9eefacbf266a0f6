//! The solving that a wrong answer's accuracy takes.

use super::accuracy::{Solutions, cell_accuracy};
use super::verdict::Scored;
use crate::ops::answers::{AnyOutcome, PerGeometry};
use ninefold_core::engine::Solver;
use ninefold_core::geometry::{Geometry, GeometrySolver};
use ninefold_core::grid::{Cell, Digit, DigitSet, Grid, Marks};

/// A solver for each kind of rules. Neither allocates until it is used.
pub struct Solvers {
    classic: Solver,
    other: PerGeometry<GeometrySolver>,
}

impl Solvers {
    pub(super) fn like(classic: Solver) -> Self {
        Self { classic, other: PerGeometry::default() }
    }
}

/// One puzzle, and the means to solve it.
pub(super) struct Judge<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) puzzle: &'a [u8],
    pub(super) marks: Option<&'a Marks>,
    pub(super) solvers: &'a mut Solvers,
}

impl Judge<'_> {
    /// `outcome` is the puzzle's, if it has been solved already.
    pub(super) fn score(mut self, text: &str, outcome: Option<AnyOutcome>) -> Scored {
        let scored = Scored::new(self.geometry, self.puzzle, self.marks, text);
        Scored { cell_accuracy: self.accuracy_of(&scored, outcome), ..scored }
    }

    fn accuracy_of(&mut self, scored: &Scored, outcome: Option<AnyOutcome>) -> Option<f64> {
        scored.cell_accuracy.or_else(|| {
            let solutions = outcome.map_or_else(|| self.solve(self.puzzle), solutions_of);
            cell_accuracy(self.geometry, (self.puzzle, &scored.cells), solutions, |cells| self.solve(cells))
        })
    }

    /// Solves the puzzle with these cells filled.
    fn solve(&mut self, cells: &[u8]) -> Solutions {
        if !self.geometry.is_classic() {
            let solver = self
                .solvers
                .other
                .get(self.geometry, |rules| GeometrySolver::like(&self.solvers.classic, rules));
            return solutions_of(AnyOutcome::Other(solver.solve_fitting(cells).at(0)));
        }
        let grid = Grid::from_valid_values(std::array::from_fn(|cell| cells[cell]));
        let Some(mut marks) = self.marks.copied() else {
            return solutions_of(AnyOutcome::Classic(&self.solvers.classic.solve(&grid)));
        };
        let only = |marks: DigitSet, digit: Digit| marks.iter().filter(|&other| other == digit).collect();
        grid.givens().for_each(|(cell, digit): (Cell, _)| marks[cell] = only(marks[cell], digit));
        solutions_of(AnyOutcome::Classic(&self.solvers.classic.solve_marks(&marks)))
    }
}

fn solutions_of(outcome: AnyOutcome) -> Solutions {
    match [outcome.solution(), outcome.other_solution()].map(|grid| grid.map(|grid| grid.cells().to_vec())) {
        [Some(one), Some(other)] => Solutions::Several(one, other),
        [Some(only), None] => Solutions::One(only),
        [None, _] => Solutions::None,
    }
}
