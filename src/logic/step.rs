//! One step of a solution, with the position that it was made in.

use super::board::Board;
use super::deduction::{Deduction, Effect, Pattern};
use super::figure::Figure;
use super::rating::Rating;
use super::technique::Technique;
use super::wording::{self, Language, Words};
use crate::grid::{Cell, Digit, Grid};

/// One step of an [`Explanation`](super::Explanation): a technique's use, or a digit placed by search.
/// It either places one digit or eliminates some candidates.
///
/// ```
/// use ninefold::logic::{self, Language, Technique};
///
/// let puzzle = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.".parse()?;
/// let explanation = logic::explain(&puzzle);
/// let step = explanation.steps().iter().find(|step| step.technique() == Some(Technique::XWing)).unwrap();
/// assert_eq!(step.cells().len(), 4);
/// assert!(step.placements().is_empty());
/// assert!(step.eliminations().iter().all(|(_, digit)| digit.get() == 4));
/// assert!(step.text(Language::English).starts_with("The 4s of"));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Step {
    before: Board,
    action: Action,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Deduce(Deduction),
    /// Places the solution's digit.
    Reveal(Cell, Digit),
    /// Places a candidate in a puzzle that has no solution, on the way to a dead end.
    Try(Cell, Digit),
}

impl Step {
    /// Does `action` on the board, and records it.
    pub(super) fn take(action: Action, board: &mut Board) -> Self {
        let step = Self { before: board.clone(), action };
        step.effect().apply(board);
        step
    }

    /// The technique, or `None` for a step made by search.
    pub fn technique(&self) -> Option<Technique> {
        self.deduction().map(|deduction| deduction.technique)
    }

    /// The technique's name, or `search`.
    pub fn name(&self) -> &'static str {
        self.technique().map_or("search", Technique::name)
    }

    /// The step's own rating, or `None` for a step made by search.
    pub fn rating(&self) -> Option<Rating> {
        self.deduction().map(|deduction| deduction.rating)
    }

    /// The cells of the pattern, in reading order. For a single or a search, the cell that is filled.
    pub fn cells(&self) -> Vec<Cell> {
        match self.action {
            Action::Deduce(ref deduction) => {
                deduction.pattern.cells(&self.before, &deduction.effect).iter().collect()
            }
            Action::Reveal(cell, _) | Action::Try(cell, _) => vec![cell],
        }
    }

    /// The digits that it places. Each also leaves the candidates of the cell's row, column and box.
    pub fn placements(&self) -> Vec<(Cell, Digit)> {
        self.effect().placement().into_iter().collect()
    }

    /// The candidates that it eliminates, in reading order.
    pub fn eliminations(&self) -> Vec<(Cell, Digit)> {
        self.effect().eliminated(&self.before).iter().collect()
    }

    /// The digits on the board before the step.
    pub fn grid(&self) -> &Grid {
        self.before.grid()
    }

    /// A cell's candidates before the step. A filled cell has none.
    pub fn candidates(&self, cell: Cell) -> Vec<Digit> {
        self.before.candidates(cell).iter().collect()
    }

    /// The technique's name for a reader, such as `single oculto`.
    pub fn title(&self, language: Language) -> &'static str {
        self.technique().map_or(language.pick("search", "búsqueda"), |technique| technique.title(language))
    }

    /// Why the step is right and what it does, naming its cells and digits.
    pub fn text(&self, language: Language) -> String {
        let words = Words(language);
        match self.action {
            Action::Deduce(ref deduction) => wording::deduction(words, &self.before, deduction),
            Action::Reveal(cell, digit) => wording::reveal(words, &self.before, cell, digit),
            Action::Try(cell, digit) => wording::trial(words, &self.before, cell, digit),
        }
    }

    /// What it does, in the notation of `r1c3 = 5` and `r2c1, r2c4 ≠ 7`.
    pub(crate) fn notation(&self) -> String {
        wording::notation(&self.before, &self.effect())
    }

    /// The pivot of a wing.
    pub(crate) fn pivot(&self) -> Option<Cell> {
        match self.deduction()?.pattern {
            Pattern::Wing { pivot, .. } => Some(pivot),
            _ => None,
        }
    }

    pub(crate) fn figure(&self) -> Figure {
        match self.deduction() {
            Some(deduction) => Figure::of_deduction(&self.before, &deduction.pattern, &deduction.effect),
            None => Figure::plain(&self.before).with_effect(&self.effect()),
        }
    }

    pub(super) fn deduction(&self) -> Option<&Deduction> {
        match &self.action {
            Action::Deduce(deduction) => Some(deduction),
            Action::Reveal(..) | Action::Try(..) => None,
        }
    }

    fn effect(&self) -> Effect {
        match self.action {
            Action::Deduce(ref deduction) => deduction.effect.clone(),
            Action::Reveal(cell, digit) | Action::Try(cell, digit) => Effect::Place(cell, digit),
        }
    }
}
