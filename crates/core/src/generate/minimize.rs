//! Removing the redundant clues of given puzzles.

use super::board::Board;
use super::dig::{Dig, Digger};
use super::symmetry::Symmetry;
use crate::engine::{Outcome, Status};
use crate::grid::{Cell, Grid};
use crate::random::Random;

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
    digger: Digger,
    outcomes: Vec<Outcome>,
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
        Self {
            seed,
            symmetry: Symmetry::None,
            digger: Digger::default(),
            outcomes: Vec::new(),
            digs: Vec::new(),
        }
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
        for puzzles in puzzles.chunks(super::dig::LOCKSTEP) {
            self.digger.solver.solve_batch(puzzles, &mut self.outcomes);
            self.digs.clear();
            let start = results.len();
            for (puzzle, outcome) in puzzles.iter().zip(&self.outcomes) {
                let dig = self.start(puzzle, outcome);
                results.push(dig.map(|dig| self.digs.push(dig)).map(|()| *puzzle));
            }
            self.digger.finish(&mut self.digs);
            for (result, dig) in results[start..].iter_mut().flatten().zip(&self.digs) {
                *result = *dig.board().puzzle();
            }
        }
    }

    fn start(&self, puzzle: &Grid, outcome: &Outcome) -> Result<Dig, MinimizeError> {
        let (Status::Unique, Some(&solution)) = (outcome.status(), outcome.solution()) else {
            return Err(MinimizeError::NotUnique(outcome.status()));
        };
        let board = Board::new(puzzle, solution);
        if let Some(cell) = self.symmetry.gap(board.clues()) {
            return Err(MinimizeError::NotSymmetric(cell));
        }
        Ok(Dig::new(board, self.symmetry, 0, &mut Random::new(self.seed, stream_of(puzzle))))
    }
}

/// The FNV-1a hash of the cells. Drawing by content keeps a result the same wherever its puzzle stands
/// in the input, so shards agree with a whole run.
fn stream_of(puzzle: &Grid) -> u64 {
    let mix = |hash: u64, &value: &u8| (hash ^ u64::from(value)).wrapping_mul(0x100_0000_01b3);
    puzzle.values().iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
