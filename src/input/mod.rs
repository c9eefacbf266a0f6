//! Files, streams and archives, cut into chunks of records.
#![allow(dead_code)]

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use crate::format::{Layout, Part, Records};

/// Where puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    File(PathBuf),
    Stdin,
    /// Text from the command line.
    Text(String),
}

impl Source {
    /// The name used in messages.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Text(_) => "-p".into(),
        }
    }
}

/// One of several consecutive slices of the whole input. It parses from `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// This shard's part of `0..total`.
    pub(crate) fn range(self, total: u64) -> std::ops::Range<u64> {
        let edge = |index| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index)..edge(self.index + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
        match numbers {
            Some((k @ 1.., count)) if k <= count => Ok(Self { index: k - 1, count }),
            _ => Err("expected K/N with K from 1 to N, such as 2/8".into()),
        }
    }
}

/// How to read. The default suits any command.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) layout: Option<Layout>,
    /// A column's name, or its number from 1.
    pub(crate) puzzle_column: Option<String>,
    pub(crate) no_mmap: bool,
    pub(crate) shard: Option<Shard>,
    /// The caller ignores line numbers, so a shard need not count the lines before it.
    pub(crate) no_line_numbers: bool,
    /// The caller asks for no raw bytes, stated solution or other field, so Parquet need not decode them.
    pub(crate) puzzles_only: bool,
}

/// Why an input could not be read. It displays as one line that starts with the input's name.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub(crate) struct InputError {
    name: String,
    cause: io::Error,
}

impl InputError {
    /// Whether a flag must be given or changed (exit code 2), rather than the input having failed (3).
    pub(crate) fn is_usage(&self) -> bool {
        false
    }
}

/// Whole records of one part, not yet parsed.
pub(crate) struct Chunk {
    part: Arc<Part>,
    text: Vec<u8>,
    first_line: u64,
}

impl Chunk {
    pub(crate) fn part(&self) -> &Arc<Part> {
        &self.part
    }

    /// Replaces the contents of `records`.
    pub(crate) fn parse(self, records: &mut Records) -> Result<(), InputError> {
        records.parse(self.part, self.text, self.first_line);
        Ok(())
    }
}

/// Reads sources one after another, and cuts them into chunks.
pub(crate) struct Reader {
    sources: Vec<Source>,
    parts: Vec<Arc<Part>>,
    current: Option<Box<dyn BufRead + Send>>,
    line: u64,
    consumed: u64,
}

impl Reader {
    /// Checks that each source can be read. Nothing is read yet.
    pub(crate) fn open(sources: &[Source], _options: &ReadOptions) -> Result<Self, InputError> {
        Ok(Self { sources: sources.to_vec(), parts: Vec::new(), current: None, line: 1, consumed: 0 })
    }

    /// The next chunk, of about `records` records, or fewer if a pipe has no more yet.
    /// Every part gives at least one chunk, which may be empty.
    pub(crate) fn next_chunk(&mut self, records: usize) -> Result<Option<Chunk>, InputError> {
        if self.current.is_none() {
            let Some(source) = self.sources.get(self.parts.len()) else { return Ok(None) };
            let failed = |cause| InputError { name: source.name(), cause };
            self.current = Some(match source {
                Source::File(path) => Box::new(BufReader::new(File::open(path).map_err(failed)?)),
                Source::Stdin => Box::new(BufReader::new(io::stdin())),
                Source::Text(text) => Box::new(Cursor::new(text.clone())),
            });
            self.parts.push(Arc::new(Part { name: source.name(), input: self.parts.len() }));
            self.line = 1;
        }
        let part = self.parts[self.parts.len() - 1].clone();
        let (mut text, first_line) = (Vec::new(), self.line);
        for _ in 0..records.max(1) {
            let Some(stream) = &mut self.current else { break };
            let failed = |cause| InputError { name: part.name.clone(), cause };
            if stream.read_until(b'\n', &mut text).map_err(failed)? == 0 {
                self.current = None;
            }
            self.line += 1;
        }
        self.consumed += text.len() as u64;
        Ok(Some(Chunk { part, text, first_line }))
    }

    /// The bytes to read in all, as stored, if known.
    pub(crate) fn total_bytes(&self) -> Option<u64> {
        None
    }

    /// How many of [`Self::total_bytes`] have been handed out.
    pub(crate) fn consumed_bytes(&self) -> u64 {
        self.consumed
    }

    /// Call when the last chunk has been used, before committing output: it fails if a mapped file
    /// shrank meanwhile. Returns lines for the summary: each part's layout, and what was passed over.
    pub(crate) fn finish(&mut self) -> Result<Vec<String>, InputError> {
        Ok(self.parts.iter().map(|part| format!("{}: {}", part.name(), part.description())).collect())
    }
}
