//! Naked single: a cell with one candidate takes it.

use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::technique::Technique;
use crate::logic::units::Scope;

pub(super) fn find(board: &Board, _: Scope) -> Option<Deduction> {
    let cell = board.cells_of_size::<1>().first()?;
    let effect = Effect::Place(cell, board.candidates(cell).first()?);
    Some(Deduction::new(Technique::NakedSingle, Pattern::OnlyCandidate(cell), effect))
}

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn a_cell_that_sees_eight_digits_takes_the_ninth() {
        assert_eq!(found(find, "r5c1=1 r5c2=2 r5c3=3 r1c5=4 r2c5=6 r3c5=7 r4c4=8 r6c6=9"), "2.3: r5c5 is 5");
    }

    #[test]
    fn two_candidates_are_too_many() {
        assert_eq!(found(find, "r5c1=1 r5c2=2 r5c3=3 r1c5=4 r2c5=6 r3c5=7 r4c4=8"), "nothing");
    }
}
