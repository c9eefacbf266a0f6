//! Claiming: if a line has a digit only in one box, the rest of that box cannot have it.

use super::{Board, Deduction, Scope, Technique};
use crate::logic::patterns::locked;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    locked::eliminating(Technique::Claiming, locked::LINE_TO_BOX, board, scope)
}

#[cfg(test)]
mod tests {
    use super::super::{Technique::Claiming, sketch::found};

    #[test]
    fn a_row_clears_its_box() {
        assert_eq!(found(Claiming, "5@r1=12"), "2.8: 5 from r2c123 r3c123");
    }

    #[test]
    fn places_in_two_boxes_claim_nothing() {
        assert_eq!(found(Claiming, "5@r1=124"), "nothing");
    }
}
