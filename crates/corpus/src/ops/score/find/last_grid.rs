//! The last grid found so far.

use super::damaged::CellLines;
use super::token::{BLANK, is_counting};
use ninefold_core::geometry::Geometry;

/// Grids are offered a little out of order, so each comes with the number of its last segment.
pub(super) struct LastGrid<'a> {
    puzzle: &'a [u8],
    geometry: &'a Geometry,
    cells: Vec<u8>,
    end: usize,
    near_miss: Option<usize>,
    /// How many segments came before the last word that named a column or a box.
    pub(super) unit_named: usize,
}

impl<'a> LastGrid<'a> {
    pub(super) fn new(puzzle: &'a [u8], geometry: &'a Geometry) -> Self {
        Self { puzzle, geometry, cells: Vec::new(), end: 0, near_miss: None, unit_named: 0 }
    }

    pub(super) fn offer(&mut self, cells: &[u8], end: usize) {
        // A line of dots is no grid.
        if end >= self.end && cells.iter().any(|&cell| cell != BLANK) {
            self.cells.clear();
            self.cells.extend_from_slice(cells);
            self.end = end;
        }
    }

    /// Offers a grid that was written as several lines, unless those only check the last grid.
    pub(super) fn offer_lines(&mut self, cells: &[u8], end: usize, are_labelled: bool) {
        if !((are_labelled || self.unit_named >= self.end) && self.is_a_check(cells)) {
            self.offer(cells, end);
        }
    }

    /// How many of the puzzle's givens a grid has in their places.
    pub(super) fn givens_kept(&self, cells: &[u8]) -> usize {
        self.puzzle.iter().zip(cells).filter(|&(&given, &cell)| given != 0 && given == cell).count()
    }

    /// Notes a stretch of cells that is no grid, in case there is none.
    pub(super) fn miss(&mut self, length: usize) {
        let cells = self.geometry.cells();
        if length != cells && (cells / 3..=2 * cells).contains(&length) {
            self.near_miss = Some(length);
        }
    }

    /// The grid, unless there is none or a damaged one follows it. Then, the length of the last near miss.
    pub(super) fn finish(self, lines: &CellLines) -> Result<Vec<u8>, Option<usize>> {
        if self.cells.is_empty() {
            return Err(self.near_miss);
        }
        match lines.damaged_grid_after(self.end, &self.cells, self.puzzle, self.geometry) {
            Some(length) => Err(Some(length).filter(|&length| length != self.cells.len())),
            None => Ok(self.cells),
        }
    }

    /// Whether `lines` are the columns of the last grid, its boxes, or its units with their digits sorted.
    /// Lines that keep the givens are an answer in any case.
    fn is_a_check(&self, lines: &[u8]) -> bool {
        let size = self.geometry.size();
        let keeps_givens = self.puzzle.iter().zip(lines).all(|(&given, &cell)| given == 0 || given == cell);
        let lists_units_from = |first: usize| {
            let cells = self.geometry.units().skip(first).take(size).flatten();
            cells.map(|&cell| &self.cells[usize::from(cell)]).eq(lines)
        };
        !self.cells.is_empty()
            && !keeps_givens
            && (lists_units_from(size) || lists_units_from(2 * size) || lines.chunks(size).all(is_counting))
    }
}
