//! Turbot fish: a box and another unit have two places each for a digit, and one place of each shares a
//! line. One of the other two places holds the digit, so no cell that sees both can.

use crate::grid::UnitKind;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::links;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    links::simple(Technique::TurbotFish, |a, b| a == UnitKind::Box || b == UnitKind::Box, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_cell_that_sees_both_ends_loses_the_digit() {
        assert_eq!(found(find, "5@b1=15 5@r7=17"), "4.1: 5 from r2c7");
    }

    #[test]
    fn links_that_share_no_line_tell_nothing() {
        assert_eq!(found(find, "5@b1=15 5@r7=37"), "nothing");
    }
}
