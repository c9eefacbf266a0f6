//! The functions for datasets: `audit`, `split` and `score`.

use std::io::Write;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::error::{parse, value_error};
use super::jobs::match_named;
use super::request::Request;
use super::rules::{Rules, any_puzzle};
use super::stream::Stream;
use super::threads::interruptibly;
use super::wording::Keywords;

use ninefold_core::any_rules::AnyPuzzle;
use ninefold_core::geometry::to_text;
use ninefold_corpus::ops::Outputs;
use ninefold_corpus::ops::audit::Audit;
use ninefold_corpus::ops::score::{ACCURACY_PLACES, Score, Scored};
use ninefold_corpus::ops::split::Split;
use ninefold_corpus::read::json_field;
use ninefold_corpus::render::audit::AuditFormat;
use ninefold_corpus::write::{ColumnType, OutputColumn, OutputValue};

/// A longer text is searched without the GIL. For a shorter one, taking it back could cost more than the search.
const LONG_TEXT: usize = 1 << 16;

/// The report as JSON. It also goes to `page`, in the format that its name implies.
#[pyfunction]
pub(crate) fn audit(
    py: Python,
    request: Request,
    against: usize,
    memory: usize,
    page: Option<PathBuf>,
) -> PyResult<String> {
    interruptibly(py, move |cancel| {
        let pass = request.open(Audit::NEEDS, Audit::CHUNK_SIZE, cancel)?;
        let format = page.as_deref().map(|path| AuditFormat::of_path(path, AuditFormat::Html)).transpose()?;
        let page = page.map(|path| Outputs::new(pass.sources()).bytes(Some(&path))).transpose()?;
        let mut job = Audit::new().with_memory(memory);
        job.against = against;
        let (_, report) = job.run(pass)?;
        if let Some((mut page, format)) = page.zip(format) {
            page.write_all(format.write(&report).as_bytes())?;
            page.close()?.commit()?;
        }
        Ok(report.to_json())
    })
}

/// The column `part`. With a `pattern`, the records are copied to files too.
#[pyfunction]
pub(crate) fn split(
    request: Request,
    method: (String, u64, String),
    strata: Vec<String>,
    memory: usize,
    pattern: Option<PathBuf>,
) -> PyResult<Stream> {
    let (parts, seed, by) = method;
    let job = Split::new(parse(&parts)?, seed)
        .with_match(match_named(&by)?)
        .with_strata(strata)
        .with_memory(memory);
    Stream::start(Keywords::WithRules, move |cancel, start_table| {
        let pass = request.open(Split::NEEDS, Split::CHUNK_SIZE, cancel)?;
        let files = pattern.map(|pattern| job.open(&mut Outputs::new(pass.sources()), &pattern));
        let (totals, tally) = job.run(pass, files.transpose()?.unwrap_or_default())?;
        let (names, mut table) =
            (Vec::from_iter(job.parts.names()), start_table(&[OutputColumn::new("part", ColumnType::Word)])?);
        for part in tally.assignment.parts()? {
            table.write_row([OutputValue::from(names.get(part?).copied())])?;
        }
        table.finish()?;
        Ok(totals.into())
    })
}

#[pyfunction]
pub(crate) fn score_many(request: Request) -> PyResult<Stream> {
    Stream::of(Score::new(), request)
}

/// The answers that a value holds, given as JSON.
#[pyfunction]
pub(crate) fn answers(json: &Bound<PyString>) -> Vec<String> {
    ninefold_corpus::read::answers(&json_field(json.to_string_lossy().as_bytes()))
}

/// The fields `verdict`, `detail` and `answer`. Nothing is solved.
#[pyfunction]
pub(crate) fn score(
    py: Python,
    puzzle: &str,
    text: &Bound<PyString>,
    rules: Option<Rules>,
) -> PyResult<(&'static str, Option<String>, Option<String>)> {
    let ((geometry, puzzle), text) = (any_puzzle(puzzle, rules)?, text.to_string_lossy());
    let judge = || Scored::new(AnyPuzzle::Cells(&geometry, &puzzle), &text);
    let scored = if text.len() > LONG_TEXT { py.detach(judge) } else { judge() };
    let detail = Some(scored.detail()).filter(|detail| !detail.is_empty()).map(String::from);
    Ok((scored.verdict().name(), detail, scored.answer().map(to_text)))
}

/// Rounded as the column is.
#[pyfunction]
pub(crate) fn cell_accuracy(
    py: Python,
    puzzle: &str,
    text: &Bound<PyString>,
    rules: Option<Rules>,
) -> PyResult<Option<f64>> {
    let ((geometry, puzzle), text) = (any_puzzle(puzzle, rules)?, text.to_string_lossy());
    let scored = py.detach(|| Score::judge_in(&geometry, &puzzle, &text)).map_err(value_error)?;
    Ok(scored.cell_accuracy().map(|share| OutputValue::Decimal(share, ACCURACY_PLACES).to_decimal()))
}
