//! A whole solution, step by step.

use super::assessment::Assessment;
use super::board::Board;
use super::ending::Ending;
use super::figure::Figure;
use super::rater::{Interrupt, NEVER, Rater};
use super::step::{Action, Step};
use super::technique::TechniqueSet;
use super::walk::Walk;
use super::wording::{self, Language, Words};
use crate::engine::{Outcome, Solver, Status};
use crate::grid::{Cell, CellSet, Grid, Marks};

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
    first: Board,
    steps: Vec<Step>,
    last: Board,
    ending: Ending,
    assessment: Assessment,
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

/// Explains a puzzle that a solver has already counted up to two solutions of.
pub(crate) fn explain_marks(marks: &Marks, outcome: &Outcome) -> Explanation {
    Rater::new().explain_marks(marks, outcome, NEVER)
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
    pub(crate) fn explain_marks(
        &self,
        marks: &Marks,
        outcome: &Outcome,
        interrupt: Interrupt,
    ) -> Explanation {
        let (first, status) = (Board::from_marks(marks), outcome.status());
        let valid =
            if status == Status::Unique { TechniqueSet::ALL } else { TechniqueSet::WITHOUT_UNIQUENESS };
        let mut walk =
            Walk::new(first.clone(), self.with_set(self.techniques & valid), interrupt).explaining();
        let mut steps = Vec::new();
        let ending = first
            .grid()
            .clash()
            .map_or_else(|| walk_to_the_end(&mut walk, outcome, &mut steps), Ending::Clash);
        let mut assessment = Assessment::new(status, *self);
        if status == Status::Unique {
            steps.iter().map_while(Step::deduction).for_each(|deduction| assessment.record(deduction));
            if assessment.steps() == steps.len() {
                assessment.finish();
            }
        }
        Explanation { first, steps, last: walk.board, ending, assessment }
    }
}

fn walk_to_the_end(walk: &mut Walk, outcome: &Outcome, steps: &mut Vec<Step>) -> Ending {
    loop {
        if outcome.solution().is_none()
            && let Some(dead_end) = Ending::dead_end(&walk.board)
        {
            return dead_end;
        }
        let action = match (walk.find(), outcome.solution(), outcome.other_solution()) {
            (Some(deduction), ..) => Action::Deduce(deduction),
            (None, Some(&one), Some(&other)) => return Ending::Several([one, other]),
            (None, solution, _) => match search(&walk.board, solution) {
                Some(action) => action,
                None => return Ending::Solved,
            },
        };
        steps.push(Step::take(action, &mut walk.board));
    }
}

/// Fills the first of the empty cells with the fewest candidates. `None` if the board is full.
fn search(board: &Board, solution: Option<&Grid>) -> Option<Action> {
    let blanks = Cell::all().filter(|&cell| board.grid().get(cell).is_none());
    let cell = blanks.min_by_key(|&cell| board.candidates(cell).len())?;
    Some(match solution {
        Some(solution) => Action::Reveal(cell, solution.get(cell)?),
        None => Action::Try(cell, board.candidates(cell).first()?),
    })
}

impl Explanation {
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
        let words = Words(language);
        let searches = self.steps.iter().filter(|step| step.technique().is_none()).count();
        match self.ending {
            Ending::Solved => wording::solved(words, &self.assessment, self.steps.len(), searches),
            Ending::Clash(clash) => wording::clash(words, clash),
            Ending::NoCandidate(cell) => wording::no_candidate(words, &self.last, cell, searches),
            Ending::NoPlace(unit, digit) => wording::no_place(words, &self.last, unit, digit, searches),
            Ending::Several(_) => wording::several(words, self.ending_cells()),
        }
    }

    /// How many givens and solutions the puzzle has.
    pub(crate) fn introduction(&self, language: Language) -> String {
        wording::introduction(Words(language), self.givens().clues(), self.assessment.status())
    }

    pub(crate) fn givens(&self) -> &Grid {
        self.first.grid()
    }

    pub(crate) fn first_figure(&self) -> Figure {
        Figure::plain(&self.first)
    }

    pub(crate) fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The cells at fault, or those in which two solutions differ.
    pub(crate) fn ending_cells(&self) -> CellSet {
        self.ending.cells(&self.last)
    }

    /// The last position, or two solutions to set side by side.
    pub(crate) fn ending_figures(&self) -> Vec<Figure> {
        self.ending.figures(&self.last)
    }
}
