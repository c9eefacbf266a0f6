//! Rating a puzzle.

use super::board::Board;
use super::rating::{Difficulty, Rating};
use super::technique::{Technique, TechniqueSet};
use super::walk::Walk;
use crate::engine::{Solver, Status};
use crate::grid::{Grid, Marks};

/// How hard one puzzle is, and which techniques its solution takes.
///
/// ```
/// use ninefold::logic::{self, Difficulty};
///
/// let puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// let assessment = logic::rate(&puzzle);
/// assert!(assessment.is_beyond());
/// assert_eq!(assessment.rating(), None);
/// assert_eq!(assessment.difficulty(), Some(Difficulty::Diabolical));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    status: Status,
    allowed: TechniqueSet,
    finished: bool,
    hardest: Option<(Rating, Technique)>,
    counts: [u16; Technique::COUNT],
}

impl Assessment {
    /// The assessment before any step, which is all that a puzzle that is not unique gets.
    fn new(status: Status, allowed: TechniqueSet) -> Self {
        Self { status, allowed, finished: false, hardest: None, counts: [0; Technique::COUNT] }
    }

    /// How many solutions the puzzle has. Only a [unique](Status::Unique) puzzle is rated.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The rating of the hardest step, or 0.0 for a full grid. `None` if the puzzle is not unique or is
    /// [beyond](Self::is_beyond) the techniques.
    pub fn rating(&self) -> Option<Rating> {
        self.finished.then(|| self.hardest.map_or(Rating::from_tenths(0), |(rating, _)| rating))
    }

    /// The technique of the hardest step. `None` for a full grid, and where there is no rating.
    pub fn technique(&self) -> Option<Technique> {
        self.hardest.filter(|_| self.finished).map(|(_, technique)| technique)
    }

    /// The word in the `technique` column: the hardest technique's name, or `beyond`.
    pub(crate) fn technique_name(&self) -> Option<&'static str> {
        self.technique().map(Technique::name).or(self.is_beyond().then_some("beyond"))
    }

    /// The rating's band. A puzzle that is beyond every technique is diabolical; one that is beyond a
    /// chosen few, or is not unique, has `None`.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let beyond_all = self.is_beyond() && self.allowed == TechniqueSet::ALL;
        self.rating().map(Rating::difficulty).or(beyond_all.then_some(Difficulty::Diabolical))
    }

    /// Whether the puzzle is unique, but the techniques ran out before it was solved.
    pub fn is_beyond(&self) -> bool {
        self.status == Status::Unique && !self.finished
    }

    /// How many steps were taken, up to the solution or until the techniques ran out.
    pub fn steps(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum()
    }

    /// How many of those steps used `technique`.
    pub fn count(&self, technique: Technique) -> usize {
        usize::from(self.counts[technique as usize])
    }
}

/// Proves a puzzle unique, and rates it with every technique.
///
/// ```
/// use ninefold::{Grid, Status, logic};
///
/// let puzzle = "..9.316.......84.1.6142.8.96..8..91..9..1..8.51...3.46..65.93.4.32.6.5......42..7".parse()?;
/// assert_eq!(logic::rate(&puzzle).rating().unwrap().to_string(), "1.2");
/// assert_eq!(logic::rate(&Grid::EMPTY).status(), Status::Multiple);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn rate(puzzle: &Grid) -> Assessment {
    rate_with(puzzle, Technique::ALL)
}

/// As [`rate`], using only `techniques`. They are tried in the usual order, however they are listed.
///
/// ```
/// use ninefold::logic::{self, Technique};
///
/// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
/// let singles = [Technique::HiddenSingle, Technique::NakedSingle];
/// assert!(logic::rate_with(&puzzle, &singles).is_beyond());
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn rate_with(puzzle: &Grid, techniques: &[Technique]) -> Assessment {
    rate_solved(puzzle, Solver::new().solve(puzzle).status(), techniques.iter().copied().collect())
}

/// Rates a puzzle whose status a solver has found.
pub(crate) fn rate_solved(puzzle: &Grid, status: Status, allowed: TechniqueSet) -> Assessment {
    assess(|| Board::new(puzzle), status, allowed)
}

/// As [`rate_solved`], for a pencil-mark puzzle.
pub(crate) fn rate_marks(marks: &Marks, status: Status, allowed: TechniqueSet) -> Assessment {
    assess(|| Board::from_marks(marks), status, allowed)
}

/// Rates a puzzle that is already proved unique.
pub(crate) fn rate_unique(puzzle: &Grid) -> Assessment {
    rate_solved(puzzle, Status::Unique, TechniqueSet::ALL)
}

fn assess(board: impl FnOnce() -> Board, status: Status, allowed: TechniqueSet) -> Assessment {
    let mut assessment = Assessment::new(status, allowed);
    if status == Status::Unique {
        tally(&mut Walk::new(board(), allowed), &mut assessment);
    }
    assessment
}

fn tally(walk: &mut Walk, assessment: &mut Assessment) {
    while let Some(deduction) = walk.find() {
        assessment.counts[deduction.technique as usize] += 1;
        assessment.hardest = assessment.hardest.max(Some((deduction.rating, deduction.technique)));
        deduction.effect.apply(&mut walk.board);
    }
    assessment.finished = walk.board.is_full();
}
