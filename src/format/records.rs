//! The records of one chunk.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Part;
use crate::grid::{Grid, Marks};

/// Why a text is not a puzzle. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    cause: String,
    text: String,
}

impl Fault {
    /// The start of the text that should have been a puzzle. It is input: escape it before printing.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Puzzle<'a> {
    Grid(&'a Grid),
    Marks(&'a Marks),
    Malformed(&'a Fault),
}

struct Entry {
    line: u64,
    raw: Range<usize>,
    slot: usize,
    malformed: bool,
}

/// The records of one chunk, in input order. Keep one per worker: parsing reuses its buffers.
#[derive(Default)]
pub(crate) struct Records {
    part: Option<Arc<Part>>,
    text: Vec<u8>,
    entries: Vec<Entry>,
    grids: Vec<Grid>,
    marks: Vec<Marks>,
    faults: Vec<Fault>,
}

impl Records {
    pub(crate) fn parse(&mut self, part: Arc<Part>, text: Vec<u8>, first_line: u64) {
        self.entries.clear();
        self.grids.clear();
        self.faults.clear();
        let mut at = 0;
        for (line, bytes) in (first_line..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
            let raw = at..at + bytes.len();
            at = raw.end;
            let text = String::from_utf8_lossy(bytes.trim_ascii());
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            match text.parse() {
                Ok(grid) => {
                    self.entries.push(Entry { line, raw, slot: self.grids.len(), malformed: false });
                    self.grids.push(grid);
                }
                Err(error) => {
                    self.entries.push(Entry { line, raw, slot: self.faults.len(), malformed: true });
                    self.faults.push(Fault { cause: error.to_string(), text: text.into() });
                }
            }
        }
        (self.part, self.text) = (Some(part), text);
    }

    /// The file or archive member that the records came from.
    ///
    /// # Panics
    /// If no chunk has been parsed yet.
    pub(crate) fn part(&self) -> &Arc<Part> {
        self.part.as_ref().expect("a chunk was parsed")
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The ordinary puzzles, in order, ready for `Solver::solve_batch`.
    pub(crate) fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// The pencil-mark puzzles, in order, ready for `Solver::solve_marks_batch`.
    pub(crate) fn marks(&self) -> &[Marks] {
        &self.marks
    }

    pub(crate) fn get(&self, index: usize) -> Record<'_> {
        Record { records: self, entry: &self.entries[index] }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.entries.iter().map(|entry| Record { records: self, entry })
    }
}

/// One record of a chunk.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    entry: &'a Entry,
}

impl<'a> Record<'a> {
    /// The record's first line in its file, from 1.
    pub(crate) fn line(self) -> u64 {
        self.entry.line
    }

    pub(crate) fn puzzle(self) -> Puzzle<'a> {
        match self.entry.malformed {
            false => Puzzle::Grid(&self.records.grids[self.entry.slot]),
            true => Puzzle::Malformed(&self.records.faults[self.entry.slot]),
        }
    }

    /// The puzzle's position in [`Records::grids`] or [`Records::marks`], and so that of its outcome.
    pub(crate) fn slot(self) -> usize {
        self.entry.slot
    }

    /// The record as it stands in the input, for a [`Copier`](super::Copier).
    pub(crate) fn raw(self) -> &'a [u8] {
        &self.records.text[self.entry.raw.clone()]
    }

    /// The solution that the record states, if it does. It may have blanks or break the rules.
    pub(crate) fn solution(self) -> Option<Result<Grid, Fault>> {
        None
    }

    /// The other fields, unquoted: one for each of [`Part::field_names`].
    pub(crate) fn fields(self) -> Vec<Cow<'a, str>> {
        Vec::new()
    }
}
