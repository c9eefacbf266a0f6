//! The solver's loop: the first technique that makes progress, again and again.

use super::advanced::Advanced;
use super::board::Board;
use super::deduction::Deduction;
use super::patterns::deadly::rank;
use super::rater::{Interrupt, Rater};
use super::rating::Rating;
use super::technique::{Technique, TechniqueSet};
use super::techniques;
use super::units::Scope;

/// A board, and what has been ruled out on it so far.
pub(super) struct Walk<'a> {
    pub(super) board: Board,
    rater: Rater,
    allowed: TechniqueSet,
    /// By technique, what has changed since it last found nothing. The last is for all the advanced ones.
    unseen: [Scope; Technique::BASIC_COUNT + 1],
    /// Most walks never need it.
    advanced: Option<Box<Advanced<'a>>>,
    /// Whether chains come with their branches.
    explaining: bool,
    interrupt: Interrupt<'a>,
}

impl<'a> Walk<'a> {
    #[inline]
    pub(super) fn new(board: Board, rater: Rater, interrupt: Interrupt<'a>) -> Self {
        let unseen = [Scope::EVERYTHING; Technique::BASIC_COUNT + 1];
        Self { board, rater, allowed: rater.tried(), unseen, advanced: None, explaining: false, interrupt }
    }

    pub(super) fn explaining(self) -> Self {
        Self { explaining: true, ..self }
    }

    /// The next deduction, not yet applied. `None` if the board is full or the techniques have run out.
    pub(super) fn find(&mut self) -> Option<Deduction> {
        let ceiling = self.rater.ceiling;
        let single =
            self.try_technique(Technique::FullHouse).or_else(|| self.try_technique(Technique::HiddenSingle));
        single.or_else(|| self.find_harder()).filter(|deduction| deduction.rating <= ceiling)
    }

    /// Applies every deduction that [`Self::find`] would give, and tells `note` its rating, its
    /// technique and whether it places a digit.
    #[inline(always)]
    pub(super) fn finish(&mut self, mut note: impl FnMut(Rating, Technique, bool)) {
        // Nine steps in ten are one of the first two, which the board has ready. Each has its own call of
        // `take`, so that no deduction is built for it.
        let mut goes_on = true;
        while goes_on {
            goes_on = if let Some(deduction) = self.try_technique(Technique::FullHouse) {
                self.take(deduction, &mut note)
            } else if let Some(deduction) = self.try_technique(Technique::HiddenSingle) {
                self.take(deduction, &mut note)
            } else {
                self.find_harder().is_some_and(|deduction| self.take(deduction, &mut note))
            };
        }
    }

    /// Applies a deduction, unless it is above the ceiling.
    #[inline(always)]
    fn take(&mut self, deduction: Deduction, note: &mut impl FnMut(Rating, Technique, bool)) -> bool {
        let is_allowed = deduction.rating <= self.rater.ceiling;
        if is_allowed {
            note(deduction.rating, deduction.technique, deduction.effect.placement().is_some());
            deduction.effect.apply(&mut self.board);
        }
        is_allowed
    }

    #[inline(never)]
    fn find_harder(&mut self) -> Option<Deduction> {
        if self.board.is_full() {
            return None;
        }
        let changes = self.board.take_changes();
        self.unseen.iter_mut().for_each(|scope| scope.widen(changes));
        for &technique in &Technique::ALL[2..Technique::BASIC_COUNT] {
            match self.try_technique(technique) {
                Some(rectangle) if technique == Technique::UniqueRectangle => {
                    return Some(self.or_easier_loop(rectangle));
                }
                Some(deduction) => return Some(deduction),
                None => self.unseen[technique as usize] = Scope::NOTHING,
            }
        }
        if self.allowed & TechniqueSet::BASIC == self.allowed {
            return None;
        }
        let changes = std::mem::replace(&mut self.unseen[Technique::BASIC_COUNT], Scope::NOTHING);
        let advanced =
            self.advanced.get_or_insert_with(|| Box::new(Advanced::new(self.rater, self.interrupt)));
        advanced.find(&self.board, changes, self.allowed, self.explaining)
    }

    /// Rectangles and loops share one place in the order, and a large type 3 can outrate a loop.
    fn or_easier_loop(&self, rectangle: Deduction) -> Deduction {
        if rectangle.rating < Technique::UniqueLoop.rating() {
            return rectangle;
        }
        let easier = |unique_loop: &Deduction| rank(unique_loop) < rank(&rectangle);
        self.try_technique(Technique::UniqueLoop).filter(easier).unwrap_or(rectangle)
    }

    #[inline(always)]
    fn try_technique(&self, technique: Technique) -> Option<Deduction> {
        if !self.allowed.contains(technique) {
            return None;
        }
        techniques::find(technique, &self.board, self.unseen[technique as usize])
    }
}
