//! Ratings and depths.

use std::sync::atomic::Ordering;

use pyo3::prelude::*;

use super::error::parse;
use super::request::Request;
use super::single::grid;
use super::stream::Stream;
use super::threads::interruptibly;
use ninefold_core::engine::Status;
use ninefold_core::logic::{self, Difficulty, Rater, Rating};
use ninefold_corpus::ops::rate::Rate;
use ninefold_corpus::run::Runner;

pub(crate) fn rater(scale: &str, up_to: &str) -> PyResult<Rater> {
    Ok(Rater::new().with_scale(parse(scale)?).with_ceiling(parse(up_to)?))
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
pub(crate) fn rate_many(request: Request, scale: &str, up_to: &str) -> PyResult<Stream> {
    Stream::of(Rate::new().with_rater(rater(scale, up_to)?), request)
}
