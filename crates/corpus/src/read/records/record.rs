//! The records of one chunk, and one record among them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::part::Part;
use super::rows::{KeptAs, PuzzleRows};
use super::rules::{PartRules, own_geometry};
use super::store::{Beside, Details, Entry, RecordStore};
use super::text::{Findings, Piece};
use crate::read::layout::{Fault, Stop, Value, decode};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver, BatchSlot, PuzzleBatch};
use ninefold_core::engine::Outcome;
use ninefold_core::geometry::{Answer, to_text};
use ninefold_core::grid::Grid;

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
    pub fn clear(&mut self) {
        self.store.clear();
        self.origin = None;
    }

    /// Replaces the records with those of a piece of text. They count for nothing until [`Self::accept`].
    pub(crate) fn read_text(&mut self, part: &Arc<Part>, piece: Piece) -> Result<Findings, Stop> {
        self.clear();
        let findings = piece.read(&mut self.store);
        self.origin = Some((part.clone(), Backing::Text(piece)));
        findings
    }

    /// Numbers the records from `first_line`, and tells their part what was found.
    pub(crate) fn accept(&mut self, findings: Findings, first_line: u64) {
        self.first_line = first_line;
        self.part().tally(self.len() as u64, findings, first_line);
        self.part().note_columns(&self.store.late_columns);
    }

    /// Replaces the records with some rows of an array.
    pub(crate) fn read_rows(
        &mut self,
        part: &Arc<Part>,
        array: Arc<dyn PuzzleRows>,
        rows: Range<usize>,
        first_line: u64,
    ) {
        self.store.clear();
        array.append(rows.clone(), &mut self.store);
        assert_eq!(self.len(), rows.len(), "an array gives one puzzle for each row");
        part.note_columns(&self.store.late_columns);
        (self.origin, self.first_line) = (Some((part.clone(), Backing::Rows(array, rows.start))), first_line);
    }

    /// Holds the records to their part's rules. Until then, each 9×9 puzzle passes for a classic one, and
    /// any other for a Latin square.
    pub fn apply_rules(&mut self, rules: &PartRules) {
        match rules {
            PartRules::Shared(geometry) if geometry.is_classic() || geometry.size() != 9 => {
                self.store.batch.set_other_rules(geometry);
            }
            _ => self.store_anew(rules),
        }
    }

    /// Stores each puzzle with its rules, which are not the classic ones. That may show it to be malformed.
    fn store_anew(&mut self, rules: &PartRules) {
        let (mut batch, mut last_jigsaw) = (PuzzleBatch::default(), None);
        for index in 0..self.len() {
            let record = Record { records: self, entry: &self.store.entries[index] };
            let cells = match record.puzzle() {
                Ok(AnyPuzzle::Cells(_, cells)) => Ok(cells),
                Ok(AnyPuzzle::Marks(marks)) => {
                    Err(Fault::new("pencil marks are only for classic rules", &marks.to_ascii()))
                }
                Err(_) => continue,
            };
            let slot = cells.and_then(|cells| {
                let geometry = match rules {
                    PartRules::Shared(geometry) => geometry,
                    PartRules::OwnRegions { size, column, variants } => {
                        let regions = record.regions(column);
                        last_jigsaw.take_if(|(known, _)| *known != regions);
                        let read = || (regions.to_string(), own_geometry(&regions, *size, variants));
                        let (_, jigsaw) = &*last_jigsaw.get_or_insert_with(read);
                        jigsaw
                            .as_ref()
                            .map_err(|why| Fault::new(why.to_string(), to_text(cells).as_bytes()))?
                    }
                };
                Ok(batch.push(AnyPuzzle::Cells(geometry, cells)))
            });
            self.store.entries[index].slot = slot.map_err(|fault| self.store.push_fault(fault));
        }
        self.store.batch = batch;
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
        self.records.first_line + u64::from(self.entry.line)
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

    /// The puzzle and its outcome, if it is a classic grid.
    #[inline(always)]
    pub(crate) fn solved_grid(self, solver: &'a AnySolver) -> Option<(&'a Grid, &'a Outcome)> {
        let Ok(slot @ BatchSlot::Grid(index)) = self.entry.slot else { return None };
        Some((&self.records.store.batch.grids()[index as usize], solver.classic_outcome(slot)?))
    }

    /// As [`Self::answer`], in classic terms. `None` if the record is malformed, or has other rules.
    #[inline(always)]
    pub(crate) fn classic_outcome(self, solver: &'a AnySolver) -> Option<&'a Outcome> {
        solver.classic_outcome(self.entry.slot.ok()?)
    }

    #[inline(always)]
    fn slot(self) -> Result<BatchSlot, &'a Fault> {
        self.entry.slot.map_err(|index| &self.records.store.faults[index as usize])
    }

    /// The record as it stands in the input, for a [`Copier`](crate::read::Copier). Empty if it is over the limit.
    pub(crate) fn raw(self) -> &'a [u8] {
        match &self.records.origin().1 {
            Backing::Text(piece) => {
                &piece.view().bytes[self.entry.raw.start as usize..self.entry.raw.end as usize]
            }
            Backing::Rows(array, first) => array.raw(first + self.entry.line as usize),
        }
    }

    #[inline]
    pub fn part(self) -> &'a Part {
        self.records.part()
    }

    fn details(self) -> Option<&'a Details> {
        matches!(self.entry.beside, Beside::Details)
            .then(|| &self.records.store.details[self.entry.beside_slot as usize])
    }

    /// The cells of the solution that the record states, if it does. It may have blanks or break the rules.
    #[inline(always)]
    pub fn solution(self) -> Option<Result<Cow<'a, [u8]>, Fault>> {
        let (store, at) = (&self.records.store, self.entry.beside_slot as usize);
        match self.entry.beside {
            Beside::Solutions => Some(Ok(store.solutions[at].values().into())),
            Beside::OtherSolutions => Some(Ok(store.other_solutions[at..at + store.cells].into())),
            _ => Some(self.unusual_solution()?.map(Cow::Owned)),
        }
    }

    fn unusual_solution(self) -> Option<Result<Vec<u8>, Fault>> {
        if let (Beside::Nothing, Backing::Rows(array, first)) = (self.entry.beside, &self.records.origin().1)
        {
            return array.solution_cells(first + self.entry.line as usize);
        }
        Some(match self.details()?.solution.clone()? {
            Ok(Value::Other(cells)) if self.part().size() != 9 => Ok(cells),
            reading => reading.and_then(Value::into_grid).map(|grid| grid.values().to_vec()),
        })
    }

    /// With `SolutionUse::Answers`, the whole text of the answer's field.
    pub(crate) fn solution_text(self) -> Option<Cow<'a, str>> {
        let in_array = || match &self.records.origin().1 {
            Backing::Rows(array, first) => {
                Some(array.field(first + self.entry.line as usize, array.solution_field()?))
            }
            Backing::Text(_) => None,
        };
        let as_cells = || Some(to_text(&self.solution()?.ok()?).into());
        self.details()
            .and_then(|details| details.answer.as_deref())
            .map(Cow::Borrowed)
            .or_else(in_array)
            .or_else(as_cells)
    }

    /// The field that has its jigsaw regions.
    fn regions(self, column: &str) -> Cow<'a, str> {
        let in_array = || {
            let field =
                self.part().field_names().iter().position(|name| name.eq_ignore_ascii_case(column))?;
            self.fields().into_iter().nth(field)
        };
        self.details()
            .and_then(|details| details.regions.as_deref())
            .map(Cow::Borrowed)
            .or_else(in_array)
            .unwrap_or_default()
    }

    /// Some of [`Self::fields`], each given by its position and the form that it is wanted in. `None` is empty.
    pub(crate) fn kept_fields(self, wanted: &[Option<(usize, KeptAs)>]) -> Vec<Vec<u8>> {
        let is_json = wanted.iter().flatten().any(|&(_, form)| form == KeptAs::Json);
        let mut texts = match &self.records.origin().1 {
            Backing::Rows(array, first) => {
                let field = |(field, form)| array.kept_field(first + self.entry.line as usize, field, form);
                return wanted.iter().map(|place| place.map(field).unwrap_or_default()).collect();
            }
            Backing::Text(piece) if is_json => piece.format.json_values(self.raw()).unwrap_or_default(),
            Backing::Text(_) => {
                self.fields().into_iter().map(|text| text.into_owned().into_bytes()).collect()
            }
        };
        let mut field = |(field, _)| texts.get_mut(field).map(std::mem::take);
        wanted.iter().map(|place| place.and_then(&mut field).unwrap_or_default()).collect()
    }

    /// The other fields, unquoted: one for each of `Part::field_names`.
    pub fn fields(self) -> Vec<Cow<'a, str>> {
        match self.records.origin() {
            (_, Backing::Text(piece)) => {
                piece.format.fields(self.raw()).iter().map(|text| decode(text).into()).collect()
            }
            (part, Backing::Rows(array, first)) => (0..part.field_count())
                .map(|field| array.field(first + self.entry.line as usize, field))
                .collect(),
        }
    }
}
