//! Naked single: a cell with one candidate takes it.

use super::{Board, Deduction, Technique};
use crate::logic::deduction::{Effect, Pattern};

pub(super) fn find(board: &Board) -> Option<Deduction> {
    let cell = board.cells_of_size::<1>().first()?;
    let effect = Effect::Place(cell, board.candidates(cell).first()?);
    Some(Deduction::new(Technique::NakedSingle, Pattern::OnlyCandidate(cell), effect))
}

#[cfg(test)]
mod tests {
    use super::super::{Technique::NakedSingle, sketch::found};

    #[test]
    fn a_cell_that_sees_eight_digits_takes_the_ninth() {
        assert_eq!(
            found(NakedSingle, "r5c1=1 r5c2=2 r5c3=3 r1c5=4 r2c5=6 r3c5=7 r4c4=8 r6c6=9"),
            "2.3: r5c5 is 5"
        );
    }

    #[test]
    fn two_candidates_are_too_many() {
        assert_eq!(found(NakedSingle, "r5c1=1 r5c2=2 r5c3=3 r1c5=4 r2c5=6 r3c5=7 r4c4=8"), "nothing");
    }
}
