//! Grouped links: a skyscraper, kite or turbot fish in which up to three cells, where a box meets a line,
//! act as one place. The empty rectangle is the best-known form.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::links;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    links::grouped(Technique::GroupedLinks, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn an_empty_rectangle_turns_the_corner() {
        assert_eq!(found(find, "5@b1=14567 5@r7=17"), "4.3: 5 from r2c7");
    }

    #[test]
    fn a_kite_may_have_a_grouped_string() {
        assert_eq!(found(find, "5@r1=237 5@c1=27"), "4.3: 5 from r7c7");
    }

    #[test]
    fn a_place_off_the_cross_breaks_it() {
        assert_eq!(found(find, "5@b1=145679 5@r7=17"), "nothing");
    }
}
