//! What a puzzle must be like, and how far from that a given one is.

use std::ops::RangeInclusive;

use super::hardness::{Hardness, Steps};
use super::request::{ImpossibleRequest, PuzzleRequest, count_patterns};
use super::solved::SolvedPuzzle;
use super::symmetry::Symmetry;
use crate::logic::{Interrupt, Rater};
use crate::random::Random;

/// No unique puzzle has fewer clues (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;
/// A range of clues that starts here or higher does not ask for minimal puzzles.
const PLENTY_OF_CLUES: usize = 27;

/// How far a puzzle is from the goal: first in clues, then in how it solves. Smaller is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    clues: usize,
    steps: Steps,
}

impl Distance {
    pub(super) const THERE: Self = Self { clues: 0, steps: Steps::Right };
}

/// A request that is not known to be impossible.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub(super) symmetry: Symmetry,
    clues: RangeInclusive<usize>,
    hardness: Option<Hardness>,
    /// Rates the puzzles for those who want to see their ratings.
    pub(crate) rater: Rater,
}

impl Goal {
    pub(crate) fn new(request: &PuzzleRequest) -> Result<Self, ImpossibleRequest> {
        let hardness = Hardness::new(request)?;
        let (symmetry, wanted) = (request.symmetry, request.clues.clone().unwrap_or(0..=81));
        count_patterns(9, FEWEST_CLUES, symmetry, &wanted)?;
        let mut clues = FEWEST_CLUES.max(*wanted.start())..=81.min(*wanted.end());
        let mut ceiling = Rater::DEFAULT_CEILING;
        if let Some(hardness) = &hardness {
            clues = hardness.narrow(clues)?;
            count_patterns(9, FEWEST_CLUES, symmetry, &clues)?;
            ceiling = ceiling.max(hardness.highest());
        }

        let rater = Rater::new().with_scale(request.scale).with_ceiling(ceiling);
        Ok(Self { symmetry, clues, hardness, rater })
    }

    /// How many clues the next dig must leave.
    pub(super) fn draw_floor(&self, random: &mut Random) -> usize {
        let (fewest, most) = self.clues.clone().into_inner();
        if fewest < PLENTY_OF_CLUES { 0 } else { fewest + random.below(most - fewest + 1) }
    }

    pub(super) fn distance(&self, board: &SolvedPuzzle, interrupt: Interrupt) -> Distance {
        let count = board.clues().len();
        match (count.abs_diff(count.clamp(*self.clues.start(), *self.clues.end())), &self.hardness) {
            (0, None) => Distance::THERE,
            (0, Some(hardness)) => Distance { clues: 0, steps: hardness.judge(board.puzzle(), interrupt) },
            (clues, _) => Distance { clues, steps: Steps::Unknown },
        }
    }
}
