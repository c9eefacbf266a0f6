//! The next thing to do in a position: a deduction, or where there is none, a search.

use std::ops::ControlFlow::{self, Break, Continue};

use super::board::LogicBoard;
use super::deduction::{Deduction, Effect};
use super::ending::Ending;
use super::rater::{Interrupt, Rater};
use super::technique::TechniqueSet;
use super::walk::Walk;
use crate::engine::{Outcome, Status};
use crate::grid::{Cell, Digit, Grid};

#[derive(Clone, Debug)]
pub(super) enum Action {
    Deduce(Deduction),
    /// Places the solution's digit.
    Reveal(Cell, Digit),
    /// Places a candidate in a puzzle that has no solution, on the way to a dead end.
    Try(Cell, Digit),
}

impl Action {
    pub(super) fn deduction(&self) -> Option<&Deduction> {
        match self {
            Self::Deduce(deduction) => Some(deduction),
            Self::Reveal(..) | Self::Try(..) => None,
        }
    }

    pub(super) fn effect(&self) -> Effect {
        match *self {
            Self::Deduce(ref deduction) => deduction.effect.clone(),
            Self::Reveal(cell, digit) | Self::Try(cell, digit) => Effect::Place(cell, digit),
        }
    }
}

/// A walk with the techniques that hold for a position of this status.
pub(super) fn start<'a>(
    rater: &Rater,
    board: LogicBoard,
    outcome: &Outcome,
    interrupt: Interrupt<'a>,
) -> Walk<'a> {
    let valid =
        if outcome.status() == Status::Unique { TechniqueSet::ALL } else { TechniqueSet::WITHOUT_UNIQUENESS };
    Walk::new(board, rater.with_set(rater.techniques & valid), interrupt)
}

/// The next action, not yet applied, or else how the walk ends.
pub(super) fn next(walk: &mut Walk, outcome: &Outcome) -> ControlFlow<Ending, Action> {
    if outcome.solution().is_none()
        && let Some(fault) =
            walk.board.grid().clash().map(Ending::Clash).or_else(|| Ending::dead_end(&walk.board))
    {
        return Break(fault);
    }
    match (walk.find(), outcome.solution(), outcome.other_solution()) {
        (Some(deduction), ..) => Continue(Action::Deduce(deduction)),
        (None, Some(&one), Some(&other)) => Break(Ending::Several([one, other])),
        (None, solution, _) => search(&walk.board, solution).map_or(Break(Ending::Solved), Continue),
    }
}

/// Fills the first of the empty cells with the fewest candidates. `None` if the board is full.
pub(super) fn search(board: &LogicBoard, solution: Option<&Grid>) -> Option<Action> {
    let blanks = Cell::all().filter(|&cell| board.grid().get(cell).is_none());
    let cell = blanks.min_by_key(|&cell| board.candidates(cell).len())?;
    Some(match solution {
        Some(solution) => Action::Reveal(cell, solution.get(cell)?),
        None => Action::Try(cell, board.candidates(cell).first()?),
    })
}
