//! A puzzle with its rules, and what can be told of it without a search.

use std::borrow::Cow;
use std::fmt;

use crate::engine::Status;
use crate::geometry::{BrokenRule, Geometry, WrongSolution, count_clues, to_text};
use crate::grid::{Cell, Digit, Grid, Marks};
use crate::logic::{Assessment, Interrupt, Rater};

/// A puzzle or a full grid, of any rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnyPuzzle<'a> {
    /// The values of the cells, with 0 for a blank. They must fit the geometry.
    Cells(&'a Geometry, &'a [u8]),
    /// Pencil marks, whose rules are the classic ones.
    Marks(&'a Marks),
}

impl<'a> From<&'a Grid> for AnyPuzzle<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Self::Cells(Geometry::shared_classic(), grid.values())
    }
}

impl<'a> AnyPuzzle<'a> {
    /// Its rules.
    #[inline]
    pub fn geometry(self) -> &'a Geometry {
        match self {
            Self::Cells(geometry, _) => geometry,
            Self::Marks(_) => Geometry::shared_classic(),
        }
    }

    /// The values of its cells, with 0 for a blank.
    #[inline]
    pub fn givens(self) -> Cow<'a, [u8]> {
        match self {
            Self::Cells(_, cells) => cells.into(),
            Self::Marks(marks) => marks.givens().values().to_vec().into(),
        }
    }

    /// Its givens, if its rules are the classic ones.
    #[inline]
    pub fn classic_givens(self) -> Option<Grid> {
        match self {
            Self::Cells(geometry, cells) if geometry.is_classic() => Some(Grid::from_valid_cells(cells)),
            Self::Cells(..) => None,
            Self::Marks(marks) => Some(marks.givens()),
        }
    }

    /// The classic grid that is the same puzzle. Pencil marks have one if they say no more than their givens.
    #[inline]
    pub fn to_grid(self) -> Option<Grid> {
        let givens = self.classic_givens()?;
        match self {
            Self::Marks(marks) if *marks != Marks::from(&givens) => None,
            _ => Some(givens),
        }
    }

    /// The candidates of its cells, if its rules are the classic ones.
    pub fn to_marks(self) -> Option<Marks> {
        match self {
            Self::Cells(..) => self.classic_givens().map(|givens| Marks::from(&givens)),
            Self::Marks(marks) => Some(*marks),
        }
    }

    /// Rates a puzzle whose status is known, if its rules are the classic ones.
    pub fn rate(self, rater: Rater, status: Status, interrupt: Interrupt) -> Option<Assessment> {
        Some(match self {
            Self::Cells(..) => rater.rate_solved(&self.classic_givens()?, status, interrupt),
            Self::Marks(marks) => rater.rate_marks(marks, status, interrupt),
        })
    }

    /// How many cells are given.
    #[inline]
    pub fn clues(self) -> usize {
        count_clues(&self.givens())
    }

    /// Two givens that break a rule.
    #[inline]
    pub fn clash(self) -> Option<BrokenRule> {
        match self.classic_givens() {
            Some(givens) if !givens.has_clash() => None,
            _ => self.geometry().clash(&self.givens()),
        }
    }

    /// Judges a grid that fits the geometry as a solution, by the rules alone.
    pub fn check_solution(self, solution: &[u8]) -> Result<(), WrongSolution> {
        self.geometry().check_solves(solution, &self.givens())?;
        self.check_marks(solution)
    }

    /// Fails at the first cell whose value any pencil marks rule out.
    pub fn check_marks(self, solution: &[u8]) -> Result<(), WrongSolution> {
        let Self::Marks(marks) = self else { return Ok(()) };
        for (cell, &found) in Cell::all().zip(solution) {
            if !Digit::new(found).is_some_and(|digit| marks[cell].contains(digit)) {
                return Err(WrongSolution::ContradictsMarks { cell, found });
            }
        }
        Ok(())
    }
}

/// One character for each cell, or nine for pencil marks.
impl fmt::Display for AnyPuzzle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells(_, cells) => f.write_str(&to_text(cells)),
            Self::Marks(marks) => f.write_str(&String::from_utf8_lossy(&marks.to_ascii())),
        }
    }
}
