//! Rating a puzzle.

use super::board::LogicBoard;
use super::deduction::Deduction;
use super::rater::{Interrupt, NEVER, Rater};
use super::rating::{Difficulty, Rating};
use super::technique::Technique;
use super::walk::Walk;
use crate::engine::{Solver, Status};
use crate::grid::{Cell, Grid, Marks};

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
    beyond_is_diabolical: bool,
    finished: bool,
    hardest: Option<(Rating, Technique)>,
    /// The highest rating up to the first placement, once there has been one.
    pearl: Option<Rating>,
    diamond: Option<Rating>,
    counts: [u16; Technique::COUNT],
}

impl Assessment {
    /// The assessment before any step, which is all that a puzzle that is not unique gets.
    pub(super) fn new(status: Status, rater: Rater) -> Self {
        Self {
            status,
            beyond_is_diabolical: rater.leaves_only_diabolical(),
            finished: false,
            hardest: None,
            pearl: None,
            diamond: None,
            counts: [0; Technique::COUNT],
        }
    }

    /// Counts the next step.
    pub(super) fn record(&mut self, deduction: &Deduction) {
        self.count_step(deduction.rating, deduction.technique, deduction.effect.placement().is_some());
    }

    #[inline(always)]
    fn count_step(&mut self, rating: Rating, technique: Technique, places: bool) {
        self.counts[technique as usize] += 1;
        self.hardest = self.hardest.max(Some((rating, technique)));
        if self.pearl.is_none() {
            self.diamond.get_or_insert(rating);
            if places {
                self.pearl = self.hardest.map(|(rating, _)| rating);
            }
        }
    }

    /// Notes that the steps so far have solved the puzzle.
    pub(super) fn finish(&mut self) {
        self.finished = true;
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

    /// The pearl rating (EP): that of the hardest step up to and including the first that places a digit.
    /// A puzzle that is beyond has one if a digit was placed. A full grid has 0.0.
    ///
    /// ```
    /// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
    /// assert_eq!(ninefold::logic::rate(&puzzle).pearl().unwrap().to_string(), "3.2");
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn pearl(&self) -> Option<Rating> {
        self.pearl.or(self.rating())
    }

    /// The diamond rating (ED): that of the first step. A puzzle that is beyond has one if a step was
    /// taken. A full grid has 0.0.
    ///
    /// ```
    /// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
    /// assert_eq!(ninefold::logic::rate(&puzzle).diamond().unwrap().to_string(), "3.2");
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn diamond(&self) -> Option<Rating> {
        self.diamond.or(self.rating())
    }

    /// The technique of the hardest step. `None` for a full grid, and where there is no rating.
    pub fn technique(&self) -> Option<Technique> {
        if self.finished { Some(self.hardest?.1) } else { None }
    }

    /// The word in the `technique` column: the hardest technique's name, or `beyond`.
    #[doc(hidden)]
    pub fn technique_name(&self) -> Option<&'static str> {
        self.technique().map(Technique::name).or(self.is_beyond().then_some("beyond"))
    }

    /// The rating's band. A puzzle that is beyond is diabolical, unless a choice of techniques or a
    /// ceiling under 4.9 leaves that in doubt. Then, as when it is not unique, it has `None`.
    pub fn difficulty(&self) -> Option<Difficulty> {
        let beyond_all = self.is_beyond() && self.beyond_is_diabolical;
        self.rating().map(Rating::difficulty).or(beyond_all.then_some(Difficulty::Diabolical))
    }

    /// Whether the puzzle is unique, but needs a step above the ceiling, or a technique left out.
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

/// Proves a puzzle unique, and rates it on the `sukaku` scale, up to 9.4. A [`Rater`] has other choices.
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
    Rater::new().rate(puzzle)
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
    Rater::new().with_techniques(techniques).rate(puzzle)
}

impl Rater {
    /// Proves a puzzle unique, and rates it.
    pub fn rate(&self, puzzle: &Grid) -> Assessment {
        self.rate_solved(puzzle, Solver::new().solve(puzzle).status(), NEVER)
    }

    /// As [`Self::rate`], but gives up with `None` once `stop` says so. It is asked every few
    /// milliseconds of a search for chains, and must go on saying so.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use ninefold::logic::{Rater, Rating};
    ///
    /// let puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
    /// let (rater, start) = (Rater::new().with_ceiling(Rating::from_tenths(119)), Instant::now());
    /// if let Some(assessment) = rater.rate_until(&puzzle, || start.elapsed() > Duration::from_millis(5)) {
    ///     println!("{:?}", assessment.rating());
    /// }
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn rate_until(&self, puzzle: &Grid, stop: impl Fn() -> bool) -> Option<Assessment> {
        let assessment = self.rate_solved(puzzle, Solver::new().solve(puzzle).status(), &stop);
        (!assessment.is_beyond() || !stop()).then_some(assessment)
    }

    /// Rates a puzzle whose status a solver has found. If interrupted, it reports the puzzle as beyond.
    #[doc(hidden)]
    pub fn rate_solved(&self, puzzle: &Grid, status: Status, interrupt: Interrupt) -> Assessment {
        self.assess(|| LogicBoard::new(puzzle), status, interrupt)
    }

    /// As [`Self::rate_solved`], for a pencil-mark puzzle.
    pub(crate) fn rate_marks(&self, marks: &Marks, status: Status, interrupt: Interrupt) -> Assessment {
        self.assess(|| LogicBoard::from_marks(marks), status, interrupt)
    }

    /// The candidates that are left once the techniques run out. A filled cell has its digit.
    pub(crate) fn marks_left(&self, puzzle: &Grid) -> Marks {
        let mut walk = Walk::new(LogicBoard::new(puzzle), *self, NEVER);
        walk.finish(|_, _, _| {});
        let mut marks = Marks::from(walk.board.grid());
        for cell in Cell::all().filter(|&cell| walk.board.grid().get(cell).is_none()) {
            marks[cell] = walk.board.candidates(cell);
        }
        marks
    }

    fn assess(&self, board: impl FnOnce() -> LogicBoard, status: Status, interrupt: Interrupt) -> Assessment {
        let mut assessment = Assessment::new(status, *self);
        if status == Status::Unique {
            tally(&mut Walk::new(board(), *self, interrupt), &mut assessment);
        }
        assessment
    }
}

fn tally(walk: &mut Walk, assessment: &mut Assessment) {
    walk.finish(|rating, technique, places| assessment.count_step(rating, technique, places));
    if walk.board.is_full() {
        assessment.finish();
    }
}
