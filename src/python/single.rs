//! The functions of one puzzle.

use pyo3::prelude::*;

use super::error::value_error;
use super::threads::interruptibly;
use crate::engine::{Solver, Status};
use crate::grid::Grid;
use crate::read::grid_of_field;
use crate::run::{ChunkSize, Runner};
use crate::{canon, logic};

pub(super) fn grid(puzzle: &str) -> PyResult<Grid> {
    grid_of_field(puzzle.as_bytes()).map_err(value_error)
}

/// The fields `status`, `solutions`, `solution` and `detail`.
type Solved = (&'static str, u64, Option<String>, Option<String>);

#[pyfunction]
pub(super) fn solve(py: Python, puzzle: &str, limit: u64) -> PyResult<Solved> {
    let (puzzle, mut solver) = (grid(puzzle)?, Solver::new().with_limit(limit));
    let outcome = if limit <= ChunkSize::QUICK_LIMIT {
        py.detach(|| solver.solve(&puzzle))
    } else {
        interruptibly(py, move |cancel| {
            Ok(solver.with_cancel(Runner::new(1, cancel).stop_flag()).solve(&puzzle))
        })?
    };
    let clash = (outcome.status() == Status::Invalid).then(|| puzzle.clash()).flatten();
    let solution = outcome.solution().map(Grid::to_string);
    Ok((outcome.status().name(), outcome.solutions(), solution, clash.map(|clash| clash.to_string())))
}

/// The columns `status`, `rating`, `technique`, `difficulty` and `steps` of `ninefold rate`.
type Rated = (&'static str, Option<f64>, Option<&'static str>, Option<&'static str>, Option<usize>);

#[pyfunction]
pub(super) fn rate(py: Python, puzzle: &str) -> PyResult<Rated> {
    let puzzle = grid(puzzle)?;
    let rated = py.detach(|| logic::rate(&puzzle));
    Ok((
        rated.status().name(),
        rated.rating().map(logic::Rating::value),
        rated.technique_name(),
        rated.difficulty().map(logic::Difficulty::name),
        (rated.status() == Status::Unique).then(|| rated.steps()),
    ))
}

#[pyfunction]
pub(super) fn canonical(py: Python, puzzle: &str) -> PyResult<String> {
    let puzzle = grid(puzzle)?;
    let form = py.detach(|| canon::canonical(&puzzle)).map(|form| form.to_string());
    form.ok_or_else(|| value_error(puzzle.clash().map(|clash| clash.to_string()).unwrap_or_default()))
}
