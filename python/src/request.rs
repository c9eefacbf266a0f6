//! What every job is asked: which inputs, read how, on how many threads, into which columns.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::rows::{ArrayRows, Arrays};
use super::rules::{Rules, rule_choice};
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
    rules: Rules,
    layout: Option<String>,
    puzzle_column: Option<String>,
    solution_column: Option<String>,
    shard: Option<String>,
    offset: u64,
}

#[derive(FromPyObject)]
enum Input {
    Arrays(Arrays),
    File(PathBuf),
}

impl Request {
    /// Opens the inputs.
    pub(crate) fn open(self, needs: Needs, size: ChunkSize, cancel: &Cancel) -> Result<Pass> {
        let options = rule_choice(self.rules)?.applied_to(ReadOptions {
            layout: self.layout.as_deref().map(str::parse).transpose().map_err(usage)?,
            puzzle_column: self.puzzle_column,
            solution_column: self.solution_column,
            offset: self.offset.try_into().map_err(|_| usage("offset must be from 0 to 255"))?,
            shard: self.shard.as_deref().map(str::parse).transpose().map_err(usage)?,
            ..ReadOptions::default()
        })?;
        let source = |input| match input {
            Input::Arrays(arrays) => {
                Ok(Source::Rows(Arc::new(ArrayRows::new(arrays, &options).map_err(usage)?)))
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
        Pass::open(sources, needs.applied_to(options), size, runner)
    }
}
