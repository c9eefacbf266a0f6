//! What a puzzle must be like, and how far from that a given one is.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::dig::{Dig, DigWhile};
use super::hardness::{Hardness, Steps};
use super::pattern::Pattern;
use super::request::{ImpossibleRequest, PuzzleRequest, count_patterns, require};
use super::resistance::ResistanceGauge;
use super::solved::SolvedPuzzle;
use super::symmetry::Symmetry;
use crate::logic::{Difficulty, Interrupt, Rater, Rating};
use crate::near::FEWEST_CLUES;
use crate::random::Random;

/// A range of clues that starts here or higher does not ask for minimal puzzles.
const PLENTY_OF_CLUES: usize = 27;
/// Every solution is counted, so a puzzle takes time in proportion to them.
const MOST_SOLUTIONS: u64 = 1_000_000;
/// With fewer clues, two digits are in none of them, and there are far more solutions than that.
const FEWEST_CLUES_IF_COUNTED: usize = 8;
/// A dig stops at this many times the fewest solutions that are wanted, so that an open range is quick.
const WIDEST_RANGE: u64 = 100;
/// A dig that stops so soon often leaves this many clues. A request for fewer needs all of its range.
const USUAL_CLUES: usize = 22;
/// From here up, rating every attempt would be too slow.
const EXTREME: Rating = Rating::from_tenths(91);

/// How far a puzzle is from the goal: in solutions, in clues, and then in how it solves. Smaller is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    solutions: u64,
    clues: usize,
    pub(super) steps: Steps,
}

impl Distance {
    pub(super) const THERE: Self = Self { solutions: 0, clues: 0, steps: Steps::Right };
}

/// A request that is not known to be impossible.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub(super) symmetry: Symmetry,
    pub(super) pattern: Option<Pattern>,
    pub(super) solutions: RangeInclusive<u64>,
    pub(super) dig_while: DigWhile,
    clues: RangeInclusive<usize>,
    hardness: Option<Hardness>,
    /// Rates the puzzles for those who want to see their ratings.
    pub(crate) rater: Rater,
}

impl Goal {
    pub(crate) fn new(request: &PuzzleRequest) -> Result<Self, ImpossibleRequest> {
        let (hardness, solutions) = (Hardness::new(request)?, solutions_of(request)?);
        let is_unique = *solutions.end() == 1;
        require(is_unique || hardness.is_none(), || "only a puzzle with one solution has a rating".into())?;

        let (symmetry, mut wanted) = (request.symmetry, request.clues.clone().unwrap_or(0..=81));
        if let Some(pattern) = request.pattern {
            check_pattern(pattern, &wanted, symmetry, is_unique)?;
            wanted = pattern.0.len()..=pattern.0.len();
        }
        let fewest = if is_unique { FEWEST_CLUES } else { FEWEST_CLUES_IF_COUNTED };
        require(is_unique || *wanted.end() >= fewest, || {
            format!("so few clues leave over {MOST_SOLUTIONS} solutions")
        })?;
        count_patterns(9, fewest, symmetry, &wanted)?;
        // Three blanks or fewer can be filled in only one way.
        let most = if *solutions.start() == 1 { 81 } else { 77 };
        require(*wanted.start() <= most, || {
            format!("a puzzle with several solutions has at most {most} clues")
        })?;
        let mut clues = fewest.max(*wanted.start())..=most.min(*wanted.end());
        let mut ceiling = Rater::DEFAULT_CEILING;
        if let Some(hardness) = &hardness {
            clues = hardness.narrow(clues)?;
            count_patterns(9, fewest, symmetry, &clues)?;
            ceiling = ceiling.max(hardness.highest());
        }

        let dig_while = match request.difficulty {
            Some(Difficulty::Easy) => DigWhile::Easy,
            _ if is_unique => DigWhile::Unique,
            _ if request.pattern.is_some() || *clues.end() < USUAL_CLUES => {
                DigWhile::Counted { most: *solutions.end() }
            }
            _ => DigWhile::Counted { most: (WIDEST_RANGE * solutions.start()).min(*solutions.end()) },
        };
        let rater = Rater::new().with_scale(request.scale).with_ceiling(ceiling);
        Ok(Self { symmetry, pattern: request.pattern, solutions, dig_while, clues, hardness, rater })
    }

