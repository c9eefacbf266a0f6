//! Pointing: if a box has a digit only in one line, the rest of that line cannot have it.

use super::{Board, Deduction, Scope, Technique};
use crate::logic::patterns::locked;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    locked::eliminating(Technique::Pointing, locked::BOX_TO_LINE, board, scope)
}

#[cfg(test)]
mod tests {
    use super::super::{Technique::Pointing, sketch::found};

    #[test]
    fn a_pair_clears_its_row() {
        assert_eq!(found(Pointing, "5@b1=12"), "2.6: 5 from r1c456789");
    }

    #[test]
    fn a_triple_clears_its_column() {
        assert_eq!(found(Pointing, "5@b1=147 5@c1=12349"), "2.6: 5 from r4c1 r9c1");
    }

    #[test]
    fn places_in_two_lines_point_nowhere() {
        assert_eq!(found(Pointing, "5@b1=125"), "nothing");
    }
}
