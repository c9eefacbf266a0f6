//! Naked quad: if four cells of a unit have only four candidates between them, they use those digits up,
//! and no other cell of the unit can have them.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::subset;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    subset::naked(Technique::NakedQuad, 4, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_rest_of_the_unit_loses_the_digits() {
        assert_eq!(found(find, "r1c1=12 r1c2=23 r1c5=34 r1c9=124"), "5.0: 1234 from r1c34678");
    }

    #[test]
    fn a_fifth_digit_breaks_the_quad() {
        assert_eq!(found(find, "r1c1=12 r1c2=23 r1c5=34 r1c9=125"), "nothing");
    }
}
