//! A request for puzzles that is not known to be impossible.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::census::Census4x4;
use super::repeats::RepeatFilter;
use crate::engine::Status;
use crate::generate::{ImpossibleRequest, PuzzleRequest, Symmetry, count_patterns, require};
use crate::geometry::search::GeometrySolver;
use crate::geometry::shape::Geometry;
use crate::logic::Scale;
use crate::random::Random;

/// How long to spend on showing that a request is impossible. It decides no puzzle.
const PROOF_TIME: Duration = Duration::from_secs(3);

/// The start of a seed's list of puzzles. Threads share one plan.
pub(crate) struct DrawPlan {
    pub(super) geometry: Geometry,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    /// None asks for as few clues as one pass of removal leaves.
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) census: Option<Census4x4>,
}

impl DrawPlan {
    /// Fails if the list is known to have fewer than `count` puzzles.
    pub(crate) fn new(
        geometry: &Geometry,
        seed: u64,
        request: &PuzzleRequest,
        count: u64,
    ) -> Result<Self, ImpossibleRequest> {
        require(request.pattern.is_none() && request.solutions.is_none(), || {
            format!("patterns and numbers of solutions are only for classic 9×9 puzzles, not for {geometry}")
        })?;
        let PuzzleRequest {
            symmetry,
            clues,
            rating: None,
            difficulty: None,
            technique: None,
            scale: Scale::Sukaku,
            full,
            ..
        } = request.clone()
        else {
            return Err(ImpossibleRequest(format!(
                "ratings, difficulties, techniques and scales are only for classic 9×9 puzzles, not for {geometry}"
            )));
        };
        let (size, cells) = (geometry.size(), geometry.cells());
        // The library asks for full grids by their number of clues.
        let full = full || clues.as_ref().is_some_and(|clues| *clues.start() == cells);
        let seed = if full { seed } else { request.mixed_into(seed, cells) };
        let clues = if full { Some(cells..=cells) } else { clues };
        let patterns = count_patterns(size, size - 1, symmetry, clues.as_ref().unwrap_or(&(0..=cells)))?;
        let clues = clues.map(|clues| *clues.start()..=cells.min(*clues.end()));
        let noun = if patterns == 1 { "grids" } else { "puzzles" };
        let too_few = |how: &str, total: u64| {
            format!("{how} {total} different {geometry} {noun} fit this request, and {count} were asked for")
        };

        let grids_needed = count.div_ceil(patterns).max(1);
        if let Some(grids) = geometry.count_grids(grids_needed) {
            require(grids > 0, || format!("no {geometry} grid exists: its rules cannot all be kept"))?;
            let how = if patterns == 1 { "only" } else { "at most" };
            require(grids >= grids_needed || size == 4, || too_few(how, grids * patterns))?;
        }
        let mut census =
            (size == 4).then(|| Census4x4::new(geometry, &symmetry.orbits(size), clues.as_ref()));
        if let Some(census) = &mut census {
            let total = census.total() as u64;
            require(total > 0, || format!("no {geometry} puzzle with those clues has a unique solution"))?;
            require(total >= count, || too_few("only", total))?;
            census.draw(count as usize, &mut Random::new(seed, 0));
        }
        Ok(Self { geometry: geometry.clone(), seed, symmetry, clues, census })
    }

    /// About as many draws as take a millisecond, and at least one.
    pub(crate) fn task_size(&self) -> u64 {
        (1_000_000 / (self.geometry.cells() as u64).pow(3)).max(1)
    }

    /// Present if two draws are at all likely to give the same puzzle, so that repeats must be skipped.
    pub(crate) fn repeat_filter(&self) -> Option<RepeatFilter> {
        let (size, fewest) = (self.geometry.size(), self.clues.as_ref().map_or(0, |clues| *clues.start()));
        let may_repeat = self.census.is_none() && (size <= 6 || size <= 12 && fewest + 8 >= size * size);
        may_repeat.then(|| RepeatFilter::new(&self.geometry))
    }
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
