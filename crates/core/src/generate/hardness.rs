//! What a puzzle's hardest step must be, and how far from that a given puzzle is.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::request::{ImpossibleRequest, PuzzleRequest, require};
use crate::engine::Status;
use crate::grid::Grid;
use crate::logic::{Difficulty, Interrupt, Rater, Rating, Scale, Technique, TechniqueSet};

/// Each full house completes a unit, and only 21 of the 27 units are independent.
const FEWEST_CLUES_FOR_FULL_HOUSES: usize = 81 - 21;

/// How a puzzle solves, from the most to the least promising.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Steps {
    Right,
    /// A wanted technique is used, but so is a harder one.
    WantedButHarder,
    /// Too hard, but a wanted technique's smaller kin is used, which may grow into it.
    KinButHarder,
    Harder,
    /// By this many tenths.
    Easier(u8),
    /// Too slow to rate for now, and with this much resistance to trial and error.
    Unrated(Reverse<usize>),
    /// Not looked at, because the clues are wrong.
    Unknown,
}

/// What the hardest step may be.
#[derive(Clone, Debug)]
pub(super) struct Hardness {
    techniques: Vec<Technique>,
    /// From the lowest to the highest rating that is both wanted and possible.
    ratings: RangeInclusive<Rating>,
    /// Whether a puzzle beyond the techniques will do.
    beyond: bool,
    /// It goes no further than it must to tell whether a puzzle is wanted.
    judge: Rater,
}

/// Each technique with each of its ratings, if the request allows that as the hardest step.
fn forms(request: &PuzzleRequest) -> impl Iterator<Item = (Technique, Rating)> {
    let among = TechniqueSet::of_scale(request.scale);
    // Wherever direct claiming applies, a hidden single or direct pointing does too.
    let hardest =
        Technique::ALL.iter().filter(move |&&it| among.contains(it) && it != Technique::DirectClaiming);
    hardest
        .flat_map(|&technique| technique.ratings().map(move |rating| (technique, rating)))
        .filter(|form| request.technique.is_none_or(|technique| technique == form.0))
        .filter(|form| request.rating.as_ref().is_none_or(|range| range.contains(&form.1)))
        .filter(|form| request.difficulty.is_none_or(|band| band == form.1.difficulty()))
}

impl Hardness {
    pub(super) fn new(request: &PuzzleRequest) -> Result<Option<Self>, ImpossibleRequest> {
        let PuzzleRequest { rating, difficulty, technique, .. } = request;
        if rating.is_none() && difficulty.is_none() && technique.is_none() {
            return Ok(None);
        }
        let (mut techniques, ratings): (Vec<Technique>, Vec<Rating>) = forms(request).unzip();
        techniques.dedup();
        let (Some(&lowest), Some(&highest)) = (ratings.iter().min(), ratings.iter().max()) else {
            return Err(ImpossibleRequest(conflict(request)));
        };
        let beyond = *difficulty == Some(Difficulty::Diabolical) && rating.is_none() && technique.is_none();
        let judge = if beyond { Rater::DIFFICULTY_ONLY } else { Rater::new().with_ceiling(highest) };
        let judge = judge.with_scale(request.scale);
        Ok(Some(Self { techniques, ratings: lowest..=highest, beyond, judge }))
    }

    pub(super) fn lowest(&self) -> Rating {
        *self.ratings.start()
    }

    pub(super) fn highest(&self) -> Rating {
        *self.ratings.end()
    }

    /// Leaves out numbers of clues that no such puzzle has.
    pub(super) fn narrow(
        &self,
        clues: RangeInclusive<usize>,
    ) -> Result<RangeInclusive<usize>, ImpossibleRequest> {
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
    pub(super) fn judge(&self, puzzle: &Grid, interrupt: Interrupt) -> Steps {
        let (lowest, highest) = self.ratings.clone().into_inner();
        let assessment = self.judge.rate_solved(puzzle, Status::Unique, interrupt);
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
        Technique::FourStrongLinks => Some(Technique::ThreeStrongLinks),
        _ => None,
    }
}

/// Says why no rating meets a request.
fn conflict(request: &PuzzleRequest) -> String {
    let span = |lowest: Rating, highest: Rating| {
        if lowest == highest { lowest.to_string() } else { format!("{lowest} to {highest}") }
    };
    if request.technique == Some(Technique::DirectClaiming) {
        return "no puzzle needs direct-claiming, because an easier step always applies too".into();
    }
    let scale = request.scale;
    if let Some(technique) = request.technique.filter(|&it| !TechniqueSet::of_scale(scale).contains(it)) {
        return format!("the {scale} scale has no {technique}; the {} scale has", Scale::Sukaku);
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
        format!("no known puzzle rates over {}", Rating::MAX)
    } else if lowest > highest {
        format!("the range of ratings {lowest}..{highest} is empty")
    } else if facts.is_empty() && highest < Technique::FullHouse.rating() {
        "only a full grid rates under 1.0; ask for full grids".into()
    } else if facts.is_empty() {
        format!("no puzzle rates {} on the {scale} scale", span(lowest, highest))
    } else {
        format!("no puzzle that rates {} fits: {}", span(lowest, highest), facts.join(", and "))
    }
}
