//! Unique loop: a [unique rectangle](super::unique_rectangle) of six cells or more, two in each unit that
//! it touches. It holds only in a puzzle that is proved unique.

use crate::logic::board::Board;
use crate::logic::deduction::Deduction;
use crate::logic::patterns::deadly;
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, _: Scope) -> Option<Deduction> {
    deadly::easiest(Technique::UniqueLoop, 6..=18, board)
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn six_cells_with_one_exit() {
        assert_eq!(found(find, "r1c1=12 r2c1=12 r2c4=12 r3c4=12 r3c7=12 r1c7=123"), "4.6: 12 from r1c7");
    }

    #[test]
    fn eight_cells_rate_higher() {
        assert_eq!(
            found(
                find,
                "r1c1=12 r1c2=12 r4c2=12 r4c4=12 r5c4=12 r5c3=12 r7c3=12 r7c1=123 1@c1=17 1@c3=57 1@c2=14 1@c4=45"
            ),
            "4.7: 12 from r7c1"
        );
    }

    #[test]
    fn a_cell_alone_in_its_column_breaks_it() {
        assert_eq!(found(find, "r1c1=12 r2c1=12 r2c4=12 r3c5=34 r3c4=35 r3c7=12 r1c7=123"), "nothing");
    }
}
