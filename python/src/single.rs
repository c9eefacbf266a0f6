//! The functions of one puzzle. Starting a job would take many times as long as they do.

use std::sync::atomic::Ordering;

use pyo3::prelude::*;

use super::error::value_error;
use super::jobs::rater;
use super::rules::{Rules, any_puzzle, cells_of};
use super::threads::interruptibly;
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle, AnySolver};
use ninefold_core::engine::{SolverOptions, Status};
use ninefold_core::geometry::to_text;
use ninefold_core::grid::Grid;
use ninefold_core::logic::{self, Difficulty, Rater, Rating};
use ninefold_corpus::read::Notation;
use ninefold_corpus::run::{ChunkSize, Runner};

pub(crate) fn grid(puzzle: &str) -> PyResult<Grid> {
    Ok(Grid::from_valid_cells(&cells_of(puzzle, Notation::CLASSIC)?))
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

type Word = Option<&'static str>;

/// The columns `status`, `rating`, `technique`, `difficulty`, `steps`, `pearl` and `diamond`.
type Rated = (&'static str, Option<f64>, Word, Word, Option<usize>, Option<f64>, Option<f64>);

#[pyfunction]
pub(crate) fn rate(py: Python, puzzle: &str, scale: &str, up_to: &str) -> PyResult<Rated> {
    let (puzzle, rater) = (grid(puzzle)?, rater(scale, up_to)?);
    // Only nested chains take long enough to need a thread that Ctrl-C can stop.
    let quick = rater.with_ceiling(rater.ceiling.min(Rater::DEFAULT_CEILING));
    let mut rated = py.detach(|| quick.rate(&puzzle));
    if rated.is_beyond() && quick != rater {
        rated = interruptibly(py, move |cancel| {
            let stop = Runner::new(1, cancel).stop_flag();
            Ok(rater.rate_solved(&puzzle, Status::Unique, &|| stop.load(Ordering::Relaxed)))
        })?;
    }
    Ok((
        rated.status().name(),
        rated.rating().map(Rating::value),
        rated.technique_name(),
        rated.difficulty().map(Difficulty::name),
        (rated.status() == Status::Unique).then(|| rated.steps()),
        rated.pearl().map(Rating::value),
        rated.diamond().map(Rating::value),
    ))
}

#[pyfunction]
pub(crate) fn depth(py: Python, puzzle: &str) -> PyResult<Option<u8>> {
    let puzzle = grid(puzzle)?;
    Ok(py.detach(|| logic::depth(&puzzle)))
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
