//! The functions of one puzzle.

use pyo3::prelude::*;

use super::error::value_error;
use super::rules::{Rules, any_puzzle};
use super::threads::interruptibly;
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle, AnySolver};
use ninefold_core::engine::SolverOptions;
use ninefold_core::geometry::to_text;
use ninefold_core::grid::Grid;
use ninefold_corpus::read::grid_of_field;
use ninefold_corpus::run::{ChunkSize, Runner};

pub(crate) fn grid(puzzle: &str) -> PyResult<Grid> {
    grid_of_field(puzzle.as_bytes()).map_err(value_error)
}

/// The fields `status`, `solutions`, `solution` and `detail`.
type Solved = (&'static str, u64, Option<String>, Option<String>);

#[pyfunction]
pub(crate) fn solve(py: Python, puzzle: &str, limit: u64, rules: Option<Rules>) -> PyResult<Solved> {
    let (geometry, cells) = any_puzzle(puzzle, rules)?;
    let is_quick = limit <= ChunkSize::QUICK_LIMIT && geometry.size() <= 9;
    let solve = move |cancel| {
        let puzzle = AnyPuzzle::Cells(&geometry, &cells);
        let mut solver =
            AnySolver::new(SolverOptions { limit: limit.max(1), cancel, ..SolverOptions::default() });
        let answer = solver.solve(puzzle);
        let clash = puzzle.clash().map(|clash| clash.to_string());
        (answer.status().name(), answer.solutions(), answer.solution().map(to_text), clash)
    };
    if is_quick {
        return Ok(py.detach(|| solve(None)));
    }
    interruptibly(py, move |cancel| Ok(solve(Some(Runner::new(1, cancel).stop_flag()))))
}

#[pyfunction]
pub(crate) fn canonical(py: Python, puzzle: &str, rules: Option<Rules>) -> PyResult<String> {
    let (geometry, cells) = any_puzzle(puzzle, rules)?;
    let (puzzle, mut canonicalizer) = (AnyPuzzle::Cells(&geometry, &cells), AnyCanonicalizer::default());
    if let Some(clash) = puzzle.clash() {
        return Err(value_error(clash));
    }
    let form = py.detach(|| {
        canonicalizer.prepare(&geometry).map(|()| to_text(&canonicalizer.canonical(puzzle).givens()))
    });
    form.map_err(value_error)
}
