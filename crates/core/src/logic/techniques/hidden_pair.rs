//! Hidden pair: if two digits have only two places in a unit between them, they fill those cells, and no
//! other digit can go there.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::subset;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    subset::hidden(Technique::HiddenPair, 2, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_cells_lose_their_other_candidates() {
        assert_eq!(found(find, "3@r1=15 7@r1=15"), "3.4: 1245689 from r1c15");
    }

    #[test]
    fn a_third_place_breaks_the_pair() {
        assert_eq!(found(find, "3@r1=15 7@r1=159"), "nothing");
    }
}
