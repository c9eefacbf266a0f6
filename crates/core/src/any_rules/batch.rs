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
    /// Among the puzzles with other rules that have this size.
    Other(u8, u32),
}

/// Puzzles of any sizes and rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PuzzleBatch {
    grids: Vec<Grid>,
    marks: Vec<Marks>,
    /// The puzzles with other rules, by their size.
    pub(super) others: Vec<OneSize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct OneSize {
    /// The puzzles, end to end, and how many they are.
    pub(super) cells: Vec<u8>,
    count: u32,
    /// Their rules, each with the first puzzle of the run that has them.
    runs: Vec<(Geometry, u32)>,
}

impl OneSize {
    /// The indices of the puzzles, in runs that share a geometry.
    pub(super) fn runs(&self) -> impl Iterator<Item = (&Geometry, Range<usize>)> {
        let ends = self.runs.iter().skip(1).map(|&(_, first)| first).chain([self.count]);
        self.runs.iter().zip(ends).map(|((geometry, first), end)| (geometry, *first as usize..end as usize))
    }
}

impl PuzzleBatch {
    /// Adds a puzzle.
    #[inline]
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
                let size = geometry.size();
                if self.others.len() <= size {
                    self.others.resize_with(size + 1, OneSize::default);
                }
                let own = &mut self.others[size];
                if own.runs.last().is_none_or(|(last, _)| last != geometry) {
                    own.runs.push((geometry.clone(), own.count));
                }
                own.cells.extend_from_slice(cells);
                own.count += 1;
                BatchSlot::Other(size as u8, own.count - 1)
            }
        }
    }

    /// As [`Self::push`], and quicker for a classic grid.
    #[inline(always)]
    pub fn push_grid(&mut self, grid: Grid) -> BatchSlot {
        self.grids.push(grid);
        BatchSlot::Grid(self.grids.len() as u32 - 1)
    }

    /// Removes the puzzles, and keeps the memory.
    pub fn clear(&mut self) {
        self.grids.clear();
        self.marks.clear();
        for own in &mut self.others {
            own.cells.clear();
            own.runs.clear();
            own.count = 0;
        }
    }

    /// The puzzle in a slot.
    #[inline(always)]
    pub fn get(&self, slot: BatchSlot) -> AnyPuzzle<'_> {
        match slot {
            BatchSlot::Grid(index) => (&self.grids[index as usize]).into(),
            BatchSlot::Marks(index) => AnyPuzzle::Marks(&self.marks[index as usize]),
            BatchSlot::Other(size, index) => {
                let OneSize { cells, runs, .. } = &self.others[usize::from(size)];
                let geometry = &runs[runs.partition_point(|&(_, first)| first <= index) - 1].0;
                AnyPuzzle::Cells(geometry, &cells[index as usize * geometry.cells()..][..geometry.cells()])
            }
        }
    }

    /// The rules of the puzzles. Some may come more than once.
    pub fn rules(&self) -> impl Iterator<Item = &Geometry> {
        let has_classic = !self.grids.is_empty() || !self.marks.is_empty();
        self.other_rules().chain(has_classic.then_some(Geometry::shared_classic()))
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
        self.others.iter().flat_map(|own| &own.runs).map(|(geometry, _)| geometry)
    }
}
