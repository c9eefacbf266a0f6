//! Many puzzles, sorted by kind so that each kind can be solved in one call.

use std::ops::Range;

use super::puzzle::AnyPuzzle;
use crate::geometry::Geometry;
use crate::grid::{Grid, Marks};

/// Where a puzzle is in its [`PuzzleBatch`], and so where its answer is in the solver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BatchSlot {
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
    /// The puzzles with other rules, end to end, and how many they are.
    others: Vec<u8>,
    other_count: u32,

    /// The rules of those, each with the first puzzle of the run that has them.
    runs: Vec<(Geometry, u32)>,
}

impl PuzzleBatch {
    /// Adds a puzzle.
    pub fn push(&mut self, puzzle: AnyPuzzle) -> BatchSlot {
        match puzzle {
            AnyPuzzle::Marks(marks) => {
                self.marks.push(*marks);
                BatchSlot::Marks(self.marks.len() as u32 - 1)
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
    pub fn push_grid(&mut self, grid: Grid) -> BatchSlot {
        self.grids.push(grid);
        BatchSlot::Grid(self.grids.len() as u32 - 1)
    }

    /// Adds a puzzle with the other rules that came last. Failing those, it passes for a Latin square until
    /// [`Self::set_other_rules`] is called.
    #[inline(always)]
    pub fn push_other(&mut self, cells: &[u8]) -> BatchSlot {
        if self.runs.is_empty() {
            self.runs.push((Geometry::boxed(1, cells.len().isqrt()), 0));
        }
        self.others.extend_from_slice(cells);
        self.other_count += 1;
        BatchSlot::Other(self.other_count - 1)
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
    #[inline(always)]
    pub fn get(&self, slot: BatchSlot) -> AnyPuzzle<'_> {
        match slot {
            BatchSlot::Grid(index) => (&self.grids[index as usize]).into(),
            BatchSlot::Marks(index) => AnyPuzzle::Marks(&self.marks[index as usize]),
            BatchSlot::Other(index) => {
                let run = self.runs.partition_point(|&(_, first)| first <= index) - 1;
                let geometry = &self.runs[run].0;
                AnyPuzzle::Cells(
                    geometry,
                    &self.others[index as usize * geometry.cells()..][..geometry.cells()],
                )
            }
        }
    }

    /// The classic grids, by [`BatchSlot::Grid`].
    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// The pencil marks, by [`BatchSlot::Marks`].
    pub fn marks(&self) -> &[Marks] {
        &self.marks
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
