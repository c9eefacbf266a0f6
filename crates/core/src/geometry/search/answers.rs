//! What solving tells, for a batch of puzzles and for one.

use std::ops::ControlFlow;

use crate::engine::{Outcome, Status};
use crate::grid::Grid;

#[derive(Clone, Copy, Debug)]
pub(super) struct SearchCounts {
    pub(super) solutions: u64,
    pub(super) guesses: u64,
    pub(super) status: Status,
}

impl SearchCounts {
    pub(super) const NONE: Self = Self { solutions: 0, guesses: 0, status: Status::Unsolvable };
}

/// The answers for a batch of puzzles, in their order.
///
/// ```
/// use ninefold::geometry::{Geometry, GeometrySolver};
///
/// let mut solver = GeometrySolver::new(&Geometry::new(4)?).with_limit(1000);
/// let answers = solver.solve_batch(&[0; 3 * 16])?;
/// assert_eq!(answers.iter().map(|answer| answer.solutions()).collect::<Vec<_>>(), [288; 3]);
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Answers {
    cells: usize,
    limit: u64,
    pub(super) tallies: Vec<SearchCounts>,
    /// Each puzzle's first solution, end to end, and each one's second.
    found: [Vec<u8>; 2],
}

impl Answers {
    /// The number of puzzles.
    #[inline]
    pub fn len(&self) -> usize {
        self.tallies.len()
    }

    /// Whether there were no puzzles.
    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    /// The answer for each puzzle.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Answer<'_>> {
        (0..self.len()).map(|index| self.at(index))
    }

    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> Answer<'_> {
        let SearchCounts { solutions, guesses, status } = self.tallies[index];
        let found = |which: usize| {
            (solutions > which as u64).then(|| &self.found[which][index * self.cells..][..self.cells])
        };
        Answer { status, solutions, guesses, found: [found(0), found(1)] }
    }

    pub(super) fn reset(&mut self, puzzles: usize, cells: usize, limit: u64) {
        (self.cells, self.limit) = (cells, limit);
        self.tallies.clear();
        self.tallies.resize(puzzles, SearchCounts::NONE);
        self.found.iter_mut().for_each(|found| found.resize(puzzles * cells, 0));
    }

    /// Where to put the solution that is about to be counted, if it is the first or the second.
    #[inline(always)]
    pub(super) fn next_solution(&mut self, index: usize) -> Option<&mut [u8]> {
        let found = self.found.get_mut(self.tallies[index].solutions.min(2) as usize)?;
        Some(&mut found[index * self.cells..][..self.cells])
    }

    /// Counts more solutions, and breaks at the limit.
    #[inline(always)]
    pub(super) fn count(&mut self, index: usize, more: u64) -> ControlFlow<()> {
        let tally = &mut self.tallies[index];
        tally.solutions = tally.solutions.saturating_add(more).min(self.limit);
        let one = if self.limit == 1 { Status::Solved } else { Status::Unique };
        tally.status = if tally.solutions == 1 { one } else { Status::Multiple };
        if tally.solutions == self.limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Makes a puzzle's second solution its first with two digits swapped.
    pub(super) fn swap_digits(&mut self, index: usize, [a, b]: [u8; 2]) {
        let [first, second] =
            self.found.each_mut().map(|found| &mut found[index * self.cells..][..self.cells]);
        for (swapped, &value) in second.iter_mut().zip(&*first) {
            *swapped = if value == a || value == b { value ^ a ^ b } else { value };
        }
    }
}

/// The answer for one puzzle. It depends only on the geometry, the puzzle and the limit.
///
/// ```
/// use ninefold::Status;
/// use ninefold::geometry::{Geometry, GeometrySolver, to_text};
///
/// let geometry = Geometry::new(4)?;
/// let mut solver = GeometrySolver::new(&geometry);
/// let answer = solver.solve(&geometry.parse("31.2 2... .21. .32.")?)?;
/// assert_eq!((answer.status(), answer.solutions()), (Status::Unique, 1));
/// assert_eq!(answer.solution().map(to_text).unwrap(), "3142243142131324");
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    status: Status,
    solutions: u64,
    guesses: u64,
    found: [Option<&'a [u8]>; 2],
}

impl<'a> Answer<'a> {
    /// The answer for a classic puzzle.
    #[inline(always)]
    pub(crate) fn of(outcome: &'a Outcome) -> Self {
        let cells = |grid: &'a Grid| &grid.values()[..];
        let found = [outcome.solution().map(cells), outcome.other_solution().map(cells)];
        Self { status: outcome.status(), solutions: outcome.solutions(), guesses: outcome.guesses(), found }
    }

    /// The verdict.
    #[inline]
    pub fn status(self) -> Status {
        self.status
    }

    /// How many solutions there are, up to the solver's limit. The limit itself means "at least".
    #[inline]
    pub fn solutions(self) -> u64 {
        self.solutions
    }

    /// A solution, if there is one.
    #[inline]
    pub fn solution(self) -> Option<&'a [u8]> {
        self.found[0]
    }

    /// A second solution, as proof that the puzzle is not unique.
    #[inline]
    pub fn other_solution(self) -> Option<&'a [u8]> {
        self.found[1]
    }

    /// How often the search had to branch. This measures work, and can depend on the other puzzles.
    #[inline]
    pub fn guesses(self) -> u64 {
        self.guesses
    }
}
