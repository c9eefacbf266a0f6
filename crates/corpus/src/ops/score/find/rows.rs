//! Three ways in which lines make up a grid.

use super::last_grid::LastGrid;
use super::token::is_counting;

/// What is known of a row beside its cells.
#[derive(Clone, Copy)]
pub(super) struct RowFacts {
    /// The number of its segment.
    pub(super) end: usize,
    /// Whether a word or an empty line stands between it and the row before.
    pub(super) starts_block: bool,
    pub(super) is_labelled: bool,
    /// The number in a label such as `Row 3`.
    pub(super) number: Option<u8>,
    /// Whether it is labelled as a column or a box.
    pub(super) is_other_unit: bool,
}

/// Rows with no line of prose between them: any number of grids, with headings and stray rows.
pub(super) struct AdjacentRows {
    size: usize,
    /// How many rows a box has.
    band: usize,
    cells: Vec<u8>,
    facts: Vec<RowFacts>,
    /// Whole bands that came before, each under a heading of its own.
    bands: Vec<u8>,
}

impl AdjacentRows {
    pub(super) fn new(size: usize, band: usize) -> Self {
        Self {
            size,
            band,
            cells: Vec::with_capacity(4 * size * size),
            facts: Vec::with_capacity(2 * size),
            bands: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, row: &[u8], facts: RowFacts) {
        self.cells.extend_from_slice(row);
        self.facts.push(facts);
    }

    /// Takes back the last row.
    pub(super) fn pop(&mut self) -> Option<RowFacts> {
        self.cells.truncate(self.cells.len().saturating_sub(self.size));
        self.facts.pop()
    }

    /// Offers the grids that the rows make, and forgets the rows.
    pub(super) fn finish(&mut self, last: &mut LastGrid) {
        let Some(facts) = self.facts.last() else { return };
        if self.facts.len() == self.band && self.band > 1 && !facts.is_other_unit {
            self.bands.extend_from_slice(&self.cells);
            if self.bands.len() == self.size * self.size {
                last.offer_lines(&self.bands, facts.end, true);
                self.bands.clear();
            }
        } else {
            self.bands.clear();
            self.offer_grids(last);
        }
        self.cells.clear();
        self.facts.clear();
    }

    fn offer_grids(&self, last: &mut LastGrid) {
        let (size, count) = (self.size, self.facts.len());
        let grid = |start: usize| &self.cells[start * size..][..size * size];
        // Where whole grids are all that is left, they need nothing between them.
        let fits = |start: usize| {
            (count - start).is_multiple_of(size) || self.is_edge(start + size) && !self.cuts_a_block(start)
        };
        let (mut start, mut follows_grid) = (0, true);
        while start + size <= count {
            // A row that counts up may number the columns or be a row. The givens show which.
            let is_above_grid = start + size < count
                && self.is_heading(start)
                && last.givens_kept(grid(start + 1)) >= last.givens_kept(grid(start));
            let is_grid = (follows_grid || self.is_edge(start)) && !is_above_grid && fits(start);
            let facts = self.facts[start + size - 1];
            if is_grid && !facts.is_other_unit {
                let sorted = self.sorted_by_label(start);
                last.offer_lines(sorted.as_deref().unwrap_or(grid(start)), facts.end, facts.is_labelled);
            }
            (start, follows_grid) = (start + if is_grid { size } else { 1 }, is_grid);
        }
    }

    /// The grid from `start` in the order of its labels, if they name each row once.
    fn sorted_by_label(&self, start: usize) -> Option<Vec<u8>> {
        let numbered =
            (start..start + self.size).map(|row| Some((usize::from(self.facts[row].number?), row)));
        let mut rows = numbered.collect::<Option<Vec<_>>>()?;
        rows.sort_unstable();
        let is_each_once = rows.iter().zip(rows[0].0.min(1)..).all(|(&(number, _), next)| number == next);
        let cells = rows.iter().flat_map(|&(_, row)| &self.cells[row * self.size..][..self.size]);
        is_each_once.then(|| cells.copied().collect())
    }

    fn is_heading(&self, row: usize) -> bool {
        is_counting(&self.cells[row * self.size..][..self.size])
    }

    /// Whether a grid may start or end just before this row.
    fn is_edge(&self, row: usize) -> bool {
        self.facts
            .get(row)
            .is_none_or(|facts| facts.starts_block || self.is_heading(row) || self.is_heading(row - 1))
    }

    /// Whether a grid from `start` would have a break inside one of its bands, unless all its rows stand apart.
    fn cuts_a_block(&self, start: usize) -> bool {
        let within_bands = || (2..self.size).filter(|row| row % self.band != 0);
        let is_apart = |row: usize| self.facts[start + row].starts_block;
        within_bands().any(is_apart) && !within_bands().all(is_apart)
    }
}

/// Rows that are numbered in order, from 0 or 1, whatever stands between them.
pub(super) struct NumberedRows {
    size: usize,
    cells: Vec<u8>,
    first: usize,
}

impl NumberedRows {
    pub(super) fn new(size: usize) -> Self {
        Self { size, cells: Vec::new(), first: 0 }
    }

