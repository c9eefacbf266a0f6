//! Removing the redundant clues of given puzzles.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::dig::GeometryDigger;
use crate::engine::{Limits, Status};
use crate::generate::Symmetry;
use crate::geometry::error::GeometryError;
use crate::geometry::search::GeometrySolver;
use crate::geometry::shape::Geometry;
use crate::random::{Random, stream_of};

/// Removes redundant clues from the unique puzzles and full grids of one [`Geometry`].
///
/// The result depends only on the seed, the symmetry and the puzzle, in this and every later release.
/// It is minimal up to 16×16, or up to 12×12 with a variant other than X. Past that, a clue goes only
/// if singles put it back.
///
/// ```
/// use ninefold::geometry::{Geometry, GeometryMinimizer};
///
/// let geometry = Geometry::new(4)?;
/// let puzzle = GeometryMinimizer::new(&geometry, 1).minimize(&geometry.parse("1234 3412 2143 4321")?)?;
/// assert!(puzzle.iter().filter(|&&value| value != 0).count() <= 6);
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
pub struct GeometryMinimizer {
    geometry: Geometry,
    seed: u64,
    symmetry: Symmetry,
    solver: GeometrySolver,
    digger: GeometryDigger,
}

impl GeometryMinimizer {
    /// The seed settles the order in which clues are tried, and so which puzzle comes out.
    pub fn new(geometry: &Geometry, seed: u64) -> Self {
        let (solver, digger) = (GeometrySolver::new(geometry), GeometryDigger::new(geometry, Symmetry::None));
        Self { geometry: geometry.clone(), seed, symmetry: Symmetry::None, solver, digger }
    }

    /// Keeps a symmetry, by removing a clue only together with its images.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, digger: GeometryDigger::new(&self.geometry, symmetry), ..self }
    }

    /// Minimises one puzzle. It is an error if it is not unique, or lacks the symmetry.
    pub fn minimize(&mut self, puzzle: &[u8]) -> Result<Vec<u8>, GeometryError> {
        let status = self.solver.solve(puzzle)?.status();
        self.minimize_solved(puzzle, status, None)
    }

    /// As [`Self::minimize`], for a puzzle of known status. The result is meaningless once `cancel` is set.
    pub(crate) fn minimize_solved(
        &mut self,
        puzzle: &[u8],
        status: Status,
        cancel: Option<&AtomicBool>,
    ) -> Result<Vec<u8>, GeometryError> {
        if status != Status::Unique {
            return Err(GeometryError::new(format!("not a unique puzzle: {status}")));
        }
        if let Some(gap) = self.symmetry.gap(puzzle) {
            return Err(GeometryError::new(format!(
                "the clues lack the symmetry: {} is blank",
                self.geometry.place(gap)
            )));
        }
        let mut random = Random::new(self.seed, stream_of(&[puzzle]));
        let mut minimal = puzzle.to_vec();
        self.digger.dig(
            &mut minimal,
            0,
            &mut random,
            &Limits { time: None, cancel }.deadline(Duration::ZERO),
        );
        Ok(minimal)
    }
}

impl fmt::Debug for GeometryMinimizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GeometryMinimizer")
            .field("geometry", &self.geometry)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
