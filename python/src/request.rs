//! What every job is asked: which inputs, read how, on how many threads, into which columns.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::error::{exception, parse};
use super::rows::{ArrayRows, Arrays};
use super::rules::Rules;
use ninefold_corpus::ops::Needs;
use ninefold_corpus::read::{ReadOptions, Source};
use ninefold_corpus::run::{Cancel, ChunkSize, Pass, Result, Runner, thread_count, usage};

/// `Request` of `python/ninefold/_request.py`.
#[derive(FromPyObject)]
pub(crate) struct Request {
    inputs: Vec<Input>,
    threads: Option<usize>,
    pub(crate) columns: Vec<String>,
    pub(crate) keep_columns: bool,
    #[pyo3(from_py_with = read_options)]
    reading: ReadOptions,
}

#[derive(FromPyObject)]
enum Input {
    Arrays(Arrays),
    File(PathBuf),
}

fn read_options(reading: &Bound<PyAny>) -> PyResult<ReadOptions> {
    let text = |name| reading.getattr(name)?.extract::<Option<String>>();
    let choice = reading.getattr("rules")?.extract::<Rules>()?.choice()?;
    let options = ReadOptions {
        layout: text("layout")?.as_deref().map(parse).transpose()?,
        puzzle_column: text("puzzle_column")?,
        solution_column: text("solution_column")?,
        offset: reading.getattr("offset")?.extract()?,
        shard: text("shard")?.as_deref().map(parse).transpose()?,
        ..ReadOptions::default()
    };
    choice.applied_to(options).map_err(exception)
}

impl Request {
    /// Opens the inputs.
    pub(crate) fn open(self, needs: Needs, size: ChunkSize, cancel: &Cancel) -> Result<Pass> {
        let source = |input| match input {
            Input::Arrays(arrays) => {
                Ok(Source::Rows(Arc::new(ArrayRows::new(arrays, &self.reading).map_err(usage)?)))
            }
            Input::File(path) => Ok(Source::File(path)),
        };
        let sources: Vec<Source> = self.inputs.into_iter().map(source).collect::<Result<_>>()?;
        // A small batch on a large machine would spend its time starting threads.
        let chunks = |source: &Source| match source {
            Source::Rows(rows) => rows.len().div_ceil(size.for_puzzles_of(rows.size()).min),
            _ => usize::MAX,
        };
        let most_chunks = sources.iter().map(chunks).fold(0, usize::saturating_add);
        let runner = Runner::new(thread_count(self.threads).min(most_chunks.max(1)), cancel);
        Pass::open(sources, needs.applied_to(self.reading), size, runner)
    }
}
