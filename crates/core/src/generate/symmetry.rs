//! Symmetries of the pattern of clues.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, CellSet};

/// A symmetry of where the clues stand. It prints and parses as the word that `--symmetry` takes.
///
/// ```
/// use ninefold::generate::Symmetry;
///
/// assert_eq!("rotate180".parse(), Ok(Symmetry::Rotate180));
/// assert_eq!(Symmetry::default().to_string(), "none");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Clues stand anywhere.
    #[default]
    None,
    /// The pattern looks the same after a half turn.
    Rotate180,
    /// The pattern looks the same after a quarter turn.
    Rotate90,
    /// The right half of the pattern reflects the left.
    Mirror,
    /// The pattern is reflected in the diagonal from r1c1 to r9c9.
    Diagonal,
}

impl Symmetry {
    #[doc(hidden)]
    pub const ALL: [Self; 5] = [Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Diagonal];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
        }
    }

    /// Where the symmetry takes a cell of a grid of this size.
    const fn image(self, size: usize, cell: usize) -> usize {
        let (row, column, last) = (cell / size, cell % size, size - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Diagonal => (column, row),
        };
        row * size + column
    }

    /// A cell of a grid of this size, and then its images.
    fn images(self, size: usize, first: usize) -> impl Iterator<Item = usize> {
        let next = move |&cell: &usize| Some(self.image(size, cell)).filter(|&image| image != first);
        std::iter::successors(Some(first), next)
    }

    /// The sets of cells that are clues together in a grid of this size, in the order of their first cells.
    pub(crate) fn orbits(self, size: usize) -> Vec<Vec<usize>> {
        let firsts = (0..size * size).filter(|&first| self.images(size, first).all(|cell| cell >= first));
        firsts.map(|first| self.images(size, first).collect()).collect()
    }

    /// The one, two or four cells of a classic grid that must be clues together with `cell`.
    #[inline]
    pub(super) fn orbit(self, cell: Cell) -> CellSet {
        ORBITS[self as usize][cell.index()]
    }

    /// The first cell of each orbit among `cells`, in reading order.
    pub(super) fn leaders(self, cells: CellSet) -> impl Iterator<Item = Cell> + Clone {
        (cells & LEADERS[self as usize]).iter()
    }

    /// A blank cell of a puzzle of any size, in which the symmetry needs a clue.
    pub(crate) fn gap(self, puzzle: &[u8]) -> Option<usize> {
        let size = puzzle.len().isqrt();
        let mut clues = (0..puzzle.len()).filter(|&cell| puzzle[cell] != 0);
        clues.find_map(|clue| self.images(size, clue).filter(|&cell| puzzle[cell] == 0).min())
    }
}

static ORBITS: [[CellSet; 81]; Symmetry::ALL.len()] = {
    let mut orbits = [[CellSet::EMPTY; 81]; Symmetry::ALL.len()];
    let mut n = 0;
    while n < orbits.len() * 81 {
        let (orbit, mut cell) = (&mut orbits[n / 81][n % 81], Cell::from_index(n % 81));
        while !orbit.contains(cell) {
            orbit.insert(cell);
            cell = Cell::from_index(Symmetry::ALL[n / 81].image(9, cell.index()));
        }
        n += 1;
    }
    orbits
};

static LEADERS: [CellSet; Symmetry::ALL.len()] = {
    let mut leaders = [CellSet::EMPTY; Symmetry::ALL.len()];
    let mut n = 0;
    while n < leaders.len() * 81 {
        leaders[n / 81].insert(ORBITS[n / 81][n % 81].first().expect("an orbit holds its own cell"));
        n += 1;
    }
    leaders
};

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no [`Symmetry`].
///
/// ```
/// let error = "spiral".parse::<ninefold::generate::Symmetry>().unwrap_err();
/// assert!(error.to_string().starts_with("unknown symmetry \"spiral\""));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown symmetry {0:?}; choose from {names}", names = Symmetry::ALL.map(Symmetry::name).join(", "))]
pub struct ParseSymmetryError(String);

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(word: &str) -> Result<Self, ParseSymmetryError> {
        let known = Self::ALL.into_iter().find(|symmetry| symmetry.name().eq_ignore_ascii_case(word));
        known.ok_or_else(|| ParseSymmetryError(word.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_symmetry_ties_the_cells_that_its_name_says() {
        let orbit = |symmetry: Symmetry| {
            format!("{:?}", symmetry.orbit(Cell::new(1, 2).unwrap()).iter().collect::<Vec<_>>())
        };
        assert_eq!(
            Symmetry::ALL.map(orbit),
            ["[r1c2]", "[r1c2, r9c8]", "[r1c2, r2c9, r8c1, r9c8]", "[r1c2, r1c8]", "[r1c2, r2c1]"]
        );
        assert_eq!(
            Symmetry::ALL.map(|symmetry| symmetry.leaders(CellSet::ALL).count()),
            [81, 41, 21, 45, 45]
        );
    }
}
