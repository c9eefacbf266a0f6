//! Skyscraper: two parallel lines have two places each for a digit, and one place of each shares a unit.
//! One of the other two places holds the digit, so no cell that sees both can.

use crate::grid::UnitKind;
use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::links;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    links::simple(Technique::Skyscraper, |a, b| a == b && a != UnitKind::Box, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn cells_that_see_both_tops_lose_the_digit() {
        assert_eq!(found(find, "5@c1=19 5@c5=29"), "4.0: 5 from r1c46 r2c23");
    }

    #[test]
    fn lines_with_no_common_base_tell_nothing() {
        assert_eq!(found(find, "5@c1=19 5@c5=28"), "nothing");
    }
}
