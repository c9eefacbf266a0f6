//! What solving one puzzle tells.

use std::fmt;

use super::simd::prefetch;
use crate::grid::Grid;

/// The verdict on a puzzle. It prints as the word in the command's `status` column.
///
/// ```
/// use ninefold::{Grid, Solver, Status};
///
/// let status = Solver::new().solve(&Grid::EMPTY).status();
/// assert_eq!(status, Status::Multiple);
/// assert_eq!(status.to_string(), "multiple");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// Two solutions or more.
    Multiple,
    /// The givens do not clash, but no solution exists.
    Unsolvable,
    /// Two givens clash in a row, column or box.
    Invalid,
    /// A solution was found, and a limit of 1 kept the search from looking for another.
    Solved,
    /// The search ran past the [time limit](crate::engine::Solver::with_time_limit). Nothing is known of its solutions.
    Timeout,
}

impl Status {
    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Solved => "solved",
            Self::Timeout => "timeout",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The answer for one puzzle.
///
/// ```
/// use ninefold::{Grid, Solver};
///
/// let outcome = Solver::new().with_limit(10).solve(&Grid::EMPTY);
/// assert_eq!(outcome.solutions(), 10);
/// assert_ne!(outcome.solution(), outcome.other_solution());
/// ```
#[derive(Clone)]
#[repr(C)]
pub struct Outcome {
    pub(super) solutions: u64,
    pub(super) guesses: u64,
    pub(super) status: Status,
    /// Only those that were found, and that the job wanted, mean anything. Last, as the second is seldom touched.
    pub(super) found: [Grid; 2],
}

impl Outcome {
    pub(super) const UNSOLVABLE: Self =
        Self { solutions: 0, guesses: 0, status: Status::Unsolvable, found: [Grid::EMPTY; 2] };

    /// The verdict.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many solutions there are, up to the solver's limit. The limit itself means "at least".
    #[inline]
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// A solution, if there is one. Of several, one engine always gives the same.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        (self.solutions >= 1).then_some(&self.found[0])
    }

    /// A second solution, as proof that the puzzle is not unique.
    #[inline]
    pub fn other_solution(&self) -> Option<&Grid> {
        (self.solutions >= 2).then_some(&self.found[1])
    }

    /// How often the search had to branch. This measures work, not the puzzle: it differs between
    /// engines, and in a batch it can depend on the other puzzles.
    #[inline]
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Hints that it is about to be used, but for its second solution.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch(&self.solutions);
        prefetch(&self.found[0].values()[40]);
    }

    /// Forgets all solutions and guesses.
    #[inline(always)]
    pub(super) fn reset(&mut self, givens_clash: bool) {
        (self.solutions, self.guesses) = (0, 0);
        self.status = if givens_clash { Status::Invalid } else { Status::Unsolvable };
    }

    /// Forgets all solutions: how many were found in time is a matter of luck.
    pub(super) fn time_out(&mut self) {
        (self.solutions, self.status) = (0, Status::Timeout);
    }

    /// States what a search of givens that do not clash has counted. The caller keeps the wanted
    /// solutions in `found`.
    #[inline(always)]
    pub(super) fn set(&mut self, solutions: u64, guesses: u64, limit: u64) {
        let one = if limit == 1 { Status::Solved } else { Status::Unique };
        (self.solutions, self.guesses) = (solutions.min(limit), guesses);
        self.status = [Status::Unsolvable, one, Status::Multiple][solutions.min(limit).min(2) as usize];
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("status", &self.status)
            .field("solutions", &self.solutions)
            .field("solution", &self.solution())
            .field("other_solution", &self.other_solution())
            .field("guesses", &self.guesses)
            .finish()
    }
}
