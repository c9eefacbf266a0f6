//! What every job is asked: which inputs, read how, on how many threads, into which columns.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::array::Array;
use super::error::parse;
use crate::engine::Simd;
use crate::grid::Grid;
use crate::ops::Needs;
use crate::read::{Fault, PuzzleRows, ReadOptions, Source, Store};
use crate::run::{Cancel, ChunkSize, Pass, Result, Runner, thread_count};

/// `Request` of `python/ninefold/_request.py`.
#[derive(FromPyObject)]
pub(super) struct Request {
    inputs: Vec<Input>,
    threads: Option<usize>,
    pub(super) columns: Vec<String>,
    pub(super) keep_columns: bool,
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
    Ok(ReadOptions {
        layout: text("layout")?.as_deref().map(parse).transpose()?,
        puzzle_column: text("puzzle_column")?,
        solution_column: text("solution_column")?,
        offset: reading.getattr("offset")?.extract()?,
        shard: text("shard")?.as_deref().map(parse).transpose()?,
        ..ReadOptions::default()
    })
}

impl Request {
    /// Opens the inputs.
    pub(super) fn open(self, needs: Needs, size: ChunkSize, cancel: &Cancel) -> Result<Pass> {
        let source = |input| match input {
            Input::Arrays(arrays) => Source::Rows(Arc::new(arrays)),
            Input::File(path) => Source::File(path),
        };
        // A small batch on a large machine would spend its time starting threads.
        let chunks = |input: &Input| match input {
            Input::Arrays(arrays) => arrays.len().div_ceil(size.min),
            Input::File(_) => usize::MAX,
        };
        let most_chunks = self.inputs.iter().map(chunks).fold(0, usize::saturating_add);
        let runner = Runner::new(thread_count(self.threads).min(most_chunks.max(1)), cancel);
        Pass::open(
            self.inputs.into_iter().map(source).collect(),
            needs.applied_to(self.reading),
            size,
            runner,
        )
    }
}

/// Columns of one length: `Arrays` of `python/ninefold/_request.py`.
#[derive(FromPyObject)]
struct Arrays {
    name: String,
    puzzles: Py<Array>,
    /// The other columns. One called `solution` holds the stated solutions, or the answers to score.
    fields: Vec<(String, Py<Array>)>,
}

impl PuzzleRows for Arrays {
    fn name(&self) -> &str {
        &self.name
    }

    fn len(&self) -> usize {
        self.puzzles.get().__len__()
    }

    fn append(&self, rows: Range<usize>, store: &mut Store) {
        Simd::detect().enable(
            #[inline(always)]
            || self.puzzles.get().append(rows, store),
        );
    }

    fn field_names(&self) -> Vec<String> {
        self.fields.iter().map(|(name, _)| name.clone()).collect()
    }

    fn solution_field(&self) -> Option<usize> {
        self.fields.iter().position(|(name, _)| name == "solution")
    }

    fn field(&self, row: usize, field: usize) -> Cow<'_, str> {
        self.fields[field].1.get().text(row)
    }

    fn solution(&self, row: usize) -> Option<std::result::Result<Grid, Fault>> {
        self.fields[self.solution_field()?].1.get().grid(row)
    }
}
