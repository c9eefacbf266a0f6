//! The solver's loop: the first technique that makes progress, again and again.

use super::board::LogicBoard;
use super::deduction::Deduction;
use super::patterns::single;
use super::rater::{Interrupt, Rater};
use super::rating::Rating;
use super::technique::{Technique, TechniqueSet};
use super::technique_finder::TechniqueFinder;
use super::units::Scope;

/// A board, and what has been ruled out on it so far.
pub(super) struct Walk<'a> {
    pub(super) board: LogicBoard,
    finder: TechniqueFinder<'a>,
    allowed: TechniqueSet,
    /// By technique, the changes that stopped there because it found a step. It has yet to look at them, and
    /// so have all the techniques after it.
    unseen: [Scope; Technique::COUNT],
}

impl<'a> Walk<'a> {
    #[inline]
    pub(super) fn new(mut board: LogicBoard, rater: Rater, interrupt: Interrupt<'a>) -> Self {
        board.changes = Scope::EVERYTHING;
        let finder = TechniqueFinder::new(rater, interrupt);
        Self { board, finder, allowed: rater.tried(), unseen: [Scope::NOTHING; Technique::COUNT] }
    }

    pub(super) fn explaining(mut self) -> Self {
        self.finder.explaining = true;
        self
    }

    /// The next deduction, not yet applied. `None` if the board is full or the techniques have run out.
    pub(super) fn find(&mut self) -> Option<Deduction> {
        let found = self.full_house().or_else(|| self.hidden_single()).or_else(|| self.find_harder());
        found.filter(|deduction| deduction.rating <= self.finder.rater.ceiling)
    }

    /// Applies every deduction that [`Self::find`] would give, and tells `note` its rating, its
    /// technique and whether it places a digit.
    #[inline(always)]
    pub(super) fn finish(&mut self, mut note: impl FnMut(Rating, Technique, bool)) {
        // Nine steps in ten are one of the first two, which the board has ready. Each has its own call of
        // `take`, so that no deduction is built for it.
        let mut goes_on = true;
        while goes_on {
            goes_on = if let Some(deduction) = self.full_house() {
                self.take(deduction, &mut note)
            } else if let Some(deduction) = self.hidden_single() {
                self.take(deduction, &mut note)
            } else {
                self.find_harder().is_some_and(|deduction| self.take(deduction, &mut note))
            };
        }
    }

    /// Applies a deduction, unless it is above the ceiling.
    #[inline(always)]
    fn take(&mut self, deduction: Deduction, note: &mut impl FnMut(Rating, Technique, bool)) -> bool {
        let is_allowed = deduction.rating <= self.finder.rater.ceiling;
        if is_allowed {
            note(deduction.rating, deduction.technique, deduction.effect.placement().is_some());
            deduction.effect.apply(&mut self.board);
        }
        is_allowed
    }

    #[inline(always)]
    fn full_house(&self) -> Option<Deduction> {
        if self.allowed.contains(Technique::FullHouse) { single::full_house(&self.board) } else { None }
    }

    #[inline(always)]
    fn hidden_single(&self) -> Option<Deduction> {
        if self.allowed.contains(Technique::HiddenSingle) { single::hidden(&self.board) } else { None }
    }

    #[inline(never)]
    fn find_harder(&mut self) -> Option<Deduction> {
        if self.board.is_full() {
            return None;
        }
        let mut scope = self.board.changes.take();
        for &technique in &Technique::ALL[2..] {
            if self.allowed.contains(technique) {
                scope.widen(self.unseen[technique as usize].take());
                if let Some(deduction) = self.finder.find(technique, &self.board, scope) {
                    self.unseen[technique as usize] = scope;
                    return Some(deduction);
                }
            }
        }
        None
    }
}
