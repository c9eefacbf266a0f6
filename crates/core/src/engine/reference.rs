//! A plain, obviously right solver, which tests hold every engine against.

use crate::grid::{Cell, DigitSet, Grid, Marks};

/// Up to `limit` solutions of a puzzle.
pub(crate) fn solutions(puzzle: &Grid, limit: usize) -> Vec<Grid> {
    solutions_of_marks(&Marks::from(puzzle), limit)
}

/// Up to `limit` full grids that keep the rules and use only the marked candidates.
pub(crate) fn solutions_of_marks(marks: &Marks, limit: usize) -> Vec<Grid> {
    let mut found = Vec::new();
    let givens = marks.givens();
    if givens.clash().is_none() {
        fill(givens, marks, limit, &mut found);
    }
    found
}

/// Tries each possible digit in the blank cell that has the fewest.
fn fill(mut grid: Grid, marks: &Marks, limit: usize, found: &mut Vec<Grid>) {
    let mut used = [DigitSet::EMPTY; 27];
    for (cell, digit) in grid.givens() {
        cell.units().iter().for_each(|unit| used[unit.index()].insert(digit));
    }
    let possible = |cell: Cell| cell.units().iter().fold(marks[cell], |left, unit| left - used[unit.index()]);
    let blanks = Cell::all().filter(|&cell| grid.get(cell).is_none());
    let Some(cell) = blanks.min_by_key(|&cell| possible(cell).len()) else { return found.push(grid) };
    for digit in possible(cell).iter() {
        if found.len() < limit {
            grid.set(cell, Some(digit));
            fill(grid, marks, limit, found);
        }
    }
}
