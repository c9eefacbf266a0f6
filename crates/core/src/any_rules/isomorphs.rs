//! Random and canonical isomorphs of puzzles of any rules.

use super::per_geometry::PerGeometry;
use super::puzzle::AnyPuzzle;
use crate::canon::{Transform, canonical_marks, minlex};
use crate::geometry::{Canonicalizer, Geometry, GeometryError, Shuffler};
use crate::grid::{Grid, Marks};
use crate::random::Random;

/// Makes random isomorphs. Give each thread its own.
#[derive(Default)]
pub struct AnyShuffler {
    general: PerGeometry<Shuffler>,
    // What it made last.
    cells: Vec<u8>,
    marks: Option<Marks>,
    solution: Vec<u8>,
}

impl AnyShuffler {
    /// Draws a transform that keeps the puzzle's rules, and applies it to the puzzle and to any solution.
    pub fn shuffle<'a>(
        &'a mut self,
        puzzle: AnyPuzzle<'a>,
        solution: Option<&[u8]>,
        random: &mut Random,
    ) -> (AnyPuzzle<'a>, Option<&'a [u8]>) {
        let geometry = puzzle.geometry();
        let apply: &dyn Fn(&[u8], &mut Vec<u8>) = if geometry.is_classic() {
            let transform = Transform::random(random);
            if let AnyPuzzle::Marks(marks) = puzzle {
                self.marks = Some(transform.apply_to_marks(marks));
            }
            &move |cells, image| {
                transform.apply(&Grid::from_valid_cells(cells)).values()[..].clone_into(image)
            }
        } else {
            let disguise = self.general.get(geometry, Shuffler::new).draw(random);
            &move |cells, image| disguise.apply(cells, image)
        };
        if let Some(solution) = solution {
            apply(solution, &mut self.solution);
        }
        let image = match (puzzle, &self.marks) {
            (AnyPuzzle::Marks(_), Some(marks)) => AnyPuzzle::Marks(marks),
            _ => {
                apply(&puzzle.givens(), &mut self.cells);
                AnyPuzzle::Cells(geometry, &self.cells)
            }
        };
        (image, solution.and(Some(&self.solution)))
    }
}

/// Finds canonical forms. Give each thread its own.
#[derive(Default)]
pub struct AnyCanonicalizer {
    general: PerGeometry<Result<Canonicalizer, GeometryError>>,
    // The form that it found last.
    cells: Vec<u8>,
    marks: Option<Marks>,
}

impl AnyCanonicalizer {
    /// Fails if these rules have too many symmetries for canonical forms.
    pub fn prepare(&mut self, geometry: &Geometry) -> Result<(), GeometryError> {
        if !geometry.is_classic()
            && let Err(why) = self.general.get(geometry, Canonicalizer::new)
        {
            return Err(why.clone());
        }
        Ok(())
    }

    /// The form that all isomorphs of a puzzle share. Its givens must not clash.
    ///
    /// # Panics
    /// If [`Self::prepare`] refuses its rules.
    pub fn canonical<'a>(&'a mut self, puzzle: AnyPuzzle<'a>) -> AnyPuzzle<'a> {
        match (puzzle.to_grid(), puzzle) {
            (Some(grid), _) => minlex(&grid).values()[..].clone_into(&mut self.cells),
            (None, AnyPuzzle::Marks(marks)) => {
                return AnyPuzzle::Marks(self.marks.insert(canonical_marks(marks)));
            }
            (None, AnyPuzzle::Cells(geometry, cells)) => {
                let general = self.general.get(geometry, Canonicalizer::new).as_ref();
                self.cells.resize(cells.len(), 0);
                general.expect("these rules have canonical forms").write_form(cells, &mut self.cells);
            }
        }
        AnyPuzzle::Cells(puzzle.geometry(), &self.cells)
    }
}
