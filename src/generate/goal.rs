//! What a puzzle must be like, and how far from that a given one is.

use std::ops::RangeInclusive;

use super::board::Board;
use super::symmetry::Symmetry;
use crate::engine::Status;
use crate::logic::{self, Difficulty, Rating, Technique, TechniqueSet};
use crate::random::Random;

/// No unique puzzle has fewer clues (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;
/// A range of clues that starts here or higher does not ask for minimal puzzles.
const PLENTY_OF_CLUES: usize = 27;
/// Each full house completes a unit, and only 21 of the 27 units are independent.
const FEWEST_CLUES_FOR_FULL_HOUSES: usize = 81 - 21;

/// The options as they were given.
#[derive(Clone, Debug, Default)]
pub(super) struct Request {
    pub(super) symmetry: Symmetry,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) rating: Option<RangeInclusive<Rating>>,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) technique: Option<Technique>,
}

/// Why no puzzle can meet a [`Generator`](super::Generator)'s options.
///
/// ```
/// let error = ninefold::generate::Generator::new(7).with_clues(16..=16).puzzles(0..1).unwrap_err();
/// assert_eq!(error.to_string(), "no puzzle with fewer than 17 clues has a unique solution");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImpossibleRequest(String);

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), ImpossibleRequest> {
    if holds { Ok(()) } else { Err(ImpossibleRequest(otherwise())) }
}

/// How far a puzzle is from the goal: first in clues, then in how it solves. Smaller is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    clues: usize,
    steps: Steps,
}

impl Distance {
    pub(super) const THERE: Self = Self { clues: 0, steps: Steps::Right };
}

/// How a puzzle solves, from the most to the least promising.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Steps {
    Right,
    /// A wanted technique is used, but so is a harder one.
    WantedButHarder,
    /// Too hard, but a wanted technique's smaller kin is used, which may grow into it.
    KinButHarder,
    Harder,
    /// By this many tenths.
    Easier(u8),
    /// Not looked at, because the clues are wrong.
    Unknown,
}

/// A request that is not known to be impossible.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) symmetry: Symmetry,
    clues: RangeInclusive<usize>,
    hardness: Option<Hardness>,
}

impl Goal {
    pub(super) fn new(request: &Request) -> Result<Self, ImpossibleRequest> {
        let hardness = Hardness::new(request)?;
        let (fewest, most) = request.clues.clone().map_or((0, 81), RangeInclusive::into_inner);
        require(most >= FEWEST_CLUES, || {
            format!("no puzzle with fewer than {FEWEST_CLUES} clues has a unique solution")
        })?;
        require(fewest <= 81, || "a grid has only 81 cells".into())?;
        require(fewest <= most, || format!("the range of clues {fewest}..{most} is empty"))?;
        let mut clues = fewest.max(FEWEST_CLUES)..=most.min(81);
        if let Some(hardness) = &hardness {
            clues = hardness.narrow(clues)?;
        }
        let symmetry = request.symmetry;
        require(clues.clone().any(|count| symmetry.allows(count)), || {
            format!("with {symmetry} symmetry, the number of clues is a multiple of 4, or 1 more")
        })?;
        Ok(Self { symmetry, clues, hardness })
    }

    /// How many clues the next dig must leave.
    pub(super) fn draw_floor(&self, random: &mut Random) -> usize {
        let (fewest, most) = self.clues.clone().into_inner();
        if fewest < PLENTY_OF_CLUES { 0 } else { fewest + random.below(most - fewest + 1) }
    }

    pub(super) fn distance(&self, board: &Board) -> Distance {
        let count = board.clues().len();
        match (count.abs_diff(count.clamp(*self.clues.start(), *self.clues.end())), &self.hardness) {
            (0, None) => Distance::THERE,
            (0, Some(hardness)) => Distance { clues: 0, steps: hardness.judge(board) },
            (clues, _) => Distance { clues, steps: Steps::Unknown },
        }
    }
}

/// What the hardest step may be.
#[derive(Clone, Debug)]
struct Hardness {
    techniques: Vec<Technique>,
    /// From the lowest to the highest rating that is both wanted and possible.
    ratings: RangeInclusive<Rating>,
    /// Whether a puzzle beyond the techniques will do.
    beyond: bool,
}

