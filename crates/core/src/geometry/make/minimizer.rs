//! Removing the redundant clues of given puzzles.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::dig::Digger;
use crate::engine::{Limits, Status};
use crate::generate::Symmetry;
use crate::geometry::error::GeometryError;
use crate::geometry::search::GeometrySolver;
use crate::geometry::shape::Geometry;
use crate::random::Random;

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
    solver: GeometrySolver,
    digger: Digger,
}

impl GeometryMinimizer {
    /// The seed settles the order in which clues are tried, and so which puzzle comes out.
    pub fn new(geometry: &Geometry, seed: u64) -> Self {
        let (solver, digger) = (GeometrySolver::new(geometry), Digger::new(geometry, Symmetry::None));
        Self { geometry: geometry.clone(), seed, solver, digger }
    }

    /// Keeps a symmetry, by removing a clue only together with its images.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { digger: Digger::new(&self.geometry, symmetry), ..self }
    }

    /// Minimises one puzzle. It is an error if it is not unique, or lacks the symmetry.
    pub fn minimize(&mut self, puzzle: &[u8]) -> Result<Vec<u8>, GeometryError> {
        let status = self.solver.solve(puzzle)?.status();
        self.minimize_solved(puzzle, status, None)
    }

    /// As [`Self::minimize`], for a puzzle of known status. The result is meaningless once `cancel` is set.
    #[doc(hidden)]
    pub fn minimize_solved(
        &mut self,
        puzzle: &[u8],
        status: Status,
        cancel: Option<&AtomicBool>,
    ) -> Result<Vec<u8>, GeometryError> {
        if status != Status::Unique {
            return Err(GeometryError::new(format!("not a unique puzzle: {status}")));
        }
        let with_clues =
            self.digger.orbits.iter().filter(|orbit| orbit.iter().any(|&cell| puzzle[cell] != 0));
        if let Some(&gap) = with_clues.flatten().find(|&&cell| puzzle[cell] == 0) {
            return Err(GeometryError::new(format!(
                "the clues lack the symmetry: {} is blank",
                self.geometry.place(gap)
            )));
        }
        // Drawing by content (FNV-1a) keeps a result the same wherever its puzzle stands in the input.
        let mix = |hash: u64, &value: &u8| (hash ^ u64::from(value)).wrapping_mul(0x100_0000_01b3);
        let mut random = Random::new(self.seed, puzzle.iter().fold(0xcbf2_9ce4_8422_2325, mix));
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
