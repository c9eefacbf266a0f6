//! The records of one chunk, and one record among them.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;

use super::attempts::{answers, saved_value};
use super::error::{Failure, InputError};
use super::fault::Fault;
use super::json::encode;
use super::part::Part;
use super::printable::decode;
use super::roles::{Field, OtherGrid};
use super::rows::{KeptAs, PuzzleRows};
use super::store::{Beside, Details, Entry, RecordStore};
use super::text::{Findings, Piece, Stop};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver, BatchSlot, PuzzleBatch};
use ninefold_core::engine::Outcome;
use ninefold_core::geometry::{Answer, to_text};

/// What a record's other values are taken from, when they are asked for.
enum Backing {
    Text(Piece),
    /// An array, and its row that is the chunk's first.
    Rows(Arc<dyn PuzzleRows>, usize),
}

/// The records of one chunk, in input order. Keep one per worker: parsing reuses its buffers.
#[derive(Default)]
pub struct Records {
    origin: Option<(Arc<Part>, Backing)>,
    first_line: u64,
    store: RecordStore,

    /// For the worker to read a file into.
    pub(crate) buffers: Vec<Arc<Vec<u8>>>,
}

impl Records {
    /// Drops the records, and lets go of the bytes that they were read from.
    pub(super) fn clear(&mut self, part: &Part) {
        self.store.reset(&part.roles().geometry);
        self.origin = None;
    }

    /// Replaces the records with those of a piece of text. They count for nothing until [`Self::accept`].
    pub(super) fn read_text(&mut self, part: &Arc<Part>, piece: Piece) -> Result<Findings, Stop> {
        self.clear(part);
        let findings = piece.read(&mut self.store);
        self.origin = Some((part.clone(), Backing::Text(piece)));
        findings
    }

    /// Numbers the records from `first_line`, and tells their part what was found.
    pub(super) fn accept(&mut self, findings: Findings, first_line: u64) {
        self.first_line = first_line;
        self.part().tally(self.len() as u64, findings, first_line);
    }

    /// Replaces the records with some rows of an array.
    pub(super) fn read_rows(
        &mut self,
        part: &Arc<Part>,
        array: Arc<dyn PuzzleRows>,
        rows: Range<usize>,
        first_line: u64,
    ) {
        self.clear(part);
        array.append(rows.clone(), part.roles(), &mut self.store);
        assert_eq!(self.len(), rows.len(), "an array gives one puzzle for each row");
        (self.origin, self.first_line) = (Some((part.clone(), Backing::Rows(array, rows.start))), first_line);
    }

    /// Fails if a record's other fields could not be written as Unicode.
    pub(crate) fn require_unicode(&self) -> Result<(), InputError> {
        let Backing::Text(piece) = &self.origin().1 else { return Ok(()) };
        let is_foreign = |text: &[u8]| str::from_utf8(text).is_err();
        let header = self.part().plan().frame.as_ref().map_or(&[][..], |[header, _]| header);
        let place = match self.iter().find(|record| is_foreign(record.raw())) {
            Some(record) => format!("line {}", record.line()),
            None if is_foreign(header)
                && piece.plan.roles.names.iter().any(|name| name.contains('\u{fffd}')) =>
            {
                "the header".into()
            }
            None => return Ok(()),
        };
        let cause = format!("{place} is not UTF-8; name the file's encoding, as in --encoding windows-1252");
        Err(Failure::Unreadable(cause).of(self.part().name()))
    }

    fn origin(&self) -> &(Arc<Part>, Backing) {
        self.origin.as_ref().expect("a chunk was parsed")
    }

    /// The file or archive member that the records came from.
    ///
    /// # Panics
    /// If no chunk has been parsed yet.
    pub fn part(&self) -> &Arc<Part> {
        &self.origin().0
    }

    pub fn len(&self) -> usize {
        self.store.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.store.entries.is_empty()
    }

    /// How many of the records are malformed.
    pub fn malformed(&self) -> usize {
        self.store.faults.len()
    }

    /// The puzzles, ready to be solved together.
    pub fn batch(&self) -> &PuzzleBatch {
        &self.store.batch
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.store.entries.iter().map(|entry| Record { records: self, entry })
    }
}

/// One record of a chunk.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    entry: &'a Entry,
}

impl<'a> Record<'a> {
    /// The record's first line in its file, from 1. For Parquet and arrays, its row.
    #[inline]
    pub fn line(self) -> u64 {
        self.records.first_line + u64::from(self.entry.place.line)
    }

    /// The puzzle with its rules, or why the record has none.
    #[inline(always)]
    pub fn puzzle(self) -> Result<AnyPuzzle<'a>, &'a Fault> {
        Ok(self.records.store.batch.get(self.slot()?))
    }

