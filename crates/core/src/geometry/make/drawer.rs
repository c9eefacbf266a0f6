//! Making the puzzles of a plan, each from its own stream of random numbers.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::dig::GeometryDigger;
use super::fill::GridFiller;
use super::plan::DrawPlan;
use crate::engine::Limits;
use crate::generate::ImpossibleRequest;
use crate::geometry::alphabet::count_clues;
use crate::random::Random;

/// A puzzle and its one solution.
///
/// ```
/// use ninefold::geometry::{Geometry, GeometryGenerator};
///
/// let geometry = Geometry::new(4)?;
/// let made = GeometryGenerator::new(&geometry, 1).puzzles(1)?.next().unwrap()?;
/// assert!(geometry.solves(made.solution(), made.puzzle()));
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GeneratedPuzzle {
    puzzle: Vec<u8>,
    solution: Vec<u8>,
}

impl GeneratedPuzzle {
    /// The clues, with 0 for a blank.
    pub fn puzzle(&self) -> &[u8] {
        &self.puzzle
    }

    /// The full grid.
    pub fn solution(&self) -> &[u8] {
        &self.solution
    }

    /// The number of clues.
    pub fn clues(&self) -> usize {
        count_clues(&self.puzzle)
    }
}

/// One thread's memory for making puzzles.
pub(crate) struct PuzzleDrawer {
    filler: GridFiller,
    digger: GeometryDigger,
}

impl PuzzleDrawer {
    pub(crate) fn new(plan: &DrawPlan) -> Self {
        Self { filler: GridFiller::default(), digger: GeometryDigger::new(&plan.geometry, plan.symmetry) }
    }

    /// The draw of this number, or None if `cancel` was set or `time` ran out.
    pub(crate) fn draw(
        &mut self,
        plan: &DrawPlan,
        number: u64,
        time: Option<Duration>,
        cancel: Option<&AtomicBool>,
    ) -> Result<Option<GeneratedPuzzle>, ImpossibleRequest> {
        let (geometry, deadline) = (&plan.geometry, Limits { time, cancel }.deadline(Duration::ZERO));
        if deadline.stops(0) {
            return Ok(None);
        }
        if let Some(census) = &plan.census {
            let [puzzle, solution] = census.get(number as usize);
            return Ok(Some(GeneratedPuzzle { puzzle, solution }));
        }
        let mut random = Random::new(plan.seed, number);
        let (fewest, most) = plan.clues.clone().map_or((0, usize::MAX), |clues| clues.into_inner());
        // Some seconds' worth, at each size.
        let attempts = (10_000_000_000 / (geometry.cells() as u64).pow(3)).max(100);
        let mut nearest = usize::MAX;
        for _ in 0..attempts {
            let solution = self.filler.fill(&self.digger.network, &mut random, &deadline);
            let Some(solution) = solution else {
                let cause =
                    format!("gave up looking for a {geometry} grid: these rules allow very few, or none");
                return if deadline.was_missed() { Ok(None) } else { Err(ImpossibleRequest(cause)) };
            };
            let floor = if fewest == 0 { 0 } else { fewest + random.below(most - fewest + 1) };
            let mut made = GeneratedPuzzle { puzzle: solution.clone(), solution };
            self.digger.dig(&mut made.puzzle, floor, &mut random, &deadline);
            if deadline.was_missed() {
                return Ok(None);
            }
            if made.clues() <= most {
                return Ok(Some(made));
            }
            nearest = nearest.min(made.clues());
        }
        Err(ImpossibleRequest(format!(
            "gave up looking for a {geometry} puzzle with {most} clues or fewer: the best of {attempts} attempts had {nearest}"
        )))
    }
}
