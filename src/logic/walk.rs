//! The solver's loop: the first technique that makes progress, again and again.

use super::board::Board;
use super::deduction::Deduction;
use super::patterns::deadly::rank;
use super::technique::{Technique, TechniqueSet};
use super::techniques;
use super::units::Scope;

/// A board, and what has been ruled out on it so far.
pub(super) struct Walk {
    pub(super) board: Board,
    allowed: TechniqueSet,
    /// By technique, what has changed since it last found nothing.
    unseen: [Scope; Technique::COUNT],
}

impl Walk {
    #[inline]
    pub(super) fn new(board: Board, allowed: TechniqueSet) -> Self {
        Self { board, allowed, unseen: [Scope::EVERYTHING; Technique::COUNT] }
    }

    /// The next deduction, not yet applied. `None` if the board is full or the techniques have run out.
    #[inline(always)]
    pub(super) fn find(&mut self) -> Option<Deduction> {
        // Nine steps in ten are one of these two, which the board has ready.
        if let Some(deduction) = self.try_technique(Technique::FullHouse) {
            return Some(deduction);
        }
        self.try_technique(Technique::HiddenSingle).or_else(|| self.find_harder())
    }

    #[inline(never)]
    fn find_harder(&mut self) -> Option<Deduction> {
        if self.board.is_full() {
            return None;
        }
        let changes = self.board.take_changes();
        self.unseen.iter_mut().for_each(|scope| scope.widen(changes));
        for &technique in &Technique::ALL[2..] {
            match self.try_technique(technique) {
                Some(rectangle) if technique == Technique::UniqueRectangle => {
                    return Some(self.or_easier_loop(rectangle));
                }
                Some(deduction) => return Some(deduction),
                None => self.unseen[technique as usize] = Scope::NOTHING,
            }
        }
        None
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
