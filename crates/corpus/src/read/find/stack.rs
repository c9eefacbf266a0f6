//! Dividing a stack of rows into grids. The widest gaps divide it first, so that no grid borrows a row.

use std::ops::Range;

use super::cell::{Cell, Stretch, counts_up};

/// How wide the gap above a row is: this for a rule, and more for each empty line.
pub(super) const RULE: u8 = 1;
pub(super) const EMPTY_LINE: u8 = 2;
/// Empty lines between a row that stands in prose and one that does not.
pub(super) const WIDEST: u8 = 8;

pub(super) struct Row {
    /// It has the cells of two rows if two grids stand side by side.
    pub(super) stretch: Stretch,
    pub(super) gap: u8,
    /// The word that was taken for a label or a bullet.
    pub(super) label: Option<Cell>,
    /// The number that stands before it, as in `Row 3:`.
    pub(super) number: Option<u8>,
    pub(super) in_prose: bool,
}

impl Row {
    /// Whether it may be a title or the columns' labels, and no row.
    fn may_be_heading(&self) -> bool {
        self.stretch.flaw.is_some() || counts_up(&self.stretch.cells)
    }

    fn is_all(&self, mark: u8) -> bool {
        self.stretch.cells.iter().all(|&cell| cell == Cell::Blank(mark))
    }
}

/// Adds the grids of rows that have no text between them. If it `is_cut`, more rows may follow.
pub(super) fn add_grids(mut rows: Vec<Row>, size: usize, is_cut: bool, grids: &mut Vec<Stretch>) {
    drop_gap_rows(&mut rows, b'-', size, is_cut);
    drop_gap_rows(&mut rows, b' ', size, is_cut);
    // Rows to spare may be the numbers of the columns, above each grid.
    if !is_cut && !rows.len().is_multiple_of(size) {
        for row in rows.iter_mut().step_by(size + 1).filter(|row| counts_up(&row.stretch.cells)) {
            row.gap = WIDEST;
        }
    }
    divide(&rows, size, is_cut, grids);
}

/// A row of dashes may be a rule, and a row of empty fields a gap between the grids of a sheet. Either is a row
/// with no clue only if other rows have such blanks too.
fn drop_gap_rows(rows: &mut Vec<Row>, mark: u8, size: usize, is_cut: bool) {
    let is_in_use =
        rows.iter().any(|row| !row.is_all(mark) && row.stretch.cells.contains(&Cell::Blank(mark)));
    // A sheet has the same number of empty rows after each grid.
    let is_period = |period: &usize| {
        let ends_well = is_cut || rows.len().is_multiple_of(*period) || rows.len() % period >= size;
        ends_well && rows.iter().enumerate().all(|(at, row)| at % period < size || row.is_all(mark))
    };
    let longest = if mark == b' ' { size + 2 } else { size };
    let period = (size..=longest)
        .rev()
        .find(is_period)
        .filter(|&period| is_in_use && (period > size || is_cut || rows.len().is_multiple_of(size)));
    let (mut at, mut gap) = (0, 0);
    rows.retain_mut(|row| {
        let is_gap = period.map_or(row.is_all(mark), |period| at % period >= size);
        row.gap = row.gap.max(gap);
        (at, gap) = (at + 1, if is_gap { row.gap.max(RULE) } else { 0 });
        !is_gap
    });
}

