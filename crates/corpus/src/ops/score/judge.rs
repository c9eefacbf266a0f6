//! The solving that a wrong answer's accuracy takes.

use super::accuracy::{Solutions, cell_accuracy};
use super::verdict::Scored;
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::geometry::Answer;
use ninefold_core::grid::{DigitSet, Grid};

/// Finds the answer to a puzzle in a text, and judges it. `solved` is what the solver found, if it has run.
pub(super) fn judge(puzzle: AnyPuzzle, text: &str, solved: Option<Answer>, solver: &mut AnySolver) -> Scored {
    let mut scored = Scored::new(puzzle, text);
    if scored.cell_accuracy.is_none() {
        let givens = puzzle.givens();
        let mut solve = |cells: &[u8]| solve_filled(puzzle, cells, solver);
        let solutions = solved.map_or_else(|| solve(&givens), solutions_of);
        scored.cell_accuracy = cell_accuracy(puzzle.geometry(), (&givens, &scored.cells), solutions, solve);
    }
    scored
}

/// Solves the puzzle with these cells filled.
fn solve_filled(puzzle: AnyPuzzle, cells: &[u8], solver: &mut AnySolver) -> Solutions {
    let AnyPuzzle::Marks(&(mut marks)) = puzzle else {
        return solutions_of(solver.solve(AnyPuzzle::Cells(puzzle.geometry(), cells)));
    };
    for (cell, digit) in Grid::from_valid_cells(cells).givens() {
        marks[cell] &= DigitSet::only(digit);
    }
    solutions_of(solver.solve(AnyPuzzle::Marks(&marks)))
}

fn solutions_of(answer: Answer) -> Solutions {
    match (answer.solution(), answer.other_solution()) {
        (Some(one), Some(other)) => Solutions::Several(one.into(), other.into()),
        (Some(only), None) => Solutions::One(only.into()),
        (None, _) => Solutions::None,
    }
}
