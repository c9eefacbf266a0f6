//! Direct hidden triple: a [hidden triple](super::hidden_triple) that leaves a fourth digit one place in
//! the unit.
//!
//! The step places that digit, and keeps no eliminations.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::subset;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    subset::direct_hidden(Technique::DirectHiddenTriple, 3, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_uncovered_single_is_placed() {
        assert_eq!(found(find, "1@r1=14 2@r1=47 3@r1=17 4@r1=1479"), "2.5: r1c9 is 4");
    }

    #[test]
    fn two_places_left_are_too_many() {
        assert_eq!(found(find, "1@r1=14 2@r1=47 3@r1=17 4@r1=14789"), "nothing");
    }
}
