//! The records of one chunk.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::fault::Fault;
use super::field::{Reading, Value};
use super::json::Nesting;
use super::part::Part;
use super::plain::Cells;
use super::text::{Stop, View};
use crate::grid::{Grid, Marks};

/// Bytes that several chunks share: a buffer, or a mapped stretch of a file.
pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Whole records of one part, not yet parsed.
pub(crate) struct Piece {
    pub(crate) part: Arc<Part>,
    pub(crate) bytes: Bytes,
    /// The bytes that were in view when it was cut. Steps look ahead, so they may run past its end.
    pub(crate) seen: Range<usize>,
    /// Whether the part ends where `seen` does.
    pub(crate) complete: bool,
    pub(crate) length: usize,
    pub(crate) first_line: u64,
    pub(crate) nesting: Nesting,
    /// A record that cutting found malformed, and that has no bytes here.
    pub(crate) fault: Option<Fault>,
}

impl Piece {
    fn view(&self) -> View<'_> {
        View { bytes: &(*self.bytes).as_ref()[self.seen.clone()], complete: self.complete }
    }
}

/// Where a step puts what it reads. Positions are in its view, and never go back.
pub(super) trait Sink {
    /// Whether it is worth reading records, rather than only finding their ends.
    fn wants_records(&self) -> bool;
    /// A record whose first line starts at, or holds, `position`.
    fn record(&mut self, reading: Reading, position: usize, raw: Range<usize>);
    /// A puzzle that takes exactly one line.
    fn plain_line(&mut self, cells: Cells, raw: Range<usize>);
    /// A line passed over as a title or note.
    fn note(&mut self, position: usize);
}

/// The sink for finding boundaries.
pub(super) struct Discard;

impl Sink for Discard {
    fn wants_records(&self) -> bool {
        false
    }
    fn record(&mut self, _: Reading, _: usize, _: Range<usize>) {}
    fn plain_line(&mut self, _: Cells, _: Range<usize>) {}
    fn note(&mut self, _: usize) {}
}

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Puzzle<'a> {
    Grid(&'a Grid),
    Marks(&'a Marks),
    Malformed(&'a Fault),
}

#[derive(Clone, Copy)]
enum Kind {
    Grid,
    Marks,
    Malformed,
}

/// A chunk is a few MiB at most, so positions in it fit 32 bits.
struct Entry {
    line: u64,
    raw: Range<u32>,
    slot: u32,
    kind: Kind,
}

#[derive(Default)]
struct Store {
    entries: Vec<Entry>,
    grids: Vec<Grid>,
    marks: Vec<Marks>,
    faults: Vec<Fault>,
}

impl Store {
    #[inline(always)]
    fn enter(&mut self, kind: Kind, slot: usize, line: u64, raw: Range<usize>) {
        self.entries.push(Entry { line, raw: raw.start as u32..raw.end as u32, slot: slot as u32, kind });
    }

    fn push(&mut self, reading: Reading, line: u64, raw: Range<usize>) {
        fn append<T>(items: &mut Vec<T>, item: T) -> usize {
            items.push(item);
            items.len() - 1
        }
        let (kind, slot) = match reading {
            Ok(Value::Grid(grid)) => (Kind::Grid, append(&mut self.grids, grid)),
            Ok(Value::Marks(marks)) => (Kind::Marks, append(&mut self.marks, marks)),
            Err(fault) => (Kind::Malformed, append(&mut self.faults, fault)),
        };
        self.enter(kind, slot, line, raw);
    }
}

/// Fills a store, numbering lines as it goes.
struct Filler<'a> {
    store: &'a mut Store,
    part: &'a Part,
    bytes: &'a [u8],
    /// The number of the line at `counted`.
    line: u64,
    counted: usize,
    notes: u64,
    first_note: u64,
}

impl Filler<'_> {
    #[inline(always)]
    fn line_at(&mut self, position: usize) -> u64 {
        if position != self.counted {
            self.line += self.part.format.count_lines(&self.bytes[self.counted..position]);
            self.counted = position;
        }
        self.line
    }
}

