//! A request for puzzles that is not known to be impossible.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::census::Census;
use super::dig::orbits;
use crate::engine::Status;
use crate::generate::Symmetry;
use crate::geometry::error::GeometryError;
use crate::geometry::search::GeometrySolver;
use crate::geometry::shape::Geometry;
use crate::random::Random;

/// How long to spend on showing that a request is impossible. It decides no puzzle.
const PROOF_TIME: Duration = Duration::from_secs(3);

/// The start of a seed's list of puzzles. Threads share one plan.
pub struct Plan {
    pub(super) geometry: Geometry,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    /// None asks for as few clues as one pass of removal leaves.
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) census: Option<Census>,
}

impl Plan {
    pub fn new(
        geometry: &Geometry,
        seed: u64,
        symmetry: Symmetry,
        clues: Option<RangeInclusive<usize>>,
        count: u64,
    ) -> Result<Self, GeometryError> {
        let orbits = orbits(symmetry, geometry.size());
        let clues = clues.map(|clues| *clues.start()..=geometry.cells().min(*clues.end()));
        let patterns = count_patterns(geometry, symmetry, &orbits, clues.as_ref())?;
        let noun = if patterns == 1 { "grids" } else { "puzzles" };
        let too_few = |how: &str, total: u64| {
            GeometryError::new(format!(
                "{how} {total} different {geometry} {noun} fit this request, and {count} were asked for"
            ))
        };
        let grids_needed = count.div_ceil(patterns).max(1);
        match geometry.count_grids(grids_needed) {
            Some(0) => {
                return Err(GeometryError::new(format!(
                    "no {geometry} grid exists: its rules cannot all be kept"
                )));
            }
            Some(grids) if grids < grids_needed && geometry.size() > 4 => {
                return Err(too_few(if patterns == 1 { "only" } else { "at most" }, grids * patterns));
            }
            _ => {}
        }
        let mut census = (geometry.size() == 4).then(|| Census::new(geometry, &orbits, clues.as_ref()));
        if let Some(census) = &mut census {
            match census.total() as u64 {
                0 => {
                    return Err(GeometryError::new(format!(
                        "no {geometry} puzzle with those clues has a unique solution"
                    )));
                }
                total if total < count => return Err(too_few("only", total)),
                _ => census.draw(count as usize, &mut Random::new(seed, 0)),
            }
        }
        Ok(Self { geometry: geometry.clone(), seed, symmetry, clues, census })
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Whether two draws are at all likely to give the same puzzle, so that repeats must be skipped.
    pub fn may_repeat(&self) -> bool {
        let (size, fewest) = (self.geometry.size(), self.clues.as_ref().map_or(0, |clues| *clues.start()));
        self.census.is_none() && (size <= 6 || size <= 12 && fewest + 8 >= size * size)
    }
}

/// How many patterns of clues have the symmetry and a fitting number of clues, if any has.
fn count_patterns(
    geometry: &Geometry,
    symmetry: Symmetry,
    orbits: &[Vec<usize>],
    clues: Option<&RangeInclusive<usize>>,
) -> Result<u64, GeometryError> {
    let (size, cells) = (geometry.size(), geometry.cells());
    let (fewest, most) = clues.cloned().map_or((0, cells), RangeInclusive::into_inner);
    let mut with_clues = vec![0u64; cells + 1];
    with_clues[0] = 1;
    for orbit in orbits {
        for count in (orbit.len()..=cells).rev() {
            with_clues[count] = with_clues[count].saturating_add(with_clues[count - orbit.len()]);
        }
    }
    let fitting = with_clues.get(fewest.max(size - 1)..=most).unwrap_or_default();
    let cause = match fitting.iter().fold(0u64, |sum, &patterns| sum.saturating_add(patterns)) {
        0 if fewest > cells => format!("a {size}×{size} grid has only {cells} cells"),
        0 if fewest > most => format!("the range of clues {fewest}..{most} is empty"),
        0 if most < size - 1 => {
            format!("no {size}×{size} puzzle with fewer than {} clues has a unique solution", size - 1)
        }
        0 => format!("no {size}×{size} pattern with {symmetry} symmetry has that number of clues"),
        patterns => return Ok(patterns),
    };
    Err(GeometryError::new(cause))
}

impl Geometry {
    /// How many full grids there are, up to `limit`, unless that is hard to tell.
    #[doc(hidden)]
    pub fn count_grids(&self, limit: u64) -> Option<u64> {
        // Past 12×12 one grid has more relabellings than anyone asks for, and only a crude flaw in the regions
        // can be proved.
        let time = match (self.size(), self.boxes()) {
            (..=12, _) => PROOF_TIME,
            (_, None) => PROOF_TIME / 20,
            _ => return None,
        };
        let mut solver = GeometrySolver::new(self).with_limit(limit).with_time_limit(time);
        let answer = solver.solve_fitting(&vec![0; self.cells()]).at(0);
        (answer.status() != Status::Timeout).then(|| answer.solutions())
    }
}