impl Hardness {
    fn new(request: &Request) -> Result<Option<Self>, ImpossibleRequest> {
        let Request { rating, difficulty, technique, .. } = request;
        if rating.is_none() && difficulty.is_none() && technique.is_none() {
            return Ok(None);
        }
        // Wherever direct claiming applies, a hidden single or direct pointing does too.
        let hardest = Technique::ALL
            .iter()
            .filter(|&&technique| technique != Technique::DirectClaiming && technique.is_basic());
        let forms = hardest.flat_map(|&kind| kind.ratings().map(move |rating| (kind, rating)));
        let (mut techniques, ratings): (Vec<Technique>, Vec<Rating>) = forms
            .filter(|form| technique.is_none_or(|technique| technique == form.0))
            .filter(|form| rating.as_ref().is_none_or(|range| range.contains(&form.1)))
            .filter(|form| difficulty.is_none_or(|band| band == form.1.difficulty()))
            .unzip();
        techniques.dedup();
        let (Some(&lowest), Some(&highest)) = (ratings.iter().min(), ratings.iter().max()) else {
            return Err(ImpossibleRequest(conflict(request)));
        };
        let beyond = *difficulty == Some(Difficulty::Diabolical) && rating.is_none() && technique.is_none();
        Ok(Some(Self { techniques, ratings: lowest..=highest, beyond }))
    }

    /// Leaves out numbers of clues that no such puzzle has.
    fn narrow(&self, clues: RangeInclusive<usize>) -> Result<RangeInclusive<usize>, ImpossibleRequest> {
        let (mut fewest, mut most) = clues.into_inner();
        if self.techniques == [Technique::FullHouse] {
            fewest = fewest.max(FEWEST_CLUES_FOR_FULL_HOUSES);
            require(fewest <= most, || {
                format!("a puzzle that needs only full houses has at least {fewest} clues")
            })?;
        }
        // Up to three blanks always fall to full houses.
        most = most.min(if self.techniques.contains(&Technique::FullHouse) { 80 } else { 77 });
        require(fewest <= most, || format!("a puzzle as hard as that has at most {most} clues"))?;
        Ok(fewest..=most)
    }

    /// Techniques above the wanted ratings are never tried, so adding some later changes no result.
    fn judge(&self, board: &Board) -> Steps {
        let (lowest, highest) = self.ratings.clone().into_inner();
        let assessment = logic::rate_solved(
            board.puzzle(),
            Status::Unique,
            TechniqueSet::reaching(highest) & TechniqueSet::BASIC,
        );
        let is_wanted = |technique: Technique| self.techniques.contains(&technique);
        let was_used = |technique: Technique| assessment.count(technique) > 0;
        let wanted = self.techniques.iter().copied();
        match assessment.rating() {
            None if self.beyond => Steps::Right,
            Some(rating) if rating < lowest => Steps::Easier(lowest.tenths() - rating.tenths()),
            Some(rating) if rating <= highest && assessment.technique().is_some_and(is_wanted) => {
                Steps::Right
            }
            _ if wanted.clone().any(was_used) => Steps::WantedButHarder,
            _ if wanted.filter_map(kin).any(was_used) => Steps::KinButHarder,
            _ => Steps::Harder,
        }
    }
}

/// The same pattern, one size smaller.
fn kin(technique: Technique) -> Option<Technique> {
    match technique {
        Technique::Swordfish => Some(Technique::XWing),
        Technique::Jellyfish => Some(Technique::Swordfish),
        Technique::HiddenTriple => Some(Technique::HiddenPair),
        Technique::NakedQuad => Some(Technique::NakedTriple),
        Technique::HiddenQuad => Some(Technique::HiddenTriple),
        _ => None,
    }
}

/// Says why no rating meets a request.
fn conflict(request: &Request) -> String {
    let span = |lowest: Rating, highest: Rating| {
        if lowest == highest { lowest.to_string() } else { format!("{lowest} to {highest}") }
    };
    if request.technique == Some(Technique::DirectClaiming) {
        return "no puzzle needs direct-claiming, because an easier step always applies too".into();
    }
    let mut facts = Vec::new();
    if let Some(technique) = request.technique {
        let highest = technique.ratings().max().unwrap_or(technique.rating());
        facts.push(format!("{technique} rates {}", span(technique.rating(), highest)));
    }
    if let Some(difficulty) = request.difficulty {
        let (lowest, highest) = difficulty.ratings().into_inner();
        facts.push(format!("{difficulty} means {}", span(lowest, highest)));
    }
    let Some((lowest, highest)) = request.rating.clone().map(RangeInclusive::into_inner) else {
        return format!("no puzzle fits: {}", facts.join(", but "));
    };
    if lowest > Rating::MAX {
        format!("ratings end at {}; for harder puzzles, ask for the difficulty diabolical", Rating::MAX)
    } else if lowest > highest {
        format!("the range of ratings {lowest}..{highest} is empty")
    } else if facts.is_empty() && highest < Technique::FullHouse.rating() {
        "only a full grid rates under 1.0; ask for full grids".into()
    } else if facts.is_empty() {
        format!("no puzzle rates {}", span(lowest, highest))
    } else {
        format!("no puzzle that rates {} fits: {}", span(lowest, highest), facts.join(", and "))
    }
}
