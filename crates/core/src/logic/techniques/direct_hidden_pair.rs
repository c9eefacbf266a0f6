//! Direct hidden pair: a [hidden pair](super::hidden_pair) that leaves a third digit one place in the unit.
//!
//! The step places that digit, and keeps no eliminations.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::subset;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    subset::direct_hidden(Technique::DirectHiddenPair, 2, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_uncovered_single_is_placed() {
        assert_eq!(found(find, "1@r1=14 2@r1=14 3@r1=149"), "2.0: r1c9 is 3");
    }

    #[test]
    fn two_places_left_are_too_many() {
        assert_eq!(found(find, "1@r1=14 2@r1=14 3@r1=1489"), "nothing");
    }
}
