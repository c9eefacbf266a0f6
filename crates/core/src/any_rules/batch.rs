//! Many puzzles, sorted by kind so that each kind can be solved in one call.

use std::ops::Range;

use super::puzzle::AnyPuzzle;
use crate::geometry::Geometry;
use crate::grid::{Grid, Marks};

/// Where a puzzle is in its [`PuzzleBatch`], and so where its answer is in the solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// Among the classic grids.
    Grid(u32),
    /// Among the pencil marks.
    Marks(u32),
    /// Among the puzzles with other rules.
    Other(u32),
}

/// Puzzles of one size, and of any rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PuzzleBatch {
    grids: Vec<Grid>,
    marks: Vec<Marks>,
    /// The puzzles with other rules, end to end; how many they are; and the number of cells in each.
    others: Vec<u8>,
    other_count: u32,
    cells: usize,
    /// The rules of those, each with the first puzzle of the run that has them.
    runs: Vec<(Geometry, u32)>,
}

impl PuzzleBatch {
    /// Adds a puzzle.
    pub fn push(&mut self, puzzle: AnyPuzzle) -> Slot {
        match puzzle {
            AnyPuzzle::Marks(marks) => {
                self.marks.push(*marks);
                Slot::Marks(self.marks.len() as u32 - 1)
            }
            AnyPuzzle::Cells(geometry, cells) if geometry.is_classic() => {
                self.push_grid(Grid::from_valid_cells(cells))
            }
            AnyPuzzle::Cells(geometry, cells) => {
                if self.runs.last().is_none_or(|(last, _)| last != geometry) {
                    self.runs.push((geometry.clone(), self.other_count));
                }
                self.push_other(cells)
            }
        }
    }

    /// As [`Self::push`], and quicker for a classic grid.
    #[inline(always)]
    pub fn push_grid(&mut self, grid: Grid) -> Slot {
        self.grids.push(grid);
        Slot::Grid(self.grids.len() as u32 - 1)
    }

    /// Adds a puzzle with other rules, which [`Self::set_other_rules`] must name before it is used.
    #[inline(always)]
    pub fn push_other(&mut self, cells: &[u8]) -> Slot {
        self.cells = cells.len();
        self.others.extend_from_slice(cells);
        self.other_count += 1;
        Slot::Other(self.other_count - 1)
    }

    /// Names the rules of all the puzzles that came by [`Self::push_other`].
    pub fn set_other_rules(&mut self, geometry: &Geometry) {
        self.runs.clear();
        if self.other_count > 0 {
            self.runs.push((geometry.clone(), 0));
        }
    }

    /// Removes the puzzles, and keeps the memory.
    pub fn clear(&mut self) {
        self.grids.clear();
        self.marks.clear();
        self.others.clear();
        self.other_count = 0;
        self.runs.clear();
    }

    /// The puzzle in a slot.
    #[inline]
    pub fn get(&self, slot: Slot) -> AnyPuzzle<'_> {
        match slot {
            Slot::Grid(index) => (&self.grids[index as usize]).into(),
            Slot::Marks(index) => AnyPuzzle::Marks(&self.marks[index as usize]),
            Slot::Other(index) => {
                let run = self.runs.partition_point(|&(_, first)| first <= index) - 1;
                AnyPuzzle::Cells(&self.runs[run].0, self.other(index))
            }
        }
    }

    /// The classic grids, by [`Slot::Grid`].
    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// The pencil marks, by [`Slot::Marks`].
    #[inline]
    pub fn marks(&self) -> &[Marks] {
        &self.marks
    }

    /// The cells of a [`Slot::Other`].
    #[inline]
    pub fn other(&self, index: u32) -> &[u8] {
        &self.others[index as usize * self.cells..][..self.cells]
    }

    /// The rules of the puzzles that are not classic. A geometry may come more than once.
    pub fn other_rules(&self) -> impl Iterator<Item = &Geometry> {
        self.runs.iter().map(|(geometry, _)| geometry)
    }

    /// The puzzles with other rules, end to end, and their indices in runs that share a geometry.
    pub(super) fn others(&self) -> (&[u8], impl Iterator<Item = (&Geometry, Range<usize>)>) {
        let ends = self.runs.iter().skip(1).map(|&(_, first)| first).chain([self.other_count]);
        let runs = self.runs.iter().zip(ends);
        (&self.others, runs.map(|((geometry, first), end)| (geometry, *first as usize..end as usize)))
    }
}
