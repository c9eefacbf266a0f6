//! One step of a solution, with the position that it was made in.

use super::board::LogicBoard;
use super::course::Action;
use super::deduction::{Deduction, Effect, Pattern};
use super::evidence::{Blockers, Exclusions, Grounds};
use super::figure::Figure;
use super::language::Language;
use super::rating::Rating;
use super::technique::Technique;
use super::wording::{self, ChainTexts};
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
    before: LogicBoard,
    action: Action,
    grounds: Grounds,
}

impl Step {
    /// Does `action` on the board, and records it.
    pub(super) fn take(action: Action, board: &mut LogicBoard) -> Self {
        let step = Self { before: board.clone(), action, grounds: Grounds::Digits };
        step.effect().apply(board);
        step
    }

    /// Has a single cite the player's pencil marks, if the placed digits are `in_doubt` or not enough.
    pub(super) fn rest_on_marks(&mut self, in_doubt: bool) {
        let is_plain = match self.deduction().map(|deduction| &deduction.pattern) {
            Some(&Pattern::OnlyPlace(unit, digit)) => {
                Blockers::of(&self.before, unit, digit).eliminated.is_empty()
            }
            Some(&Pattern::OnlyCandidate(cell)) => Exclusions::of(&self.before, cell).eliminated.is_empty(),
            _ => false,
        };
        if in_doubt || !is_plain {
            self.grounds = Grounds::Marks;
        }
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

    /// Why the step is right and what it does, naming its cells and digits. A chain is told link by link.
    pub fn text(&self, language: Language) -> String {
        match self.action {
            Action::Deduce(ref deduction) => {
                wording::deduction(language, &self.before, deduction, self.grounds)
            }
            Action::Reveal(cell, digit) => wording::reveal(language, &self.before, cell, digit),
            Action::Try(cell, digit) => wording::trial(language, &self.before, cell, digit),
        }
    }

    /// Its chain in words and as data, if it has one.
    pub(super) fn chain_texts(&self, language: Language) -> Option<ChainTexts> {
        let Deduction { pattern: Pattern::Chain(chain), effect, .. } = self.deduction()? else { return None };
        Some(wording::chain(language, &self.before, chain, effect))
    }

    /// What it does, in the notation of `r1c3 = 5` and `r2c1, r2c4 ≠ 7`.
    pub(super) fn notation(&self) -> String {
        wording::notation(&self.before, &self.effect())
    }

    /// The pivot of a wing.
    pub(super) fn pivot(&self) -> Option<Cell> {
        match self.deduction()?.pattern {
            Pattern::Wing { pivot, .. } => Some(pivot),
            _ => None,
        }
    }

    pub(super) fn figure(&self) -> Figure {
        match self.deduction() {
            Some(deduction) => {
                Figure::of_deduction(&self.before, &deduction.pattern, &deduction.effect, self.grounds)
            }
            None => Figure::plain(&self.before).with_effect(&self.effect()),
        }
    }

    pub(super) fn deduction(&self) -> Option<&Deduction> {
        self.action.deduction()
    }

    fn effect(&self) -> Effect {
        self.action.effect()
    }
}
