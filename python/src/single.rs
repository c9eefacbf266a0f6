//! The functions of one puzzle.

use pyo3::prelude::*;

use super::error::value_error;
use super::rules::{Rules, any_puzzle};
use super::threads::interruptibly;
use ninefold_core::canon;
use ninefold_core::engine::{Solver, Status};
use ninefold_core::geometry::{Canonicalizer, Geometry, GeometrySolver, to_text};
use ninefold_core::grid::Grid;
use ninefold_corpus::read::grid_of_field;
use ninefold_corpus::run::{ChunkSize, Runner};

pub(crate) fn grid(puzzle: &str) -> PyResult<Grid> {
    grid_of_field(puzzle.as_bytes()).map_err(value_error)
}

/// The puzzle, if its rules are the classic ones.
fn classic(geometry: &Geometry, cells: &[u8]) -> Option<Grid> {
    Grid::from_values(cells.try_into().ok().filter(|_| geometry.is_classic())?)
}

/// The fields `status`, `solutions`, `solution` and `detail`.
type Solved = (&'static str, u64, Option<String>, Option<String>);

#[pyfunction]
pub(crate) fn solve(py: Python, puzzle: &str, limit: u64, rules: Option<Rules>) -> PyResult<Solved> {
    let ((geometry, cells), mut solver) = (any_puzzle(puzzle, rules)?, Solver::new().with_limit(limit));
    let Some(puzzle) = classic(&geometry, &cells) else {
        let is_quick = limit <= ChunkSize::QUICK_LIMIT && geometry.size() <= 9;
        let solve = move |solver: Solver| {
            let mut solver = GeometrySolver::like(&solver, &geometry);
            let answer = solver.solve_fitting(&cells).at(0);
            let clash = geometry.clash(&cells).map(|clash| clash.to_string());
            (answer.status().name(), answer.solutions(), answer.solution().map(to_text), clash)
        };
        if is_quick {
            return Ok(py.detach(|| solve(solver)));
        }
        return interruptibly(py, move |cancel| {
            Ok(solve(solver.with_cancel(Runner::new(1, cancel).stop_flag())))
        });
    };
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

#[pyfunction]
pub(crate) fn canonical(py: Python, puzzle: &str, rules: Option<Rules>) -> PyResult<String> {
    let (geometry, cells) = any_puzzle(puzzle, rules)?;
    let Some(puzzle) = classic(&geometry, &cells) else {
        geometry.clash(&cells).map_or(Ok(()), |clash| Err(value_error(clash)))?;
        let form = py.detach(|| Canonicalizer::new(&geometry)?.canonical(&cells));
        return form.map(|form| to_text(&form)).map_err(value_error);
    };
    let form = py.detach(|| canon::canonical(&puzzle)).map(|form| form.to_string());
    form.ok_or_else(|| value_error(puzzle.clash().map(|clash| clash.to_string()).unwrap_or_default()))
}
