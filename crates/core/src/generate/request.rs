//! The options of a list, and why some cannot be met.

use std::ops::RangeInclusive;

use super::pattern::Pattern;
use super::symmetry::Symmetry;
use crate::logic::{Difficulty, Rating, Scale, Technique};
use crate::random::stream_of;

/// The options of a list, as they were given. Rules other than the classic ones have no ratings.
#[derive(Clone, Debug, Default)]
pub struct PuzzleRequest {
    /// The symmetry of the pattern of clues.
    pub symmetry: Symmetry,
    /// With no range, the puzzles are minimal.
    pub clues: Option<RangeInclusive<usize>>,
    /// The cells of the clues.
    pub pattern: Option<Pattern>,
    /// With no range, the puzzles are unique.
    pub solutions: Option<RangeInclusive<u64>>,
    /// The rating of the hardest step.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The band of that rating.
    pub difficulty: Option<Difficulty>,
    /// The technique of that step.
    pub technique: Option<Technique>,
    /// The scale to judge those three on.
    pub scale: Scale,
    /// Asks for full grids, whatever else is said.
    pub full: bool,
}

impl PuzzleRequest {
    /// The seed of this request's list, for grids of so many cells. Each request gets other random numbers, so
    /// that a training set and a test set from one seed share no solution. Stored seeds depend on every word here.
    pub(crate) fn mixed_into(&self, seed: u64, cells: usize) -> u64 {
        if self.full {
            return seed;
        }
        let mut words = Vec::new();
        if let Some(rating) = &self.rating {
            words.push(format!("rating {}..{}", rating.start(), rating.end()));
        }
        if let Some(difficulty) = self.difficulty {
            words.push(format!("difficulty {difficulty}"));
        }
        if let Some(technique) = self.technique {
            words.push(format!("needs {technique}"));
        }
        // The scale chooses no puzzle by itself.
        if !words.is_empty() {
            words.push(format!("scale {}", self.scale));
        }
        if let Some(clues) = &self.clues {
            words.push(format!("clues {}..{}", clues.start(), cells.min(*clues.end())));
        }
        if self.symmetry != Symmetry::None {
            words.push(format!("symmetry {}", self.symmetry));
        }
        if let Some(pattern) = self.pattern {
            words.push(format!("pattern {pattern}"));
        }
        if let Some(solutions) = &self.solutions {
            words.push(format!("solutions {}..{}", solutions.start(), solutions.end()));
        }
        if words.is_empty() { seed } else { seed ^ stream_of(&[words.join(" ").as_bytes()]) }
    }
}

/// Why no puzzle can meet a [`Generator`](super::Generator)'s options.
///
/// ```
/// let error = ninefold::generate::Generator::new(7).with_clues(16..=16).puzzles(0..1).unwrap_err();
/// assert_eq!(error.to_string(), "no puzzle with fewer than 17 clues has a unique solution");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImpossibleRequest(pub(crate) String);

pub(crate) fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), ImpossibleRequest> {
    if holds { Ok(()) } else { Err(ImpossibleRequest(otherwise())) }
}

/// How many patterns of a grid of this size have the symmetry and a number of clues in the range. It is an
/// error if none can be a puzzle, which takes `fewest_possible` clues at least.
pub(crate) fn count_patterns(
    size: usize,
    fewest_possible: usize,
    symmetry: Symmetry,
    clues: &RangeInclusive<usize>,
) -> Result<u64, ImpossibleRequest> {
    let (cells, fewest, most) = (size * size, *clues.start(), *clues.end());
    require(fewest <= cells, || format!("a {size}×{size} grid has only {cells} cells"))?;
    require(fewest <= most, || format!("the range of clues {fewest}..{most} is empty"))?;
    require(most >= fewest_possible, || {
        let kind = if size == 9 { "puzzle".into() } else { format!("{size}×{size} puzzle") };
        format!("no {kind} with fewer than {fewest_possible} clues has a unique solution")
    })?;

    let mut with_clues = vec![0u64; cells + 1];
    with_clues[0] = 1;
    for orbit in symmetry.orbits(size) {
        for count in (orbit.len()..=cells).rev() {
            with_clues[count] = with_clues[count].saturating_add(with_clues[count - orbit.len()]);
        }
    }
    let fitting = &with_clues[fewest.max(fewest_possible)..=most.min(cells)];
    let patterns = fitting.iter().copied().fold(0, u64::saturating_add);
    require(patterns > 0, || {
        let step = if symmetry == Symmetry::Rotate90 { 4 } else { 2 };
        let centre = if size % 2 == 1 { ", or 1 more" } else { "" };
        format!("with {symmetry} symmetry, the number of clues is a multiple of {step}{centre}")
    })?;
    Ok(patterns)
}
