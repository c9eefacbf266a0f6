//! Where a walk through a puzzle stops.

use super::board::LogicBoard;
use super::evidence::{Blockers, Exclusions, digits_in};
use super::figure::{Figure, Role};
use super::game::WrongEntry;
use super::units::{UnitSet, cells_at};
use crate::grid::{Cell, CellSet, Clash, Digit, DigitSet, Grid, Unit};

#[derive(Clone, Debug)]
pub(super) enum Ending {
    Solved,
    /// The givens break the rules.
    Clash(Clash),
    /// A dead end: an empty cell has no candidate.
    NoCandidate(Cell),
    /// A dead end: a unit has no place for a digit that it lacks.
    NoPlace(Unit, Digit),
    /// Two of the solutions.
    Several([Grid; 2]),
    /// The player has gone wrong.
    WrongEntries(Vec<WrongEntry>),
    /// A hint has reached its digit.
    Placed(Cell, Digit),
    /// Only one step was asked for.
    Unfinished,
}

impl Ending {
    /// The first cell, or else the first unit, that has no option left.
    pub(super) fn dead_end(board: &LogicBoard) -> Option<Self> {
        let is_stuck = |&cell: &Cell| board.grid().get(cell).is_none() && board.candidates(cell).is_empty();
        Cell::all().find(is_stuck).map(Self::NoCandidate).or_else(|| {
            UnitSet::ALL.iter().find_map(|unit| {
                let homeless = DigitSet::ALL - digits_in(board, unit) - board.candidates_in(unit.cells());
                Some(Self::NoPlace(unit, homeless.first()?))
            })
        })
    }

    /// The cells at fault, or those in which two solutions differ.
    pub(super) fn cells(&self, board: &LogicBoard) -> CellSet {
        match *self {
            Self::Solved | Self::Unfinished => CellSet::EMPTY,
            Self::WrongEntries(ref entries) => entries.iter().map(|entry| entry.cell).collect(),
            Self::Clash(clash) => CellSet::from_iter(clash.cells),
            Self::NoCandidate(cell) | Self::Placed(cell, _) => CellSet::only(cell),
            Self::NoPlace(unit, _) => cells_at(unit, board.blanks(unit)),
            Self::Several([a, b]) => Cell::all().filter(|&cell| a.get(cell) != b.get(cell)).collect(),
        }
    }

    /// The last position, or two solutions to set side by side.
    pub(super) fn figures(&self, board: &LogicBoard) -> Vec<Figure> {
        let cells = self.cells(board);
        let figure = Figure::plain(board).mark_cells(Role::Fault, cells);
        vec![match *self {
            Self::Solved | Self::Unfinished | Self::WrongEntries(_) => figure,
            Self::Placed(..) => figure.mark_cells(Role::Placed, cells),
            Self::Clash(clash) => figure.based_on([clash.unit]),
            Self::NoCandidate(cell) => figure
                .based_on(cell.units())
                .mark_cells(Role::Reason, Exclusions::of(board, cell).cells(board)),
            Self::NoPlace(unit, digit) => {
                figure.based_on([unit]).mark_cells(Role::Reason, Blockers::of(board, unit, digit).cells)
            }
            Self::Several(solutions) => {
                let marked =
                    |solution| Figure::plain(&LogicBoard::new(solution)).mark_cells(Role::Differs, cells);
                return solutions.iter().map(marked).collect();
            }
        }]
    }
}
