//! Naked pair: if two cells of a unit have only two candidates between them, they use those digits up, and
//! no other cell of the unit can have them.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::subset;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    subset::naked(Technique::NakedPair, 2, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_rest_of_the_unit_loses_the_digits() {
        assert_eq!(found(find, "r1c1=37 r1c5=37"), "3.0: 37 from r1c2346789");
    }

    #[test]
    fn a_third_digit_breaks_the_pair() {
        assert_eq!(found(find, "r1c1=37 r1c5=378"), "nothing");
    }
}
