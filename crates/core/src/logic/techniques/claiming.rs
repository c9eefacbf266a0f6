//! Claiming: if a line has a digit only in one box, the rest of that box cannot have it.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::locked;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    locked::eliminating(Technique::Claiming, locked::LINE_TO_BOX, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn a_row_clears_its_box() {
        assert_eq!(found(find, "5@r1=12"), "2.8: 5 from r2c123 r3c123");
    }

    #[test]
    fn places_in_two_boxes_claim_nothing() {
        assert_eq!(found(find, "5@r1=124"), "nothing");
    }
}
