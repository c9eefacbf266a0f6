//! The extension module `ninefold._native`. The package in `python/` wraps and documents it.

mod memory;
mod threads;

mod puzzles;
mod solutions;

mod generate;
mod solve;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::engine::Status;
use crate::grid::Grid;
use crate::{canon, cli, format, logic};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::generate::generate;
    #[pymodule_export]
    use super::puzzles::Puzzles;
    #[pymodule_export]
    use super::solutions::Solutions;
    #[pymodule_export]
    use super::solve::{solve, solve_many};
    #[pymodule_export]
    use super::{canonical, explain, rate, run};

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

fn grid(puzzle: &str) -> PyResult<Grid> {
    format::grid_of_field(puzzle.as_bytes()).map_err(value_error)
}

/// The columns `status`, `rating`, `technique`, `difficulty` and `steps` of `ninefold rate`.
type Rated = (&'static str, Option<f64>, Option<&'static str>, Option<&'static str>, Option<usize>);

#[pyfunction]
fn rate(py: Python, puzzle: &str) -> PyResult<Rated> {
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
fn canonical(py: Python, puzzle: &str) -> PyResult<String> {
    let puzzle = grid(puzzle)?;
    let form = py.detach(|| canon::canonical(&puzzle)).map(|form| form.to_string());
    form.ok_or_else(|| value_error(puzzle.clash().map(|clash| clash.to_string()).unwrap_or_default()))
}

/// The explanation as JSON.
#[pyfunction]
fn explain(py: Python, puzzle: &str, language: &str) -> PyResult<String> {
    let (puzzle, language) = (grid(puzzle)?, parse(language)?);
    Ok(py.detach(|| crate::render::explain::json(&logic::explain(&puzzle), language).to_string()))
}

/// Runs the command, and returns its exit code.
#[pyfunction]
fn run(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| {
        cli::take_over_process();
        let code = cli::run(args);
        // A Rust program does this as it ends, but Python knows nothing of Rust's buffer.
        let _ = std::io::stdout().flush();
        code
    })
}
