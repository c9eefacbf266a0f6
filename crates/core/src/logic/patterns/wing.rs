//! A *pivot* cell that sees two *wings*, each with two candidates, one of them the same digit.

use crate::grid::{Cell, CellSet, DigitSet};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::technique::Technique;
use crate::logic::units::{seeing_all, size};

/// The first wing with a pivot among `pivots` that eliminates the wings' common digit. The pivot has the
/// wings' two other digits, and has the common digit too if it has three candidates.
pub(crate) fn find(technique: Technique, pivots: CellSet, board: &LogicBoard) -> Option<Deduction> {
    let pairs = board.cells_of_size::<2>();
    pivots.iter().find_map(|pivot| {
        // A wing has all but one of the pivot's candidates.
        let is_wing = |&cell: &Cell| size((board.candidates(pivot) - board.candidates(cell)).bits()) == 1;
        let wings: CellSet = (pairs & pivot.peers()).iter().filter(is_wing).collect();
        wings.iter().find_map(|first| {
            let mut later = wings.iter().filter(|&second| second > first);
            later.find_map(|second| conclude(technique, board, pivot, [first, second]))
        })
    })
}

fn conclude(technique: Technique, board: &LogicBoard, pivot: Cell, wings: [Cell; 2]) -> Option<Deduction> {
    let [first, second] = wings.map(|wing| board.candidates(wing));
    let digit = (first & second).single()?;
    let common = DigitSet::only(digit);
    if board.candidates(pivot) - common != (first | second) - common {
        return None;
    }
    let holders = CellSet::from_iter([pivot, wings[0], wings[1]]) & board.cells_with(digit);
    let effect = Effect::eliminating(board, seeing_all(holders), common)?;
    Some(Deduction::new(technique, Pattern::Wing { digit, pivot, wings }, effect))
}
