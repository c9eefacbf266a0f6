//! Full house: a unit with one empty cell takes the digit that it lacks.

use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, cell_at};

#[inline(always)]
pub(super) fn find(board: &Board, _: Scope) -> Option<Deduction> {
    let unit = board.units_with_one_blank().first()?;
    let cell = cell_at(unit, board.blanks(unit));
    let effect = Effect::Place(cell, board.candidates(cell).first()?);
    Some(Deduction::new(Technique::FullHouse, Pattern::LastCell(unit), effect))
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn the_last_cell_of_a_row_is_filled() {
        assert_eq!(found(find, "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c6=6 r1c7=7 r1c8=8 r1c9=9"), "1.0: r1c5 is 5");
    }

    #[test]
    fn two_empty_cells_are_too_many() {
        assert_eq!(found(find, "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c6=6 r1c7=7 r1c8=8"), "nothing");
    }
}
