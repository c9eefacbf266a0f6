//! Jellyfish: if four rows have a digit only in the same four columns, those rows supply each column's
//! digit, and the rest of the columns cannot have it. Rows and columns may trade roles.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::fish;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    fish::find(Technique::Jellyfish, 4, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn four_columns_clear_four_rows() {
        assert_eq!(
            found(find, "5@c1=15 5@c2=25 5@c5=29 5@c9=19"),
            "5.2: 5 from r1c34678 r2c34678 r5c34678 r9c34678"
        );
    }

    #[test]
    fn a_fifth_row_breaks_it() {
        assert_eq!(found(find, "5@c1=15 5@c2=25 5@c5=29 5@c9=18"), "nothing");
    }
}
