//! Direct claiming: [claiming](super::claiming) that leaves the digit one place in a parallel line
//! through the box.
//!
//! The step places that digit, and keeps no eliminations.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::locked;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    locked::direct(Technique::DirectClaiming, locked::LINE_TO_BOX, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_uncovered_single_is_placed() {
        assert_eq!(found(find, "5@r1=12 5@r2=37"), "1.9: r2c7 is 5");
    }

    #[test]
    fn two_places_left_are_too_many() {
        assert_eq!(found(find, "5@r1=12 5@r2=347"), "nothing");
    }
}
