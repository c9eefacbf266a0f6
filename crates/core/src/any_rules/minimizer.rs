//! Removing the redundant clues of puzzles of any rules.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::per_geometry::PerGeometry;
use super::puzzle::AnyPuzzle;
use crate::generate::{Minimizer, Symmetry};
use crate::geometry::{Answer, GeometryMinimizer};
use crate::grid::Grid;

/// Minimises puzzles that have been solved. Give each thread its own.
pub struct AnyMinimizer {
    seed: u64,
    symmetry: Symmetry,
    cancel: Arc<AtomicBool>,
    classic: Minimizer,
    general: PerGeometry<GeometryMinimizer>,
}

impl AnyMinimizer {
    /// Results are meaningless once `cancel` is set.
    pub fn new(seed: u64, symmetry: Symmetry, cancel: Arc<AtomicBool>) -> Self {
        let classic = Minimizer::new(seed).with_symmetry(symmetry);
        Self { seed, symmetry, cancel, classic, general: PerGeometry::default() }
    }

    /// For each puzzle, its cells without the redundant clues, or why it cannot be minimised.
    pub fn minimize_all(&mut self, solved: &[(AnyPuzzle, Answer)]) -> Vec<Result<Vec<u8>, String>> {
        let mut results: Vec<_> = solved.iter().map(|&(puzzle, answer)| self.start(puzzle, answer)).collect();
        let waiting = results.iter_mut().flatten().filter(|cells| cells.is_empty());
        for (cells, minimal) in waiting.zip(self.classic.finish()) {
            cells.extend_from_slice(minimal.values());
        }
        results
    }

    /// Classic puzzles are minimised together, so their cells stay empty until all have been started.
    fn start(&mut self, puzzle: AnyPuzzle, answer: Answer) -> Result<Vec<u8>, String> {
        let AnyPuzzle::Cells(geometry, cells) = puzzle else {
            return Err("pencil marks cannot be minimised".into());
        };
        let result = if let Some(grid) = puzzle.classic_givens() {
            let started =
                self.classic.start(&grid, answer.status(), answer.solution().map(Grid::from_valid_cells));
            started.map(|()| Vec::new()).map_err(|why| why.to_string())
        } else {
            let build =
                |geometry: &_| GeometryMinimizer::new(geometry, self.seed).with_symmetry(self.symmetry);
            let general = self.general.get(geometry, build);
            general.minimize_solved(cells, answer.status(), Some(&self.cancel)).map_err(|why| why.to_string())
        };
        result.map_err(|why| puzzle.clash().map_or(why, |clash| clash.to_string()))
    }
}
