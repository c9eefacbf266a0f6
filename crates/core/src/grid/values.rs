//! The grid itself: one value for each cell.

use super::cell::Cell;
use super::digit::Digit;

/// Eighty-one cells, each blank or holding a digit. The digits may clash: a [`Solver`](crate::engine::Solver)
/// reports that as [`Status::Invalid`](crate::engine::Status::Invalid).
///
/// Grids order as their text does, with blanks first.
///
/// ```
/// use ninefold::{Cell, Digit, Grid};
///
/// let mut grid = Grid::EMPTY;
/// grid.set(Cell::new(1, 3).unwrap(), Digit::new(5));
/// assert_eq!(grid.clues(), 1);
/// assert!(grid.to_string().starts_with("..5."));
/// assert_eq!(grid.to_string().parse(), Ok(grid));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; 81]);

impl Grid {
    /// The grid with no clues.
    pub const EMPTY: Self = Self([0; 81]);

    /// A grid from its cells in reading order, 0 for a blank. `None` if a value is over 9.
    #[inline]
    pub fn from_values(values: [u8; 81]) -> Option<Self> {
        (values.iter().fold(0, |most, &value| value.max(most)) <= 9).then_some(Self(values))
    }

    /// As [`Self::from_values`], for values that the caller has already kept within 0 to 9.
    #[inline(always)]
    #[doc(hidden)]
    pub fn from_valid_values(values: [u8; 81]) -> Self {
        debug_assert!(values.iter().all(|&value| value <= 9));
        Self(values)
    }

    /// As [`Self::from_valid_values`], for a slice that is known to have 81.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_valid_cells(cells: &[u8]) -> Self {
        Self::from_valid_values(cells.try_into().expect("a classic grid has 81 cells"))
    }

    /// The cells in reading order, 0 for a blank.
    #[inline(always)]
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in a cell, if any.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills a cell, or blanks it with `None`.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// How many cells are filled.
    #[inline]
    pub fn clues(&self) -> usize {
        usize::from(self.0.iter().map(|&value| u8::from(value != 0)).sum::<u8>())
    }

    /// The filled cells with their digits, in reading order.
    #[doc(hidden)]
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}
