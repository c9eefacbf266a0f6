//! The puzzles of one chunk, sorted by kind so that each kind can be solved as one batch.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::read::layout::{Fault, LateColumn, Parsed, Reading, Value};
use ninefold_core::geometry::to_text;
use ninefold_core::grid::{Grid, Marks};

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle<'a> {
    Grid(&'a Grid),
    Marks(&'a Marks),
    /// The cells of a grid of another size, with 0 for a blank.
    Other(&'a [u8]),
    Malformed(&'a Fault),
}

/// Which list of a [`Store`] holds a record's puzzle.
#[derive(Clone, Copy)]
enum Shelf {
    Grids,
    Marks,
    Others,
    Faults,
}

/// Which list holds what a record states beside its puzzle.
#[derive(Clone, Copy)]
pub(super) enum Beside {
    Nothing,
    Solutions,
    OtherSolutions,
    Details,
}

/// What a record states beside its puzzle, where that is more than a readable solution.
pub(super) struct Details {
    pub(super) solution: Option<Reading>,
    pub(super) answer: Option<String>,
    pub(super) regions: Option<String>,
}

/// A chunk is a few MiB at most, so positions in it fit 32 bits.
pub(super) struct Entry {
    /// How many lines or rows of the chunk come before it.
    pub(super) line: u32,
    pub(super) raw: Range<u32>,
    pub(super) slot: u32,
    shelf: Shelf,
    pub(super) beside: Beside,
    pub(super) beside_slot: u32,
}

/// The puzzles of one chunk, in input order.
#[derive(Default)]
pub struct Store {
    pub(super) entries: Vec<Entry>,
    pub(super) grids: Vec<Grid>,
    pub(super) marks: Vec<Marks>,
    /// Grids of another size, end to end, and the number of cells in each.
    pub(super) others: Vec<u8>,
    pub(super) cells: usize,
    pub(super) solutions: Vec<Grid>,
    pub(super) other_solutions: Vec<u8>,
    pub(super) details: Vec<Details>,
    pub(super) late_columns: BTreeSet<LateColumn>,
    pub(super) faults: Vec<Fault>,
}

/// Returns the item's position.
#[inline(always)]
fn append<T>(items: &mut Vec<T>, item: T) -> usize {
    items.push(item);
    items.len() - 1
}

impl Store {
    /// Appends the next row of an array: a puzzle, or why it is none.
    pub fn push(&mut self, reading: Reading) {
        self.push_parsed(reading.into());
    }

    /// As [`Self::push`], with all that the row states.
    pub(crate) fn push_parsed(&mut self, record: Parsed) {
        self.push_at(record, self.entries.len() as u32, 0..0);
    }

    /// As [`Self::push`], and quicker for an ordinary puzzle.
    #[inline(always)]
    pub fn push_grid(&mut self, grid: Grid) {
        self.push_plain(grid, None);
    }

    #[inline(always)]
    pub(crate) fn push_plain(&mut self, grid: Grid, solution: Option<Grid>) {
        self.push_plain_at(grid, solution, self.entries.len() as u32, 0..0);
    }

    #[inline(always)]
    pub(super) fn push_plain_at(&mut self, grid: Grid, solution: Option<Grid>, line: u32, raw: Range<usize>) {
        let beside = solution
            .map_or((Beside::Nothing, 0), |grid| (Beside::Solutions, append(&mut self.solutions, grid)));
        let slot = append(&mut self.grids, grid);
        self.enter((Shelf::Grids, slot), beside, line, raw);
    }

    /// As [`Self::push`], for a puzzle of another size. All those of a chunk have the same.
    #[inline(always)]
    pub fn push_other(&mut self, cells: &[u8]) {
        self.push_other_at(cells, &[], self.entries.len() as u32, 0..0);
    }

    /// A solution that is not stated is empty.
    #[inline(always)]
    pub(super) fn push_other_at(&mut self, cells: &[u8], solution: &[u8], line: u32, raw: Range<usize>) {
        let mut beside = (Beside::Nothing, 0);
        if !solution.is_empty() {
            beside = (Beside::OtherSolutions, self.other_solutions.len());
            self.other_solutions.extend_from_slice(solution);
        }
        let slot = self.append_other(cells);
        self.enter((Shelf::Others, slot), beside, line, raw);
    }

    #[inline(always)]
    fn append_other(&mut self, cells: &[u8]) -> usize {
        self.cells = cells.len();
        self.others.extend_from_slice(cells);
        self.other_count()
    }

    #[inline(always)]
    pub(super) fn other_count(&self) -> usize {
        self.entries.len() - self.faults.len() - self.grids.len() - self.marks.len()
    }

    /// Stores the puzzles anew for rules other than the classic ones, so that none is left a [`Puzzle::Grid`].
    /// `fault_of` is asked about each in turn, by its position, and may find it malformed.
    pub(super) fn under_other_rules(&self, mut fault_of: impl FnMut(usize) -> Option<String>) -> Self {
        let mut store = Self::default();
        for (index, entry) in self.entries.iter().enumerate() {
            let (line, raw) = (entry.line, entry.raw.start as usize..entry.raw.end as usize);
            let mut judge = |cells| {
                fault_of(index).map_or(Ok(cells), |cause| Err(Fault::new(cause, to_text(cells).as_bytes())))
            };
            let cells = match self.puzzle(entry) {
                Puzzle::Grid(grid) => judge(&grid.values()[..]),
                Puzzle::Other(cells) => judge(cells),
                Puzzle::Marks(marks) => {
                    Err(Fault::new("pencil marks are only for classic rules", &marks.to_ascii()))
                }
                Puzzle::Malformed(fault) => Err(fault.clone()),
            };
            match cells {
                Ok(cells) => store.push_other_at(cells, &[], line, raw),
                Err(fault) => store.push_at(Err(fault).into(), line, raw),
            }
        }
        store
    }

    /// Replaces the puzzles by those of a store of the same records, and keeps what stands beside them.
    pub(super) fn take_puzzles_of(&mut self, store: Self) {
        for (own, other) in self.entries.iter_mut().zip(store.entries) {
            (own.shelf, own.slot) = (other.shelf, other.slot);
        }
        (self.grids, self.marks, self.faults) = (store.grids, store.marks, store.faults);
        (self.others, self.cells) = (store.others, store.cells.max(self.cells));
    }

    pub(super) fn push_at(&mut self, record: Parsed, line: u32, raw: Range<usize>) {
        let Parsed { puzzle, solution, answer, regions, late_columns } = record;
        let place = match puzzle {
            Ok(Value::Grid(grid)) => (Shelf::Grids, append(&mut self.grids, grid)),
            Ok(Value::Marks(marks)) => (Shelf::Marks, append(&mut self.marks, marks)),
            Ok(Value::Other(cells)) => (Shelf::Others, self.append_other(&cells)),
            Err(fault) => (Shelf::Faults, append(&mut self.faults, fault)),
        };
        let beside = match (solution, answer, regions) {
            (None, None, None) => (Beside::Nothing, 0),
            (Some(Ok(Value::Grid(grid))), None, None) => {
                (Beside::Solutions, append(&mut self.solutions, grid))
            }
            (solution, answer, regions) => {
                (Beside::Details, append(&mut self.details, Details { solution, answer, regions }))
            }
        };
        self.late_columns.extend(late_columns);
        self.enter(place, beside, line, raw);
    }

    #[inline(always)]
    fn enter(
        &mut self,
        (shelf, slot): (Shelf, usize),
        (beside, at): (Beside, usize),
        line: u32,
        raw: Range<usize>,
    ) {
        let raw = raw.start as u32..raw.end as u32;
        self.entries.push(Entry { line, raw, slot: slot as u32, shelf, beside, beside_slot: at as u32 });
    }

    #[inline]
    pub(super) fn puzzle(&self, entry: &Entry) -> Puzzle<'_> {
        let slot = entry.slot as usize;
        match entry.shelf {
            Shelf::Grids => Puzzle::Grid(&self.grids[slot]),
            Shelf::Marks => Puzzle::Marks(&self.marks[slot]),
            Shelf::Others => Puzzle::Other(&self.others[slot * self.cells..][..self.cells]),
            Shelf::Faults => Puzzle::Malformed(&self.faults[slot]),
        }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.grids.clear();
        self.marks.clear();
        self.faults.clear();
        self.others.clear();
        self.solutions.clear();
        self.other_solutions.clear();
        self.details.clear();
        self.late_columns.clear();
    }
}
