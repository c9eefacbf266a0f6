//! A whole solution, step by step.

use std::ops::ControlFlow::{Break, Continue};

use super::assessment::Assessment;
use super::board::LogicBoard;
use super::course;
use super::ending::Ending;
use super::figure::Figure;
use super::language::Language;
use super::rater::{Interrupt, NEVER, Rater};
use super::step::Step;
use super::wording;
use crate::engine::{Outcome, Solver, Status};
use crate::grid::{CellSet, Grid, Marks};

/// The steps that solve a puzzle, or that show why it has no single solution.
///
/// | Status | Steps |
/// |---|---|
/// | unique | Down to the solution. Where the techniques run out, search places a true digit. |
/// | multiple | Those that hold in every solution. |
/// | unsolvable | Down to a dead end. Where the techniques run out, search tries a candidate. |
/// | invalid | None. |
///
/// ```
/// use ninefold::logic::{self, Language};
///
/// let explanation = logic::explain(&format!("{:.<81}", "12345678.........9").parse()?);
/// assert_eq!(explanation.assessment().status(), ninefold::Status::Unsolvable);
/// assert!(explanation.conclusion(Language::English).starts_with("r1c9 has no candidate left"));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    rater: Rater,
    pub(super) givens: Grid,
    first: LogicBoard,
    pub(super) steps: Vec<Step>,
    pub(super) last: LogicBoard,
    pub(super) ending: Ending,
    assessment: Assessment,
    /// Whether it starts from a player's board, and whether that has pencil marks.
    pub(super) is_of_a_game: bool,
    pub(super) has_marks: bool,
}

/// Solves a puzzle step by step.
///
/// ```
/// use ninefold::logic::{self, Language};
///
/// let puzzle = "..9.316.......84.1.6142.8.96..8..91..9..1..8.51...3.46..65.93.4.32.6.5......42..7".parse()?;
/// let explanation = logic::explain(&puzzle);
/// assert_eq!(explanation.steps().len(), 44);
/// for step in explanation.steps() {
///     println!("{}: {}", step.name(), step.text(Language::English));
/// }
/// assert!(explanation.solution().unwrap().solves(&puzzle));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn explain(puzzle: &Grid) -> Explanation {
    Rater::new().explain(puzzle)
}

impl Rater {
    /// Solves a puzzle step by step, as [`explain`] does. Search takes the place of steps above the ceiling.
    ///
    /// ```
    /// use ninefold::logic::{Rater, Scale};
    ///
    /// let puzzle = "...8..1.96.4...........4.7..1..7..2...7.36..5......6........3..2.8......9..52.7.8".parse()?;
    /// let explanation = Rater::new().with_scale(Scale::Classic).explain(&puzzle);
    /// assert!(explanation.steps().iter().all(|step| step.name() != "wxyz-wing"));
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn explain(&self, puzzle: &Grid) -> Explanation {
        self.explain_marks(&Marks::from(puzzle), &Solver::new().solve(puzzle), NEVER)
    }

    /// Explains a puzzle that a solver has already counted up to two solutions of. Once interrupted, it
    /// takes no more chains.
    pub(super) fn explain_marks(
        &self,
        marks: &Marks,
        outcome: &Outcome,
        interrupt: Interrupt,
    ) -> Explanation {
        let first = LogicBoard::from_marks(marks);
        Explanation::begin(*self, *first.grid(), first, outcome.status()).walk_on(outcome, interrupt)
    }
}

impl Explanation {
    /// An explanation that has yet to take a step from `first`.
    pub(super) fn begin(rater: Rater, givens: Grid, first: LogicBoard, status: Status) -> Self {
        let (steps, last, assessment) = (Vec::new(), first.clone(), Assessment::new(status, rater));
        Self {
            rater,
            givens,
            first,
            steps,
            last,
            ending: Ending::Unfinished,
            assessment,
            is_of_a_game: false,
            has_marks: false,
        }
    }

    /// Takes every step to the end.
    pub(super) fn walk_on(mut self, outcome: &Outcome, interrupt: Interrupt) -> Self {
        let mut walk = course::start(&self.rater, self.last, outcome, interrupt).explaining();
        self.ending = loop {
            match course::next(&mut walk, outcome) {
                Continue(action) => self.steps.push(Step::take(action, &mut walk.board)),
                Break(ending) => break ending,
            }
        };
        if self.assessment.status() == Status::Unique {
            self.steps
                .iter()
                .map_while(Step::deduction)
                .for_each(|deduction| self.assessment.record(deduction));
            if self.assessment.steps() == self.steps.len() {
                self.assessment.finish();
            }
        }
        Self { last: walk.board, ..self }
    }

    /// The puzzle's status and rating.
    pub fn assessment(&self) -> &Assessment {
        &self.assessment
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The grid that the steps lead to, if the puzzle is unique.
    pub fn solution(&self) -> Option<&Grid> {
        matches!(self.ending, Ending::Solved).then(|| self.last.grid())
    }

    /// How the steps end: in the solution, at a dead end or a clash, or between several solutions.
    pub fn conclusion(&self, language: Language) -> String {
        let searches = self.steps.iter().filter(|step| step.technique().is_none()).count();
        match self.ending {
            Ending::Solved => {
                wording::solved(language, &self.assessment, self.steps.len(), searches, self.rater.ceiling)
            }
            Ending::Clash(clash) => wording::clash(language, clash),
            Ending::NoCandidate(cell) => wording::no_candidate(language, &self.last, cell, searches),
            Ending::NoPlace(unit, digit) => wording::no_place(language, &self.last, unit, digit, searches),
            Ending::Several(_) => wording::several(language, self.ending_cells()),
            Ending::WrongEntries(ref entries) => wording::wrong_entries(language, entries),
            Ending::Placed(cell, digit) => wording::next_placement(language, cell, digit),
            Ending::Unfinished => String::new(),
        }
    }

    /// The whole of it in words: a paragraph for the puzzle, for each step and for the conclusion.
    ///
    /// ```
    /// use ninefold::logic::{self, Language};
    ///
    /// let puzzle = "..9.316.......84.1.6142.8.96..8..91..9..1..8.51...3.46..65.93.4.32.6.5......42..7".parse()?;
    /// assert!(logic::explain(&puzzle).text(Language::Spanish).contains("1. single oculto: "));
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn text(&self, language: Language) -> String {
        let step = |(step, number): (&Step, usize)| {
            format!("{number}. {}: {}", step.title(language), step.text(language))
        };
        let paragraphs =
            [self.introduction(language)].into_iter().chain(self.steps.iter().zip(1..).map(step));
        paragraphs.chain([self.conclusion(language)]).collect::<Vec<_>>().join("\n\n")
    }

    /// How many givens and solutions the puzzle has, and that the player is right so far.
    pub(super) fn introduction(&self, language: Language) -> String {
        let puzzle = wording::introduction(language, self.givens.clues(), self.assessment.status());
        if self.is_of_a_game {
            format!("{puzzle} {}", wording::so_far(language, self.has_marks))
        } else {
            puzzle
        }
    }

    pub(super) fn first_figure(&self) -> Figure {
        Figure::plain(&self.first)
    }

    /// The cells at fault, or those in which two solutions differ.
    pub(super) fn ending_cells(&self) -> CellSet {
        self.ending.cells(&self.last)
    }

    /// The last position, or two solutions to set side by side.
    pub(super) fn ending_figures(&self) -> Vec<Figure> {
        self.ending.figures(&self.last)
    }
}
