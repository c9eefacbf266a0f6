//! XY-Wing: a pivot with candidates XY sees a wing with XZ and a wing with YZ. Whichever the pivot is, one
//! wing is Z, so no cell that sees both wings can be.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::wing;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, _: Scope) -> Option<Deduction> {
    wing::find(Technique::XyWing, board.cells_of_size::<2>(), board)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_cell_that_sees_both_wings_loses_z() {
        assert_eq!(found(find, "r1c1=12 r1c5=13 r5c1=23"), "4.2: 3 from r5c5");
    }

    #[test]
    fn wings_need_a_common_digit() {
        assert_eq!(found(find, "r1c1=12 r1c5=13 r5c1=24"), "nothing");
    }
}
