//! The flags that say which puzzles to make.

use std::ops::RangeInclusive;

use crate::cli::values::{clue_range, grid_file, scale_parser, solution_range, symmetry_parser};
use ninefold_core::generate::{Pattern, PuzzleRequest, Symmetry};
use ninefold_core::logic::{Difficulty, Rating, Scale, Technique};

#[derive(clap::Args)]
pub(super) struct KindArgs {
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = symmetry_parser(), help_heading = "Puzzles")]
    symmetry: Symmetry,

    /// How many clues, such as 22..24 or 36; from 27 up, puzzles need not be minimal
    #[arg(long, value_name = "A..B", value_parser = clue_range, help_heading = "Puzzles")]
    clues: Option<RangeInclusive<usize>>,

    /// The cells of the clues: 81 characters in which . or 0 is a blank, or a file with a drawn grid
    #[arg(long, value_name = "MASK", value_parser = pattern, help_heading = "Puzzles")]
    pattern: Option<Pattern>,

    /// How many solutions each puzzle has, such as 2..16 [default: 1]
    #[arg(long, value_name = "A..B", value_parser = solution_range, help_heading = "Puzzles")]
    solutions: Option<RangeInclusive<u64>>,

    /// The rating, such as 2.6..3.4 or 10.5..
    #[arg(long, value_name = "A..B", value_parser = rating_range, help_heading = "Puzzles")]
    rating: Option<RangeInclusive<Rating>>,

    /// The difficulty: easy, medium, hard or diabolical
    #[arg(long, value_name = "WORD", help_heading = "Puzzles")]
    difficulty: Option<Difficulty>,

    /// The technique of the hardest step, such as x-wing, swordfish or forcing-chain
    #[arg(long, value_name = "TECHNIQUE", help_heading = "Puzzles")]
    needs: Option<Technique>,

    /// The scale to choose and rate puzzles on
    #[arg(long, default_value = "sukaku", value_parser = scale_parser(), help_heading = "Puzzles")]
    scale: Scale,

    /// Make full grids, and remove no clues
    #[arg(long, help_heading = "Puzzles", conflicts_with_all = ["symmetry", "clues", "pattern", "solutions", "rating", "difficulty", "needs"])]
    pub(super) full: bool,
}

impl KindArgs {
    pub(super) fn request(&self) -> PuzzleRequest {
        let Self { symmetry, pattern, difficulty, needs: technique, scale, full, .. } = *self;
        let (clues, solutions, rating) = (self.clues.clone(), self.solutions.clone(), self.rating.clone());
        PuzzleRequest { symmetry, clues, pattern, solutions, rating, difficulty, technique, scale, full }
    }
}

/// Reads a mask, or the file that it names.
fn pattern(text: &str) -> Result<Pattern, String> {
    match grid_file(text)? {
        Some(drawn) => drawn.parse().map_err(|error| format!("{error}")),
        None => text.parse().map_err(|error| format!("there is no such file, and {error}")),
    }
}

/// Reads `A..B` with both ends included, `A..`, `..B` or one rating.
fn rating_range(text: &str) -> anyhow::Result<RangeInclusive<Rating>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, open| if end.is_empty() && !text.is_empty() { Ok(open) } else { end.parse() };
    let low = end(low, Rating::from_tenths(0))?;
    Ok(low..=end(high.strip_prefix('=').unwrap_or(high), Rating::MAX.max(low))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_of_ratings_may_be_open() {
        let read = |text| rating_range(text).ok().map(|range| [range.start().tenths(), range.end().tenths()]);
        assert_eq!(read("2.6..3"), Some([26, 30]));
        assert_eq!(["4.2", "4..", "..2.3"].map(read), [Some([42, 42]), Some([40, 119]), Some([0, 23])]);
        assert_eq!(["", "hard", "3.25..4", "3-4"].map(read), [None; 4]);
    }
}
