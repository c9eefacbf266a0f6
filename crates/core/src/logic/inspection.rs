//! One cell of a puzzle: what it sees, and what it can be.

use super::board::Board;
use super::evidence::digits_in;
use super::figure::{Figure, Role};
use super::wording::{self, Language, Words};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, Marks};

pub struct Inspection {
    board: Board,
    pub cell: Cell,
}

impl Inspection {
    pub fn new(marks: &Marks, cell: Cell) -> Self {
        Self { board: Board::from_marks(marks), cell }
    }

    pub fn givens(&self) -> &Grid {
        self.board.grid()
    }

    /// The cell's given, if it has one.
    pub fn digit(&self) -> Option<Digit> {
        self.givens().get(self.cell)
    }

    /// The digits that stand in the cell's row, column and box.
    pub fn units(&self) -> [DigitSet; 3] {
        self.cell.units().map(|unit| digits_in(&self.board, unit))
    }

    pub fn candidates(&self) -> DigitSet {
        self.board.candidates(self.cell)
    }

    pub fn text(&self, language: Language) -> String {
        wording::inspection(Words(language), &self.board, self.cell)
    }

    pub fn figure(&self) -> Figure {
        let filled_peers = self.cell.peers().iter().filter(|&peer| self.givens().get(peer).is_some());
        Figure::plain(&self.board)
            .based_on(self.cell.units())
            .mark_cells(Role::Reason, filled_peers.collect())
            .mark(Role::Focus, CellSet::only(self.cell), DigitSet::ALL)
    }
}