impl Sink for Filler<'_> {
    fn wants_records(&self) -> bool {
        true
    }

    fn record(&mut self, reading: Reading, position: usize, raw: Range<usize>) {
        let line = self.line_at(position);
        self.store.push(reading, line, raw);
    }

    #[inline(always)]
    fn plain_line(&mut self, cells: Cells, raw: Range<usize>) {
        let line = self.line_at(raw.start);
        (self.line, self.counted) = (line + 1, raw.end);
        self.store.enter(Kind::Grid, self.store.grids.len(), line, raw);
        self.store.grids.push(cells.grid());
    }

    fn note(&mut self, position: usize) {
        self.first_note = self.first_note.min(self.line_at(position));
        self.notes += 1;
    }
}

/// The records of one chunk, in input order. Keep one per worker: parsing reuses its buffers.
#[derive(Default)]
pub(crate) struct Records {
    piece: Option<Piece>,
    store: Store,
}

impl Records {
    /// Replaces the records with those of `piece`. Fails if its bytes have changed since it was cut.
    pub(crate) fn parse(&mut self, piece: Piece) -> Result<(), Stop> {
        let Store { entries, grids, marks, faults } = &mut self.store;
        entries.clear();
        grids.clear();
        marks.clear();
        faults.clear();
        let piece = &*self.piece.insert(piece);
        if let Some(fault) = &piece.fault {
            self.store.push(Err(fault.clone()), piece.first_line, 0..0);
        }
        let (view, part, store, line) = (piece.view(), &*piece.part, &mut self.store, piece.first_line);
        let mut filler =
            Filler { store, part, bytes: view.bytes, line, counted: 0, notes: 0, first_note: u64::MAX };
        part.format.read(view, piece.length, piece.nesting, &mut filler)?;
        part.tally(filler.store.entries.len() as u64, filler.notes, filler.first_note);
        Ok(())
    }

    fn piece(&self) -> &Piece {
        self.piece.as_ref().expect("a chunk was parsed")
    }

    /// The file or archive member that the records came from.
    ///
    /// # Panics
    /// If no chunk has been parsed yet.
    pub(crate) fn part(&self) -> &Arc<Part> {
        &self.piece().part
    }

    pub(crate) fn len(&self) -> usize {
        self.store.entries.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.store.entries.is_empty()
    }

    /// The ordinary puzzles, in order, ready for `Solver::solve_batch`.
    pub(crate) fn grids(&self) -> &[Grid] {
        &self.store.grids
    }

    /// The pencil-mark puzzles, in order, ready for `Solver::solve_marks_batch`.
    pub(crate) fn marks(&self) -> &[Marks] {
        &self.store.marks
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.store.entries.iter().map(|entry| Record { records: self, entry })
    }
}

/// One record of a chunk.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    entry: &'a Entry,
}

impl<'a> Record<'a> {
    /// The record's first line in its file, from 1. For Parquet, its row.
    #[inline]
    pub(crate) fn line(self) -> u64 {
        self.entry.line
    }

    #[inline]
    pub(crate) fn puzzle(self) -> Puzzle<'a> {
        let store = &self.records.store;
        match self.entry.kind {
            Kind::Grid => Puzzle::Grid(&store.grids[self.slot()]),
            Kind::Marks => Puzzle::Marks(&store.marks[self.slot()]),
            Kind::Malformed => Puzzle::Malformed(&store.faults[self.slot()]),
        }
    }

    /// The puzzle's position in [`Records::grids`] or [`Records::marks`], and so that of its outcome.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        self.entry.slot as usize
    }

    /// The record as it stands in the input, for a [`Copier`](super::Copier). Empty if it is over the limit.
    pub(crate) fn raw(self) -> &'a [u8] {
        &self.records.piece().view().bytes[self.entry.raw.start as usize..self.entry.raw.end as usize]
    }

    /// The solution that the record states, if it does. It may have blanks or break the rules.
    pub(crate) fn solution(self) -> Option<Result<Grid, Fault>> {
        self.records.part().format.solution(self.raw())
    }

    /// The other fields, unquoted: one for each of [`Part::field_names`].
    pub(crate) fn fields(self) -> Vec<Cow<'a, str>> {
        self.records.part().format.fields(self.raw())
    }
}
