//! Unique rectangle: four cells in two rows, two columns and two boxes cannot all be left with the same two
//! digits, which could then swap. It holds only in a puzzle that is proved unique.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::deadly;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, _: Scope) -> Option<Deduction> {
    deadly::easiest(Technique::UniqueRectangle, 4..=4, board)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn type_1_clears_the_only_exit() {
        assert_eq!(found(find, "r1c1=12 r2c1=12 r1c5=12 r2c5=123 1@b1=14"), "4.5: 12 from r2c5");
    }

    #[test]
    fn type_2_clears_the_extra_digit() {
        assert_eq!(
            found(find, "r1c1=12 r2c1=12 r1c5=123 r2c5=123 3@c5=129 3@b2=125"),
            "4.5: 3 from r1c4 r9c5"
        );
    }

    #[test]
    fn type_3_makes_a_naked_pair() {
        assert_eq!(
            found(find, "r1c1=12 r2c1=12 r1c5=123 r2c5=124 r9c5=34"),
            "4.6: 34 from r3c5 r4c5 r5c5 r6c5 r7c5 r8c5"
        );
    }

    #[test]
    fn type_3_makes_a_hidden_pair() {
        assert_eq!(
            found(find, "r1c1=12 r2c1=12 r1c5=123 r2c5=124 1@c5=129 2@c5=129"),
            "4.5: 3456789 from r9c5"
        );
    }

    #[test]
    fn type_4_clears_the_other_digit() {
        assert_eq!(found(find, "r1c1=12 r2c1=12 r1c5=123 r2c5=124 1@c5=12"), "4.5: 2 from r1c5 r2c5");
    }

    #[test]
    fn four_boxes_cannot_swap() {
        assert_eq!(found(find, "r1c1=12 r5c1=12 r1c5=12 r5c5=123"), "nothing");
    }
}
