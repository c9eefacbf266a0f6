//! Generating puzzles.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::error::{exception, parse, value_error};
use super::rules::{Rules, rule_choice};
use super::stream::Stream;
use super::wording::Keywords;
use ninefold_core::generate::PuzzleRequest;
use ninefold_corpus::ops::OutputFormat;
use ninefold_corpus::ops::generate::Generate;
use ninefold_corpus::run::{Runner, thread_count};

/// The options of `ninefold generate`, as a dictionary. Ranges include both ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct GenerateOptions {
    seed: u64,
    symmetry: String,
    clues: Option<(usize, usize)>,
    pattern: Option<String>,
    solutions: Option<(u64, u64)>,
    rating: Option<(f64, f64)>,
    difficulty: Option<String>,
    needs: Option<String>,
    scale: Option<String>,
    timeout: Option<Duration>,
}

impl GenerateOptions {
    fn request(&self) -> PyResult<PuzzleRequest> {
        let mut rating = None;
        if let Some((lowest, highest)) = self.rating {
            rating = Some(parse(&lowest.to_string())?..=parse(&highest.to_string())?);
        }
        Ok(PuzzleRequest {
            symmetry: parse(&self.symmetry)?,
            clues: self.clues.map(|(fewest, most)| fewest..=most),
            pattern: self.pattern.as_deref().map(parse).transpose()?,
            solutions: self.solutions.map(|(fewest, most)| fewest..=most),
            rating,
            difficulty: self.difficulty.as_deref().map(parse).transpose()?,
            technique: self.needs.as_deref().map(parse).transpose()?,
            scale: self.scale.as_deref().map(parse).transpose()?.unwrap_or_default(),
            full: false,
        })
    }
}

#[pyfunction]
pub(crate) fn generate(
    py: Python,
    count: u64,
    options: GenerateOptions,
    rules: Rules,
    threads: Option<usize>,
) -> PyResult<Stream> {
    let geometry = rule_choice(rules).map_err(value_error)?.geometry().map_err(value_error)?;
    let request = options.request()?;
    let job = py.detach(|| Generate::new(&geometry, options.seed, &request, count, OutputFormat::Lines, &[]));
    let mut job = job.map_err(|error| exception(error, Keywords::WithRules))?;
    job.deadline = options.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    Stream::start(Keywords::WithRules, move |cancel, start_table| {
        let mut table = start_table(job.header())?;
        job.run(0..count, Runner::new(thread_count(threads), cancel), &mut table, &mut drop)?;
        table.finish()?;
        Ok(Default::default())
    })
}
