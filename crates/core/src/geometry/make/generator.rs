//! The generator of the library.

use std::ops::RangeInclusive;

use super::drawer::{GeneratedPuzzle, PuzzleDrawer};
use super::plan::DrawPlan;
use crate::generate::{PuzzleRequest, Symmetry};
use crate::geometry::error::GeometryError;
use crate::geometry::shape::Geometry;

/// Makes different puzzles of one [`Geometry`], each with exactly one solution.
///
/// A seed and the options stand for one list, in this and every later release. By default puzzles are
/// minimal up to 16×16, or up to 12×12 with a variant other than X. Larger ones are solved by singles.
/// For classic rules the list is not that of [`Generator`](crate::generate::Generator), which is faster.
///
/// ```
/// use ninefold::geometry::{Geometry, GeometryGenerator};
///
/// let generator = GeometryGenerator::new(&Geometry::new(6)?, 1).with_clues(14..=14);
/// for made in generator.puzzles(3)? {
///     assert_eq!(made?.clues(), 14);
/// }
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GeometryGenerator {
    geometry: Geometry,
    seed: u64,
    request: PuzzleRequest,
}

impl GeometryGenerator {
    /// A generator of puzzles with no symmetry.
    pub fn new(geometry: &Geometry, seed: u64) -> Self {
        Self { geometry: geometry.clone(), seed, request: PuzzleRequest::default() }
    }

    /// Gives the pattern of clues a symmetry.
    #[must_use]
    pub fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.symmetry = symmetry;
        self
    }

    /// Asks for a number of clues, in place of a minimal puzzle. As many as there are cells gives full grids.
    #[must_use]
    pub fn with_clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.request.clues = Some(clues);
        self
    }

    /// The first `count` puzzles of the list.
    ///
    /// A request that is known to be impossible is refused at once. If the search gives up later, the
    /// last item is an error.
    ///
    /// ```
    /// use ninefold::geometry::{Geometry, GeometryGenerator};
    ///
    /// let full = GeometryGenerator::new(&Geometry::new(4)?, 1).with_clues(16..=16);
    /// assert_eq!(full.puzzles(288)?.count(), 288);
    /// assert!(full.puzzles(289).is_err());
    /// # Ok::<(), ninefold::geometry::GeometryError>(())
    /// ```
    pub fn puzzles(
        &self,
        count: u64,
    ) -> Result<impl Iterator<Item = Result<GeneratedPuzzle, GeometryError>> + Send + use<>, GeometryError>
    {
        let plan = DrawPlan::new(&self.geometry, self.seed, &self.request, count)?;
        let (mut drawer, mut repeats, mut numbers, mut left) =
            (PuzzleDrawer::new(&plan), plan.repeat_filter(), 0.., count);
        let mut next = move || {
            for number in numbers.by_ref() {
                let made = drawer.draw(&plan, number, None, None)?;
                if let (Some(made), Some(repeats)) = (&made, &mut repeats)
                    && repeats.index_of(number, made.puzzle())?.is_none()
                {
                    continue;
                }
                return Ok(made);
            }
            Ok(None)
        };
        Ok(std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            next().inspect_err(|_| left = 0).transpose()
        }))
    }
}
