//! XYZ-Wing: a pivot with candidates XYZ sees a wing with XZ and a wing with YZ. One of the three is Z, so
//! no cell that sees them all can be.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::wing;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, _: Scope) -> Option<Deduction> {
    wing::find(Technique::XyzWing, board.cells_of_size::<3>(), board)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn cells_that_see_all_three_lose_z() {
        assert_eq!(found(find, "r1c1=123 r1c5=13 r2c2=23"), "4.4: 3 from r1c23");
    }

    #[test]
    fn seeing_only_the_wings_is_not_enough() {
        assert_eq!(found(find, "r1c1=123 r1c5=13 r5c1=23"), "nothing");
    }
}
