//! What every job is asked: which inputs, read how, on how many threads, into which columns.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::rows::Arrays;
use super::rules::{Rules, rule_choice};
use ninefold_corpus::ops::Needs;
use ninefold_corpus::read::{PuzzleRows, ReadOptions, Source, encoding_named};
use ninefold_corpus::run::{Cancel, ChunkSize, Pass, Result, Runner, thread_count, usage};

/// `Request` of `python/ninefold/_request.py`.
#[derive(FromPyObject)]
pub(crate) struct Request {
    inputs: Vec<Input>,
    threads: Option<usize>,
    pub(crate) columns: Vec<String>,
    pub(crate) keep_columns: bool,
    pub(crate) has_default_columns: bool,
    rules: Rules,
    layout: Option<String>,
    puzzle_column: Option<String>,
    solution_column: Option<String>,
    shard: Option<String>,
    offset: u64,
    encoding: Option<String>,
}

#[derive(FromPyObject)]
enum Input {
    Arrays(Arrays),
    File(PathBuf),
}

impl Request {
    /// Opens the inputs.
    pub(crate) fn open(self, needs: Needs, size: ChunkSize, cancel: &Cancel) -> Result<Pass> {
        let options = ReadOptions {
            rules: rule_choice(self.rules)?,
            encoding: self.encoding.as_deref().map(encoding_named).transpose().map_err(usage)?,
            layout: self.layout.as_deref().map(str::parse).transpose().map_err(usage)?,
            puzzle_column: self.puzzle_column,
            solution_column: self.solution_column,
            offset: self.offset.try_into().map_err(|_| usage("offset must be from 0 to 255"))?,
            shard: self.shard.as_deref().map(str::parse).transpose().map_err(usage)?,
            ..ReadOptions::default()
        };
        // A small batch on a large machine would spend its time starting threads.
        let chunks = |input: &Input| match input {
            Input::Arrays(arrays) if size.pieces_of_record.is_none() => {
                arrays.len().div_ceil(size.for_puzzles_of(arrays.rough_size()).min)
            }
            _ => usize::MAX,
        };
        let most_chunks = self.inputs.iter().map(chunks).fold(0, usize::saturating_add);
        let source = |input| match input {
            Input::Arrays(arrays) => Source::Rows(Arc::new(arrays)),
            Input::File(path) => Source::File(path),
        };
        let sources = self.inputs.into_iter().map(source).collect();
        let runner = Runner::new(thread_count(self.threads).min(most_chunks.max(1)), cancel);
        Pass::open(sources, needs.applied_to(options), size, runner)
    }
}
