//! X-Wing: if two rows have a digit only in the same two columns, those rows supply each column's
//! digit, and the rest of the columns cannot have it. Rows and columns may trade roles.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::fish;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, scope: Scope) -> Option<Deduction> {
    fish::find(Technique::XWing, 2, board, scope)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn two_rows_clear_two_columns() {
        assert_eq!(found(find, "5@r1=15 5@r5=15 5@c1=125 5@c5=159"), "3.2: 5 from r2c1 r9c5");
    }

    #[test]
    fn two_columns_clear_two_rows() {
        assert_eq!(found(find, "5@c1=15 5@c5=15"), "3.2: 5 from r1c2346789 r5c2346789");
    }

    #[test]
    fn a_third_column_breaks_it() {
        assert_eq!(found(find, "5@r1=15 5@r5=159"), "nothing");
    }
}
