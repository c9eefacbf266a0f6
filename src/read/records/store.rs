//! The puzzles of one chunk, sorted by kind so that each kind can be solved as one batch.

use std::ops::Range;

use crate::grid::{Grid, Marks};
use crate::read::layout::{Fault, Reading, Value};

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Puzzle<'a> {
    Grid(&'a Grid),
    Marks(&'a Marks),
    Malformed(&'a Fault),
}

/// Which list of a [`Store`] holds a record's puzzle.
#[derive(Clone, Copy)]
enum Shelf {
    Grids,
    Marks,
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
            Shelf::Faults => Puzzle::Malformed(&self.faults[slot]),
        }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.grids.clear();
        self.marks.clear();
        self.faults.clear();
    }
}