    /// The number that the next row should have.
    fn next(&self) -> usize {
        self.first + self.cells.len() / self.size
    }

    /// Whether a row with this number would start a grid, continue it, or correct its last row.
    pub(super) fn accepts(&self, number: u8) -> bool {
        let number = usize::from(number);
        number <= 1 || !self.cells.is_empty() && (self.next() - 1..=self.next()).contains(&number)
    }

    /// Takes a row, and returns the grid if that makes it whole.
    pub(super) fn push(&mut self, number: u8, row: &[u8]) -> Option<&[u8]> {
        if !self.accepts(number) {
            return None;
        }
        let number = usize::from(number);
        if number <= 1 && (self.cells.is_empty() || number != self.next()) {
            self.first = number;
        }
        self.cells.truncate((number - self.first) * self.size);
        self.cells.extend_from_slice(row);
        (self.cells.len() == self.size * self.size).then_some(&self.cells)
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }
}

/// Lines of one length that are not rows: a cell or a band on each, or a long line that was wrapped.
pub(super) struct EvenLines {
    size: usize,
    cells: Vec<u8>,
    width: usize,
    end: usize,
}

impl EvenLines {
    pub(super) fn new(size: usize) -> Self {
        Self { size, cells: Vec::with_capacity(4 * size * size), width: 0, end: 0 }
    }

    /// Takes a line of `width` cells. One that prose follows may be the number of a step, and no cell.
    pub(super) fn push(
        &mut self,
        line: impl Iterator<Item = u8>,
        (width, end): (usize, usize),
        starts_prose: bool,
        last: &mut LastGrid,
    ) {
        let cells = self.size * self.size;
        let is_stray = starts_prose && width == 1;
        let (is_wrapped, total) = (self.width >= 2 * self.size, self.cells.len() + width);
        let fills_grid = || {
            total == cells || (width..total).contains(&cells) && (cells - width).is_multiple_of(self.width)
        };
        let ends_wrapped_line = is_wrapped && fills_grid() && !is_stray;
        let goes_on = width == self.width || is_wrapped && width >= 2 * self.size && total < cells;
        if !goes_on && !ends_wrapped_line || is_stray && self.cells.len() == cells {
            self.finish(last);
        }
        line.for_each(|cell| self.cells.push(cell));
        if ends_wrapped_line {
            last.offer(&self.cells[self.cells.len() - cells..], end);
            self.cells.clear();
        }
        (self.width, self.end) = (width, end);
    }

    #[inline]
    pub(super) fn finish(&mut self, last: &mut LastGrid) {
        let (cells, count) = (self.size * self.size, self.cells.len());
        if count >= cells / 3 {
            if self.width < self.size && count.is_multiple_of(cells) {
                last.offer_lines(&self.cells[count - cells..], self.end, false);
            }
            last.miss(count);
        }
        self.cells.clear();
    }
}
