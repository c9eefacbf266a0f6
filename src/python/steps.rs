//! Explanations, hints and traces.

use std::sync::atomic::Ordering;

use pyo3::prelude::*;

use super::error::{parse, value_error};
use super::rate::rater;
use super::request::Request;
use super::single::grid;
use super::stream::Stream;
use super::threads::interruptibly;
use crate::engine::Solver;
use crate::grid::Marks;
use crate::logic::{Extent, PlayerBoard};
use crate::ops::trace::Trace;
use crate::read::Source;
use crate::render::explain::{hint_json, read_board};
use crate::run::Runner;

/// Digits, pencil marks or both. `role` starts the message if a text is neither.
fn board(texts: Vec<String>, role: &str) -> PyResult<PlayerBoard> {
    let mut board = PlayerBoard::default();
    for text in texts {
        read_board(&Source::Text(text), &mut board).map_err(|cause| value_error(format!("{role}{cause}")))?;
    }
    Ok(board)
}

/// The explanation, or with `is_hint` only its start, as JSON.
#[pyfunction]
pub(super) fn explain(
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
    let progress = board(progress, "progress: ")?;
    interruptibly(py, move |cancel| {
        let stop = Runner::new(1, cancel).stop_flag();
        let extent = match (is_hint, has_progress) {
            (false, _) => Extent::Whole,
            (true, false) => Extent::NextStep,
            (true, true) => Extent::NextPlacement,
        };
        let mut solver = Solver::new().with_cancel(stop.clone());
        let help = rater.help(&puzzle, progress, extent, &mut solver, &|| stop.load(Ordering::Relaxed));
        Ok(if is_hint { hint_json(&help, language).to_string() } else { help.to_json(language) })
    })
}

#[pyfunction]
pub(super) fn trace_many(request: Request, per_step: bool, scale: &str, up_to: &str) -> PyResult<Stream> {
    Stream::of(Trace::new().with_rater(rater(scale, up_to)?).with_row_per_step(per_step), request)
}
