//! The functions of many puzzles. Each sets a job's options, and starts it.

use std::time::Duration;

use pyo3::prelude::*;

use super::error::{parse, value_error};
use super::request::Request;
use super::stream::Stream;
use super::wording::Keywords;
use ninefold_core::logic::Rater;
use ninefold_corpus::ops::canon::Canon;
use ninefold_corpus::ops::check::Check;
use ninefold_corpus::ops::classes::Match;
use ninefold_corpus::ops::dedupe::Dedupe;
use ninefold_corpus::ops::list::List;
use ninefold_corpus::ops::minimize::Minimize;
use ninefold_corpus::ops::near::Near;
use ninefold_corpus::ops::rate::Rate;
use ninefold_corpus::ops::shuffle::Shuffle;
use ninefold_corpus::ops::solve::Solve;

pub(crate) fn rater(scale: &str, up_to: &str) -> PyResult<Rater> {
    Ok(Rater::new().with_scale(parse(scale)?).with_ceiling(parse(up_to)?))
}

pub(crate) fn match_named(by: &str) -> PyResult<Match> {
    let found = Match::ALL.into_iter().find(|it| it.name() == by);
    found.ok_or_else(|| value_error(format!("by must be 'exact', 'isomorph' or 'grid', not {by:?}")))
}

#[pyfunction]
pub(crate) fn read(request: Request) -> PyResult<Stream> {
    Stream::of(List, request)
}

#[pyfunction]
pub(crate) fn solve_many(request: Request, limit: u64, time_limit: Option<Duration>) -> PyResult<Stream> {
    let mut job = Solve::new().with_limit(limit);
    if let Some(limit) = time_limit {
        job = job.with_time_limit(limit);
    }
    Stream::concluding(job, request, move |tally| Ok(Vec::from_iter(tally.total().capped_note(limit))))
}

#[pyfunction]
pub(crate) fn check_many(
    request: Request,
    minimal: bool,
    strict: bool,
    clues: Option<(usize, usize)>,
    time_limit: Option<Duration>,
) -> PyResult<Stream> {
    let mut job = Check::new().listing_passes().with_minimal(minimal).with_strict(strict);
    if let Some((fewest, most)) = clues {
        job = job.with_clues(fewest..=most);
    }
    if let Some(limit) = time_limit {
        job = job.with_time_limit(limit);
    }
    Stream::concluding(job, request, move |tally| {
        let strict_failures = if strict { tally.strict_failures(true) } else { Vec::new() };
        match strict_failures.into_iter().next() {
            Some(failure) => Err(anyhow::anyhow!(failure)),
            None => Ok(vec![tally.judged()]),
        }
    })
}

#[pyfunction]
pub(crate) fn rate_many(request: Request, scale: &str, up_to: &str) -> PyResult<Stream> {
    Stream::of(Rate::new().with_rater(rater(scale, up_to)?), request)
}

#[pyfunction]
pub(crate) fn canonical_many(request: Request) -> PyResult<Stream> {
    Stream::of(Canon::new(), request)
}

#[pyfunction]
pub(crate) fn minimize_many(request: Request, seed: u64, symmetry: &str) -> PyResult<Stream> {
    Stream::of(Minimize { seed, symmetry: parse(symmetry)?, numbers_warnings: true }, request)
}

#[pyfunction]
pub(crate) fn near(
    request: Request,
    remove: usize,
    add: usize,
    same_cells: bool,
    minimal: bool,
) -> PyResult<Stream> {
    Stream::of(Near::new(remove, add).with_same_cells(same_cells).with_minimal(minimal), request)
}

#[pyfunction]
pub(crate) fn shuffle_many(
    request: Request,
    seed: u64,
    copies: u64,
    keep_original: bool,
) -> PyResult<Stream> {
    let job = Shuffle { copies, keeps_original: keep_original, ..Shuffle::new(seed) };
    Stream::concluding(job, request, |tally| Ok(tally.lost_solutions.lines().collect()))
}

/// The first `against` of the request's inputs are only compared against.
#[pyfunction]
pub(crate) fn duplicates(
    request: Request,
    by: Option<&str>,
    against: usize,
    memory: usize,
) -> PyResult<Stream> {
    let job = Dedupe { by: by.map(match_named).transpose()?, against, memory };
    Stream::start(Keywords::WithRules, move |cancel, start_table| {
        let pass = request.open(job.needs(), Dedupe::CHUNK_SIZE, cancel)?;
        let mut report = start_table(&Dedupe::report_header())?;
        let (totals, _) = job.run(pass, None, Some(&mut report))?;
        report.finish()?;
        Ok(totals.into())
    })
}
