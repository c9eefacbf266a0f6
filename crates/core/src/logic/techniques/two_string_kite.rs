//! Two-string kite: a row and a column have two places each for a digit, and one place of each shares a
//! box. One of the other two places holds the digit, so no cell that sees both can.

use crate::grid::UnitKind;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::links;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    links::simple(
        Technique::TwoStringKite,
        |a, b| a != b && a != UnitKind::Box && b != UnitKind::Box,
        board,
        scope,
    )
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_cell_that_sees_both_ends_loses_the_digit() {
        assert_eq!(found(find, "5@r1=27 5@c1=27"), "4.1: 5 from r7c7");
    }

    #[test]
    fn strings_that_share_no_box_tell_nothing() {
        assert_eq!(found(find, "5@r1=47 5@c1=27"), "nothing");
    }
}
