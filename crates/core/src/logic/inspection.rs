//! One cell of a puzzle: what it sees, and what it can be.

use super::board::LogicBoard;
use super::figure::{Figure, Role};
use super::language::Language;
use super::wording;
use crate::grid::{Cell, CellSet, DigitSet, Marks};

pub struct Inspection {
    pub(super) board: LogicBoard,
    pub(super) cell: Cell,
}

impl Inspection {
    pub(super) fn new(marks: &Marks, cell: Cell) -> Self {
        Self { board: LogicBoard::from_marks(marks), cell }
    }

    pub(super) fn text(&self, language: Language) -> String {
        wording::inspection(language, &self.board, self.cell)
    }

    pub(super) fn figure(&self) -> Figure {
        let filled_peers = self.cell.peers().iter().filter(|&peer| self.board.grid().get(peer).is_some());
        Figure::plain(&self.board)
            .based_on(self.cell.units())
            .mark_cells(Role::Reason, filled_peers.collect())
            .mark(Role::Focus, CellSet::only(self.cell), DigitSet::ALL)
    }
}
