//! Hidden quad: if four digits have only four places in a unit between them, they fill those cells, and no
//! other digit can go there.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::subset;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    subset::hidden(Technique::HiddenQuad, 4, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_cells_lose_their_other_candidates() {
        assert_eq!(found(find, "1@r1=15 2@r1=59 3@r1=29 4@r1=125"), "5.4: 56789 from r1c1259");
    }

    #[test]
    fn a_fifth_place_breaks_the_quad() {
        assert_eq!(found(find, "1@r1=15 2@r1=59 3@r1=29 4@r1=126"), "nothing");
    }
}