    /// The puzzle's answer, from a solver whose last batch was this record's.
    #[inline(always)]
    pub fn answer(self, solver: &'a AnySolver) -> Result<Answer<'a>, &'a Fault> {
        Ok(solver.answer(self.slot()?))
    }

    /// The puzzle, with its [answer](Self::answer).
    #[inline(always)]
    pub fn solved(self, solver: &'a AnySolver) -> Result<(AnyPuzzle<'a>, Answer<'a>), &'a Fault> {
        Ok((self.puzzle()?, self.answer(solver)?))
    }

    /// As [`Self::answer`], in classic terms. `None` if the record is malformed, or has other rules.
    #[inline(always)]
    pub(crate) fn classic_outcome(self, solver: &'a AnySolver) -> Option<&'a Outcome> {
        solver.classic_outcome(self.entry.slot.ok()?)
    }

    #[inline(always)]
    pub(crate) fn slot(self) -> Result<BatchSlot, &'a Fault> {
        self.entry.slot.map_err(|index| &self.records.store.faults[index as usize])
    }

    /// The array that it is a row of, and which.
    fn row(self) -> Result<(&'a dyn PuzzleRows, usize), &'a Piece> {
        match &self.records.origin().1 {
            Backing::Rows(array, first) => Ok((&**array, first + self.entry.place.line as usize)),
            Backing::Text(piece) => Err(piece),
        }
    }

    /// The record as it stands in the input, for a [`Copier`](crate::read::Copier). Empty if it is over the limit.
    pub(crate) fn raw(self) -> &'a [u8] {
        let raw = &self.entry.place.raw;
        self.row().map_or_else(
            |piece| &piece.view().bytes[raw.start as usize..raw.end as usize],
            |(array, row)| array.raw(row),
        )
    }

    #[inline]
    pub fn part(self) -> &'a Part {
        self.records.part()
    }

    #[inline]
    fn details(self) -> Option<&'a Details> {
        let Beside::Details(at) = self.entry.beside else { return None };
        Some(&self.records.store.details[at as usize])
    }

    /// The cells of the solution that the record states, if it does. It may have blanks or break the rules.
    #[inline(always)]
    pub fn solution(self) -> Option<Result<Cow<'a, [u8]>, Fault>> {
        let store = &self.records.store;
        match self.entry.beside {
            Beside::Solution(at) => Some(Ok(store.solutions[at as usize..][..store.geometry.cells()].into())),
            _ => Some(self.details()?.solution.as_ref()?.as_deref().map(Cow::Borrowed).map_err(Fault::clone)),
        }
    }

    /// The solution of a classic puzzle, if the record states that and no other grid.
    #[inline(always)]
    pub(crate) fn plain_solution(self) -> Option<&'a [u8; 81]> {
        let Beside::Solution(at) = self.entry.beside else { return None };
        self.records.store.solutions[at as usize..].first_chunk()
    }

    /// With `SolutionUse::Checked`, the grids that are neither its puzzle nor its solution.
    #[inline]
    pub(crate) fn other_grids(self) -> &'a [OtherGrid] {
        self.details().map_or(&[], |details| &details.others)
    }

    /// With `SolutionUse::Answers`, the text of each of its answers. There is at least one.
    pub(crate) fn answers(self) -> Vec<String> {
        match (self.details().and_then(|details| details.answer.as_ref()), self.solution()) {
            (Some(field), _) if self.row().is_err() && !self.part().plan().is_json() => {
                answers(&saved_value(&field.text).unwrap_or_else(|| field.clone()))
            }
            (Some(field), _) => answers(field),
            (None, Some(stated)) => {
                vec![stated.map_or_else(|fault| format!("({fault})"), |cells| to_text(&cells))]
            }
            (None, None) => vec![String::new()],
        }
    }

    /// Some of [`Self::fields`], each given by its position and the form that it is wanted in. `None` is empty.
    pub(crate) fn kept_fields(self, wanted: &[Option<(usize, KeptAs)>]) -> Vec<Vec<u8>> {
        let fields = LazyCell::new(|| self.other_fields());
        let kept = |(at, form): (usize, KeptAs)| {
            let typed = self.row().ok().and_then(|(array, row)| array.kept_field(row, at, form));
            typed.unwrap_or_else(|| {
                if form == KeptAs::Json { encode(&fields[at]) } else { decode(&fields[at].text).into() }
            })
        };
        wanted.iter().map(|place| place.map(kept).unwrap_or_default()).collect()
    }

    /// The other fields, unquoted: one for each of `Part::field_names`.
    pub fn fields(self) -> Vec<String> {
        self.other_fields().iter().map(|field| decode(&field.text)).collect()
    }

    fn other_fields(self) -> Vec<Field<'a>> {
        match self.row() {
            Ok((array, row)) => {
                self.part().roles().other_columns().map(|column| array.field(row, column)).collect()
            }
            Err(piece) => piece.plan.other_fields(self.raw()),
        }
    }
}
