//! Pencil marks: a puzzle stated as the candidates of each cell.

use std::ops::{Index, IndexMut};

use super::cell::Cell;
use super::digit::{Digit, DigitSet};
use super::values::Grid;

/// The candidates of all 81 cells. A cell with one candidate counts as a given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marks([DigitSet; 81]);

impl Marks {
    pub const fn new(cells: [DigitSet; 81]) -> Self {
        Self(cells)
    }

    /// The cells that have exactly one candidate.
    pub fn givens(&self) -> Grid {
        Grid::from_valid_values(self.0.map(|digits| digits.single().map_or(0, Digit::get)))
    }

    /// Nine characters a cell: each digit in its own place, or `.` where it is eliminated.
    pub fn to_ascii(self) -> [u8; 729] {
        std::array::from_fn(|at| {
            let digit = Digit::from_index(at % 9);
            if self.0[at / 9].contains(digit) { b'0' + digit.get() } else { b'.' }
        })
    }
}

/// Each blank keeps all nine candidates: nothing is deduced.
impl From<&Grid> for Marks {
    fn from(grid: &Grid) -> Self {
        Self(grid.values().map(|value| Digit::new(value).map_or(DigitSet::ALL, DigitSet::only)))
    }
}

impl Index<Cell> for Marks {
    type Output = DigitSet;

    #[inline]
    fn index(&self, cell: Cell) -> &DigitSet {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Marks {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut DigitSet {
        &mut self.0[cell.index()]
    }
}
