//! The puzzles of one chunk, sorted by kind so that each kind can be solved as one batch.

use std::ops::Range;

use crate::geometry::to_text;
use crate::grid::{Grid, Marks};
use crate::read::layout::{Fault, Reading, Value};

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Puzzle<'a> {
    Grid(&'a Grid),
    Marks(&'a Marks),
    /// The cells of a puzzle of another size, or of a 9×9 one with other rules.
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

/// A chunk is a few MiB at most, so positions in it fit 32 bits.
pub(super) struct Entry {
    /// How many lines or rows of the chunk come before it.
    pub(super) line: u32,
    pub(super) raw: Range<u32>,
    pub(super) slot: u32,
    shelf: Shelf,
}

/// The puzzles of one chunk, in input order.
#[derive(Default)]
pub(crate) struct Store {
    pub(super) entries: Vec<Entry>,
    pub(super) grids: Vec<Grid>,
    pub(super) marks: Vec<Marks>,
    /// End to end, each of `other_cells` cells.
    pub(super) others: Vec<u8>,
    pub(super) other_count: usize,
    other_cells: usize,
    pub(super) faults: Vec<Fault>,
}

impl Store {
    /// Appends the next row of an array: a grid, pencil marks, or why it is neither.
    pub(crate) fn push(&mut self, reading: Reading) {
        self.push_at(reading, self.entries.len() as u32, 0..0);
    }

    /// As [`Self::push`], and quicker for an ordinary puzzle.
    #[inline(always)]
    pub(crate) fn push_grid(&mut self, grid: Grid) {
        self.push_grid_at(grid, self.entries.len() as u32, 0..0);
    }

    #[inline(always)]
    pub(super) fn push_grid_at(&mut self, grid: Grid, line: u32, raw: Range<usize>) {
        self.enter(Shelf::Grids, self.grids.len(), line, raw);
        self.grids.push(grid);
    }

    /// As [`Self::push`], for a puzzle of another size. All those of a chunk have the same.
    #[inline(always)]
    pub(crate) fn push_other(&mut self, cells: &[u8]) {
        self.push_other_at(cells, self.entries.len() as u32, 0..0);
    }

    #[inline(always)]
    pub(super) fn push_other_at(&mut self, cells: &[u8], line: u32, raw: Range<usize>) {
        self.enter(Shelf::Others, self.other_count, line, raw);
        self.others.extend_from_slice(cells);
        (self.other_count, self.other_cells) = (self.other_count + 1, cells.len());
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
                Ok(cells) => store.push_other_at(cells, line, raw),
                Err(fault) => store.push_at(Err(fault), line, raw),
            }
        }
        store
    }

    pub(super) fn push_at(&mut self, reading: Reading, line: u32, raw: Range<usize>) {
        fn append<T>(items: &mut Vec<T>, item: T) -> usize {
            items.push(item);
            items.len() - 1
        }
        let (shelf, slot) = match reading {
            Ok(Value::Grid(grid)) => (Shelf::Grids, append(&mut self.grids, grid)),
            Ok(Value::Marks(marks)) => (Shelf::Marks, append(&mut self.marks, marks)),
            Err(fault) => (Shelf::Faults, append(&mut self.faults, fault)),
        };
        self.enter(shelf, slot, line, raw);
    }

    #[inline(always)]
    fn enter(&mut self, shelf: Shelf, slot: usize, line: u32, raw: Range<usize>) {
        self.entries.push(Entry { line, raw: raw.start as u32..raw.end as u32, slot: slot as u32, shelf });
    }

    #[inline]
    pub(super) fn puzzle(&self, entry: &Entry) -> Puzzle<'_> {
        let slot = entry.slot as usize;
        match entry.shelf {
            Shelf::Grids => Puzzle::Grid(&self.grids[slot]),
            Shelf::Marks => Puzzle::Marks(&self.marks[slot]),
            Shelf::Others => Puzzle::Other(&self.others[slot * self.other_cells..][..self.other_cells]),
            Shelf::Faults => Puzzle::Malformed(&self.faults[slot]),
        }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.grids.clear();
        self.marks.clear();
        self.others.clear();
        self.other_count = 0;
        self.faults.clear();
    }
}