    /// Whether the puzzles need not be minimal.
    pub(super) fn has_plenty_of_clues(&self) -> bool {
        *self.clues.start() >= PLENTY_OF_CLUES
    }

    /// Whether the puzzles are too hard to rate each attempt.
    pub(super) fn is_extreme(&self) -> bool {
        self.lowest_rating() >= EXTREME
    }

    pub(super) fn lowest_rating(&self) -> Rating {
        self.hardness.as_ref().map_or(Rating::from_tenths(0), Hardness::lowest)
    }

    /// How many searches are worth running side by side. Slow ones would only hold up each other's puzzles.
    pub(crate) fn searches_at_once(&self) -> usize {
        if self.is_extreme() || self.pattern.is_some() { 1 } else { self.dig_while.lockstep() }
    }

    /// Starts a dig, and draws how many clues it must leave, and how many solutions it may.
    pub(super) fn dig(&self, board: SolvedPuzzle, random: &mut Random) -> Dig {
        let (fewest, most) = self.clues.clone().into_inner();
        let floor = match self.pattern {
            Some(_) => most,
            None if self.has_plenty_of_clues() => fewest + random.below(most - fewest + 1),
            None if *self.solutions.end() > 1 => fewest,
            None => 0,
        };
        let mut dig = Dig::new(board, self.symmetry, floor, random);
        if let DigWhile::Counted { most } = self.dig_while {
            dig.most_solutions = most - random.below((most - self.solutions.start()) as usize + 1) as u64;
        }
        dig
    }

    pub(super) fn distance(&self, dig: &Dig, gauge: &mut ResistanceGauge, interrupt: Interrupt) -> Distance {
        let (board, count) = (dig.board(), dig.board().clues().len());
        let solutions =
            dig.solutions.abs_diff(dig.solutions.clamp(*self.solutions.start(), *self.solutions.end()));
        let clues = count.abs_diff(count.clamp(*self.clues.start(), *self.clues.end()));
        let steps = if clues > 0 {
            Steps::Unknown
        } else if self.is_extreme() {
            Steps::Unrated(Reverse(gauge.measure(board, self.rater.scale)))
        } else {
            self.rate(board, interrupt)
        };
        Distance { solutions, clues, steps }
    }

    pub(super) fn rate(&self, board: &SolvedPuzzle, interrupt: Interrupt) -> Steps {
        self.hardness.as_ref().map_or(Steps::Right, |hardness| hardness.judge(board.puzzle(), interrupt))
    }
}

fn solutions_of(request: &PuzzleRequest) -> Result<RangeInclusive<u64>, ImpossibleRequest> {
    let (fewest, most) = request.solutions.clone().unwrap_or(1..=1).into_inner();
    require(fewest <= most, || format!("the range of solutions {fewest}..{most} is empty"))?;
    require(most > 0, || "only puzzles that have a solution can be made".into())?;
    require(fewest <= MOST_SOLUTIONS, || {
        format!("no puzzle with over {MOST_SOLUTIONS} solutions can be made")
    })?;
    Ok(fewest.max(1)..=most.min(MOST_SOLUTIONS))
}

fn check_pattern(
    pattern: Pattern,
    clues: &RangeInclusive<usize>,
    symmetry: Symmetry,
    is_unique: bool,
) -> Result<(), ImpossibleRequest> {
    let count = pattern.0.len();
    require(clues.contains(&count), || format!("the pattern has {count} clues, which is outside the range"))?;
    let is_symmetric = pattern.0.iter().all(|cell| (symmetry.orbit(cell) - pattern.0).is_empty());
    require(is_symmetric, || format!("the pattern lacks {symmetry} symmetry"))?;
    match pattern.swappable_lines() {
        Some(lines) if is_unique && count >= FEWEST_CLUES => Err(ImpossibleRequest(format!(
            "the pattern has no unique puzzle: {lines} have no clue, so any solution could swap them"
        ))),
        _ => Ok(()),
    }
}
