//! Which placed digits rule a candidate out. Sentences name them, and figures highlight them.

use super::board::LogicBoard;
use super::units::cells_at;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};

/// What a single's reason points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grounds {
    /// The placed digits, and the eliminations of earlier steps.
    Digits,
    /// The pencil marks alone.
    Marks,
}

/// Why a digit cannot go in the empty cells of a unit that lack it as a candidate.
pub(super) struct Blockers {
    /// A few cells that hold the digit, and between them see as many of those cells as can be seen.
    pub(super) cells: CellSet,
    /// The cells that none of them sees, and which lost the candidate in another way.
    pub(super) eliminated: CellSet,
}

impl Blockers {
    pub(super) fn of(board: &LogicBoard, unit: Unit, digit: Digit) -> Self {
        let holders: CellSet =
            board.grid().givens().filter(|&(_, held)| held == digit).map(|(cell, _)| cell).collect();
        let mut open = cells_at(unit, board.blanks(unit)) - board.cells_with(digit);
        let mut cells = CellSet::EMPTY;
        while let Some(best) = holders.iter().min_by_key(|holder| (open - holder.peers()).len())
            && !(open & best.peers()).is_empty()
        {
            cells.insert(best);
            open -= best.peers();
        }
        Self { cells, eliminated: open }
    }
}

/// Why a cell cannot take the digits that are not its candidates.
pub(super) struct Exclusions {
    /// For its row, column and box, the digits that stand there and in no unit before.
    pub(super) by_unit: [(Unit, DigitSet); 3],
    /// The digits that no peer holds, and which the cell lost in another way.
    pub(super) eliminated: DigitSet,
}

impl Exclusions {
    pub(super) fn of(board: &LogicBoard, cell: Cell) -> Self {
        let mut open = DigitSet::ALL - board.candidates(cell);
        let by_unit = cell.units().map(|unit| {
            let digits = digits_in(board, unit) & open;
            open -= digits;
            (unit, digits)
        });
        Self { by_unit, eliminated: open }
    }

    /// The cells that hold the digits of [`Self::by_unit`].
    pub(super) fn cells(&self, board: &LogicBoard) -> CellSet {
        let excludes = |&(cell, digit): &(Cell, Digit)| {
            self.by_unit.iter().any(|(unit, digits)| unit.cells().contains(cell) && digits.contains(digit))
        };
        board.grid().givens().filter(excludes).map(|(cell, _)| cell).collect()
    }
}

/// The digits placed in a unit.
pub(super) fn digits_in(board: &LogicBoard, unit: Unit) -> DigitSet {
    unit.cells().iter().filter_map(|cell| board.grid().get(cell)).collect()
}
