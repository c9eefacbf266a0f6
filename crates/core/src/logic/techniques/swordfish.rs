//! Swordfish: if three rows have a digit only in the same three columns, those rows supply each column's
//! digit, and the rest of the columns cannot have it. Rows and columns may trade roles.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::fish;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    fish::find(Technique::Swordfish, 3, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn three_columns_clear_three_rows() {
        assert_eq!(found(find, "5@c1=15 5@c5=59 5@c9=19"), "3.8: 5 from r1c234678 r5c234678 r9c234678");
    }

    #[test]
    fn a_fourth_row_breaks_it() {
        assert_eq!(found(find, "5@c1=15 5@c5=59 5@c9=18"), "nothing");
    }
}
