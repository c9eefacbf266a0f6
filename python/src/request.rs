//! What every job is asked: which inputs, read how, on how many threads, into which columns.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::array::Array;
use super::error::{exception, parse};
use super::rules::Rules;
use ninefold_core::engine::Simd;
use ninefold_core::grid::Grid;
use ninefold_corpus::ops::Needs;
use ninefold_corpus::read::{Fault, Notation, PuzzleRows, ReadOptions, Source, Store};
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
                let notation = arrays.puzzles.get().notation(&self.reading);
                let notation = notation.map_err(|why| usage(format!("{}: {why}", arrays.name)))?;
                Ok(Source::Rows(Arc::new(ArrayRows { arrays, notation })))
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

/// Columns of one length: `Arrays` of `python/ninefold/_request.py`.
#[derive(FromPyObject)]
struct Arrays {
    name: String,
    puzzles: Py<Array>,
    /// The other columns. One called `solution` holds the stated solutions, or the answers to score.
    fields: Vec<(String, Py<Array>)>,
}

/// Such columns, with how their grids are written.
struct ArrayRows {
    arrays: Arrays,
    notation: Notation,
}

impl ArrayRows {
    fn solutions(&self) -> Option<&Array> {
        Some(self.arrays.fields[self.solution_field()?].1.get())
    }
}

impl PuzzleRows for ArrayRows {
    fn name(&self) -> &str {
        &self.arrays.name
    }

    fn len(&self) -> usize {
        self.arrays.puzzles.get().__len__()
    }

    fn size(&self) -> usize {
        self.notation.size()
    }

    fn append(&self, rows: Range<usize>, store: &mut Store) {
        let puzzles = self.arrays.puzzles.get();
        if self.notation != Notation::CLASSIC {
            return puzzles.append_others(rows, self.notation, store);
        }
        Simd::detect().enable(
            #[inline(always)]
            || puzzles.append(rows, store),
        );
    }

    fn field_names(&self) -> Vec<String> {
        self.arrays.fields.iter().map(|(name, _)| name.clone()).collect()
    }

    fn solution_field(&self) -> Option<usize> {
        self.arrays.fields.iter().position(|(name, _)| name == "solution")
    }

    fn field(&self, row: usize, field: usize) -> Cow<'_, str> {
        self.arrays.fields[field].1.get().text(row)
    }

    fn solution(&self, row: usize) -> Option<std::result::Result<Grid, Fault>> {
        self.solutions()?.grid(row)
    }

    fn solution_cells(&self, row: usize) -> Option<std::result::Result<Vec<u8>, Fault>> {
        match self.notation {
            Notation::CLASSIC => Some(self.solution(row)?.map(|grid| grid.values().to_vec())),
            other => self.solutions()?.other(row, other),
        }
    }
}