fn divide(rows: &[Row], size: usize, is_cut: bool, grids: &mut Vec<Stretch>) {
    let widest = rows.iter().skip(1).map(|row| row.gap).max().unwrap_or(0);
    let parts: Vec<&[Row]> = rows.chunk_by(|_, below| widest == 0 || below.gap < widest).collect();
    let is_whole =
        |part: &[Row]| without_heading(part, size).len().is_multiple_of(size) && part.len() >= size;
    let mut start = 0;
    // Parts that are not whole grids may be the bands of some.
    for bands in parts.chunk_by(|a, b| !is_whole(a) && !is_whole(b)) {
        let end = start + bands.iter().map(|band| band.len()).sum::<usize>();
        let (joined, is_cut) = (without_heading(&rows[start..end], size), is_cut && end == rows.len());
        let (lowest, highest) =
            bands.iter().fold((size, 0), |(low, high), band| (band.len().min(low), band.len().max(high)));
        let is_even = joined.len() == size
            || bands.iter().all(|band| band.len().is_multiple_of(lowest) && size.is_multiple_of(lowest));
        if (is_even && joined.len().is_multiple_of(size)) || (is_cut && (widest == 0 || highest < size)) {
            let joined =
                if is_cut && !joined.len().is_multiple_of(size) { &rows[start..end] } else { joined };
            joined.chunks_exact(size).for_each(|rows| add_grid(rows, size, grids));
        } else if widest == 0 || highest * 2 <= size || joined.len() < size {
            add_damaged(joined, size, grids);
        } else {
            for (index, band) in bands.iter().enumerate() {
                divide(band, size, is_cut && index + 1 == bands.len(), grids);
            }
        }
        start = end;
    }
}

fn without_heading(rows: &[Row], size: usize) -> &[Row] {
    if rows.len() > size && rows.len() % size == 1 && rows[0].may_be_heading() { &rows[1..] } else { rows }
}

/// A few numbers in prose are no grid, damaged or not.
fn add_damaged(rows: &[Row], size: usize, grids: &mut Vec<Stretch>) {
    if rows.len() >= 3 || rows.iter().any(|row| !row.in_prose && !row.may_be_heading()) {
        let flaw =
            first_flaw(rows).unwrap_or_else(|| format!("a grid of {} rows, expected {size}", rows.len()));
        grids.push(joined(rows, 0..size).with_flaw(flaw));
    }
}

/// Adds the grid that these rows make, and any that stands to its right.
fn add_grid(rows: &[Row], size: usize, grids: &mut Vec<Stretch>) {
    match first_flaw(rows).or_else(|| misfit(rows, size)) {
        Some(flaw) => grids.push(joined(rows, 0..size).with_flaw(flaw)),
        None => {
            let starts = (0..rows[0].stretch.cells.len()).step_by(size);
            grids.extend(starts.map(|start| joined(rows, start..start + size)));
        }
    }
}

fn first_flaw(rows: &[Row]) -> Option<String> {
    let mut numbered = rows.iter().zip(1..);
    numbered.find_map(|(row, number)| Some(format!("row {number} has {}", row.stretch.flaw.as_ref()?)))
}

/// Why rows that are each sound do not belong together.
fn misfit(rows: &[Row], size: usize) -> Option<String> {
    let wrong_length =
        |at: usize, length| Some(format!("row {} has {length} cells, expected {size}", at + 1));
    let labels: Vec<Cell> = rows.iter().filter_map(|row| row.label).collect();
    let are_bullets = labels.iter().all(|label| matches!(label, Cell::Blank(b'-' | b'*')));
    if let Some(at) = rows.iter().position(|row| row.label.is_some())
        && !(labels.len() == size && (are_bullets || counts_up(&labels)))
    {
        return wrong_length(at, size + 1);
    }
    if rows.iter().any(|row| row.stretch.cells.len() != rows[0].stretch.cells.len()) {
        return wrong_length(rows.iter().position(|row| row.stretch.cells.len() > size)?, 2 * size);
    }
    let cells = || rows.iter().flat_map(|row| &row.stretch.cells);
    let is_mixed =
        cells().any(|cell| matches!(cell, Cell::Marks(_))) && !cells().all(|cell| cell.is_filled());
    is_mixed.then(|| "a cell has several digits, in a grid that has blanks rather than candidates".into())
}

/// Some columns of the rows. Rows that are numbered throughout go by their numbers.
fn joined(rows: &[Row], columns: Range<usize>) -> Stretch {
    let mut ordered: Vec<&Row> = rows.iter().collect();
    ordered.sort_by_key(|row| row.number);
    if !ordered.is_sorted_by(|a, b| a.number.is_some_and(|number| b.number == Some(number + 1))) {
        ordered = rows.iter().collect();
    }
    let cells = ordered.iter().flat_map(|row| row.stretch.cells.iter().take(columns.end).skip(columns.start));
    Stretch::new(rows[0].stretch.span.start..rows[rows.len() - 1].stretch.span.end, cells.copied().collect())
}
