//! Hidden triple: if three digits have only three places in a unit between them, they fill those cells,
//! and no other digit can go there.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::subset;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    subset::hidden(Technique::HiddenTriple, 3, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_cells_lose_their_other_candidates() {
        assert_eq!(found(find, "1@r1=15 2@r1=59 3@r1=19"), "4.0: 456789 from r1c159");
    }

    #[test]
    fn a_fourth_place_breaks_the_triple() {
        assert_eq!(found(find, "1@r1=15 2@r1=59 3@r1=18"), "nothing");
    }
}
