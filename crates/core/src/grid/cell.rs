//! Cells and sets of them.

use std::fmt;

use super::set::bit_set;

/// One of the 81 cells. It prints and orders as `r1c1` to `r9c9`.
///
/// ```
/// use ninefold::Cell;
///
/// let cell = Cell::new(3, 7).unwrap();
/// assert_eq!((cell.row(), cell.column(), cell.index()), (3, 7, 24));
/// assert_eq!(cell.to_string(), "r3c7");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in this row and column, if both are from 1 to 9.
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        match (row, column) {
            (1..=9, 1..=9) => Some(Self((row - 1) * 9 + column - 1)),
            _ => None,
        }
    }

    /// The row, from 1 at the top.
    pub const fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The column, from 1 at the left.
    pub const fn column(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The position in reading order, from 0 to 80.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    #[doc(hidden)]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    #[inline]
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self::from_index)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

bit_set! {
    /// A set of cells: bit 0 stands for r1c1, bit 9 for r2c1, and bit 80 for r9c9.
    CellSet(u128) of 81 Cell
}
