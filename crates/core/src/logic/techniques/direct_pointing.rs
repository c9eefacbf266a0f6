//! Direct pointing: [pointing](super::pointing) that leaves the digit one place in another box on the line.
//!
//! The step places that digit, and keeps no eliminations.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::locked;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    locked::direct(Technique::DirectPointing, locked::BOX_TO_LINE, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_uncovered_single_is_placed() {
        assert_eq!(found(find, "5@b1=12 5@b2=15"), "1.7: r2c5 is 5");
    }

    #[test]
    fn two_places_left_are_too_many() {
        assert_eq!(found(find, "5@b1=12 5@b2=159"), "nothing");
    }
}
