//! Telling a damaged final answer from the checks and remarks that follow a whole one.

use std::ops::Range;

use super::token::{is_blank, is_counting};
use ninefold_core::geometry::Geometry;

struct CellLine {
    cells: Range<usize>,
    /// The number of its segment.
    segment: usize,
    /// Lines with no line of prose between them share this number.
    block: usize,
}

/// The stretches of cells that are about as long as a row, or longer.
pub(super) struct CellLines {
    size: usize,
    cells: Vec<u8>,
    lines: Vec<CellLine>,
    block: usize,
    /// Whether the current line of the text has had one.
    is_in_block: bool,
}

impl CellLines {
    pub(super) fn new(size: usize) -> Self {
        Self { size, cells: Vec::new(), lines: Vec::new(), block: 0, is_in_block: false }
    }

    #[inline]
    pub(super) fn push(&mut self, line: impl Iterator<Item = u8>, length: usize, segment: usize) {
        if length < self.size - self.size / 4 {
            return;
        }
        let is_long = |length: usize| length >= 2 * self.size;
        self.block +=
            usize::from(self.lines.last().is_some_and(|last| is_long(last.cells.len()) != is_long(length)));
        let start = self.cells.len();
        self.cells.extend(line);
        self.lines.push(CellLine { cells: start..self.cells.len(), segment, block: self.block });
        self.is_in_block = true;
    }

    pub(super) fn end_line(&mut self, has_prose: bool) {
        let is_in_block = std::mem::take(&mut self.is_in_block);
        self.block += usize::from(has_prose && !is_in_block);
    }

    /// The length of the last attempt at a grid after segment `end`, where the last whole `grid` ended.
    pub(super) fn damaged_grid_after(
        &self,
        end: usize,
        grid: &[u8],
        puzzle: &[u8],
        geometry: &Geometry,
    ) -> Option<usize> {
        let later = &self.lines[self.lines.partition_point(|line| line.segment <= end)..];
        later.chunk_by(|a, b| a.block == b.block).rev().find_map(|block| {
            let lines = block.iter().map(|line| &self.cells[line.cells.clone()]);
            let lines: Vec<&[u8]> =
                lines.skip_while(|line| line.len() == self.size && is_counting(line)).collect();
            let is_damaged = self.is_attempt(&lines, puzzle) && !self.only_repeats(&lines, grid, geometry);
            is_damaged.then(|| lines.iter().map(|line| line.len()).sum())
        })
    }

    /// Whether the lines are meant as a grid: a third of one that has most givens in place, or nearly one on a line.
    fn is_attempt(&self, lines: &[&[u8]], puzzle: &[u8]) -> bool {
        let digits = lines.iter().copied().flatten().filter(|&&cell| !is_blank(cell)).count();
        if digits < (puzzle.len() / 3).max(3 * self.size - 1) {
            return false;
        }
        if matches!(lines, [line] if line.len().abs_diff(puzzle.len()) < self.size / 2) {
            return true;
        }
        let (mut rest, mut givens, mut kept) = (puzzle, 0, 0);
        for line in lines {
            let length = if line.len() < 2 * self.size { self.size } else { line.len() };
            let (part, after) = rest.split_at(length.min(rest.len()));
            let is_kept = |&(&given, &cell): &(&u8, &u8)| given != 0 && given == cell;
            // A cell that is missing or extra shifts those on one side of it.
            let from_left = part.iter().zip(*line).filter(is_kept).count();
            kept += from_left.max(part.iter().rev().zip(line.iter().rev()).filter(is_kept).count());
            givens += part.iter().filter(|&&given| given != 0).count();
            rest = after;
        }
        kept >= 3 && 3 * kept >= 2 * givens
    }

    /// Whether the lines only list units of `grid` again, as a check does. The last row may be cut off.
    fn only_repeats(&self, lines: &[&[u8]], grid: &[u8], geometry: &Geometry) -> bool {
        let is_unit = |listed: &[u8]| {
            let agrees = |(&cell, &value): (&u16, &u8)| is_blank(value) || grid[usize::from(cell)] == value;
            is_counting(listed) || geometry.units().any(|unit| unit.iter().zip(listed).all(agrees))
        };
        lines.iter().enumerate().all(|(index, line)| {
            let is_cut_off = index + 1 == lines.len() && line.len() < self.size;
            (is_cut_off || line.len().is_multiple_of(self.size)) && line.chunks(self.size).all(is_unit)
        })
    }
}
