//! Removing the redundant clues of given puzzles.

use super::dig::{BatchDigger, Dig, DigWhile, LOCKSTEP};
use super::solved::SolvedPuzzle;
use super::symmetry::Symmetry;
use crate::engine::Status;
use crate::grid::{Cell, Grid};
use crate::logic::NEVER;
use crate::random::{Random, stream_of};

/// Removes redundant clues from unique puzzles and full grids.
///
/// The result depends only on the seed, the symmetry and the puzzle, in this and every later release.
///
/// ```
/// use ninefold::generate::Minimizer;
/// use ninefold::{Grid, Solver, Status};
///
/// let full: Grid = "269583147834271956175496328642739815583124769791865432418952673327618594956347281".parse()?;
/// let puzzle = Minimizer::new(1).minimize(&full)?;
/// assert!(puzzle.clues() < 30 && full.solves(&puzzle));
/// assert_eq!(Solver::new().solve(&puzzle).status(), Status::Unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Minimizer {
    seed: u64,
    symmetry: Symmetry,
    digger: BatchDigger,

    digs: Vec<Dig>,
}

/// Why a puzzle cannot be minimised.
///
/// ```
/// use ninefold::generate::{MinimizeError, Minimizer};
/// use ninefold::{Grid, Status};
///
/// let error = Minimizer::new(1).minimize(&Grid::EMPTY).unwrap_err();
/// assert_eq!(error, MinimizeError::NotUnique(Status::Multiple));
/// assert_eq!(error.to_string(), "not a unique puzzle: multiple");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MinimizeError {
    /// The puzzle has no solution, or several.
    #[error("not a unique puzzle: {0}")]
    NotUnique(Status),
    /// The clues lack the symmetry that was to be kept: it needs one in this blank cell.
    #[error("the clues lack the symmetry: {0} is blank")]
    NotSymmetric(Cell),
}

impl Minimizer {
    /// The seed settles the order in which clues are tried, and so which minimal puzzle comes out.
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None, digger: BatchDigger::default(), digs: Vec::new() }
    }

    /// Keeps a symmetry, by removing a clue only together with its images.
    ///
    /// ```
    /// use ninefold::generate::{full_grid, Minimizer, Symmetry};
    ///
    /// let full = full_grid(1, 0);
    /// let cells = *Minimizer::new(1).with_symmetry(Symmetry::Rotate180).minimize(&full)?.values();
    /// assert!((0..81).all(|at| (cells[at] == 0) == (cells[80 - at] == 0)));
    /// # Ok::<(), ninefold::generate::MinimizeError>(())
    /// ```
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Minimises one puzzle. [`Self::minimize_batch`] is much faster for many.
    pub fn minimize(&mut self, puzzle: &Grid) -> Result<Grid, MinimizeError> {
        let mut results = Vec::new();
        self.minimize_batch(&[*puzzle], &mut results);
        results[0]
    }

    /// Replaces the contents of `results` with the result for each puzzle, in the same order.
    ///
    /// ```
    /// use ninefold::generate::{full_grid, Minimizer};
    ///
    /// let mut results = Vec::new();
    /// Minimizer::new(1).minimize_batch(&[full_grid(1, 0), ninefold::Grid::EMPTY], &mut results);
    /// assert!(results[0].is_ok() && results[1].is_err());
    /// ```
    pub fn minimize_batch(&mut self, puzzles: &[Grid], results: &mut Vec<Result<Grid, MinimizeError>>) {
        results.clear();
        let mut outcomes = Vec::new();
        for puzzles in puzzles.chunks(LOCKSTEP) {
            self.digger.solver.solve_batch(puzzles, &mut outcomes);
            let first = results.len();
            for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
                let started = self.start(puzzle, outcome.status(), outcome.solution().copied());
                results.push(started.map(|()| *puzzle));
            }
            for (result, minimal) in results[first..].iter_mut().flatten().zip(self.finish()) {
                *result = minimal;
            }
        }
    }

    /// Queues a puzzle that has been solved, unless it cannot be minimised.
    pub(crate) fn start(
        &mut self,
        puzzle: &Grid,
        status: Status,
        solution: Option<Grid>,
    ) -> Result<(), MinimizeError> {
        let (Status::Unique, Some(solution)) = (status, solution) else {
            return Err(MinimizeError::NotUnique(status));
        };
        if let Some(cell) = self.symmetry.gap(puzzle.values()) {
            return Err(MinimizeError::NotSymmetric(Cell::from_index(cell)));
        }
        let mut random = Random::new(self.seed, stream_of(&[puzzle.values()]));
        self.digs.push(Dig::new(SolvedPuzzle::new(puzzle, solution), self.symmetry, 0, &mut random));
        Ok(())
    }

    /// Minimises the puzzles in the queue together, and hands them out in order.
    pub(crate) fn finish(&mut self) -> impl Iterator<Item = Grid> {
        self.digger.finish(&mut self.digs, DigWhile::Unique, NEVER);
        self.digs.drain(..).map(|dig| *dig.board().puzzle())
    }
}
