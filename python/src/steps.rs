//! Explanations, hints and traces.

use std::sync::atomic::Ordering;

use pyo3::prelude::*;

use super::error::{parse, value_error};
use super::jobs::rater;
use super::request::Request;
use super::single::grid;
use super::stream::Stream;
use super::threads::interruptibly;
use ninefold_core::engine::{Solver, SolverOptions};
use ninefold_core::grid::Marks;
use ninefold_core::logic::{Extent, PlayerBoard};
use ninefold_corpus::ops::trace::Trace;
use ninefold_corpus::read::Source;
use ninefold_corpus::render::explain::read_board;
use ninefold_corpus::run::Runner;

/// The explanation, or with `is_hint` only its start, as JSON. `progress` has digits, pencil marks or both.
#[pyfunction]
pub(crate) fn explain(
    py: Python,
    puzzle: &str,
    progress: Vec<String>,
    is_hint: bool,
    language: &str,
    scale: &str,
    up_to: &str,
) -> PyResult<String> {
    let puzzle = Marks::from(&grid(puzzle)?);
    let (language, rater, has_progress) = (parse(language)?, rater(scale, up_to)?, !progress.is_empty());
    let mut board = PlayerBoard::default();
    for text in progress {
        read_board(&Source::Text(text), &mut board)
            .map_err(|cause| value_error(format!("progress: {cause}")))?;
    }
    interruptibly(py, move |cancel| {
        let stop = Runner::new(1, cancel).stop_flag();
        let extent = match (is_hint, has_progress) {
            (false, _) => Extent::Whole,
            (true, false) => Extent::NextStep,
            (true, true) => Extent::NextPlacement,
        };
        let mut solver = Solver::with_options(SolverOptions::until(stop.clone()));
        let help = rater.help(&puzzle, board, extent, &mut solver, &|| stop.load(Ordering::Relaxed));
        Ok(if is_hint { help.hint_to_json(language) } else { help.to_json(language) })
    })
}

#[pyfunction]
pub(crate) fn trace_many(request: Request, per_step: bool, scale: &str, up_to: &str) -> PyResult<Stream> {
    Stream::of(Trace::new().with_rater(rater(scale, up_to)?).with_row_per_step(per_step), request)
}
