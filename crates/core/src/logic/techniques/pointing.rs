//! Pointing: if a box has a digit only in one line, the rest of that line cannot have it.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::locked;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    locked::eliminating(Technique::Pointing, locked::BOX_TO_LINE, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn a_pair_clears_its_row() {
        assert_eq!(found(find, "5@b1=12"), "2.6: 5 from r1c456789");
    }

    #[test]
    fn a_triple_clears_its_column() {
        assert_eq!(found(find, "5@b1=147 5@c1=12349"), "2.6: 5 from r4c1 r9c1");
    }

    #[test]
    fn places_in_two_lines_point_nowhere() {
        assert_eq!(found(find, "5@b1=125"), "nothing");
    }
}
