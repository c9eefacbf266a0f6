//! Steps in a compact notation with no prose, such as `xw39-4/51-4 dhp39=5 b16=5`.

use super::assessment::Assessment;
use super::board::LogicBoard;
use super::course::{self, Action};
use super::deduction::{Effect, Pattern};
use super::rater::{Interrupt, Rater};
use super::rating::Rating;
use crate::engine::{Outcome, Status};
use crate::grid::{Cell, Digit, Grid, Marks};

/// A step that is about to be taken.
pub struct Move<'a> {
    before: &'a LogicBoard,
    action: &'a Action,
}

impl Move<'_> {
    /// The technique's name, or `search`.
    pub fn name(&self) -> &'static str {
        self.action.deduction().map_or("search", |deduction| deduction.technique.name())
    }

    pub fn rating(&self) -> Option<Rating> {
        self.action.deduction().map(|deduction| deduction.rating)
    }

    /// The digits before it.
    pub fn grid(&self) -> &Grid {
        self.before.grid()
    }

    /// The candidates before it, with its digit for a filled cell.
    pub fn marks(&self) -> Marks {
        let mut marks = *self.before.marks();
        self.grid().givens().for_each(|(cell, digit)| marks[cell].insert(digit));
        marks
    }

    /// Appends its code, then `RC=D` for a placement, or `RC-DIGITS` for each cell that loses some,
    /// separated by `/`.
    #[inline]
    pub fn write(&self, text: &mut Vec<u8>) {
        let placement =
            |cell: Cell, digit: Digit| [b'0' + cell.row(), b'0' + cell.column(), b'=', b'0' + digit.get()];
        let deduction = match *self.action {
            Action::Deduce(ref deduction) => deduction,
            Action::Reveal(cell, digit) | Action::Try(cell, digit) => {
                return text.extend([b's'].into_iter().chain(placement(cell, digit)));
            }
        };
        match deduction.pattern {
            Pattern::OnlyPlace(unit, _) => text.push(b"rcb"[unit.kind() as usize]),
            _ => text.extend_from_slice(deduction.technique.code().as_bytes()),
        }
        if let Effect::Place(cell, digit) = deduction.effect {
            return text.extend_from_slice(&placement(cell, digit));
        }
        let eliminated = deduction.effect.eliminated(self.before);
        for cell in eliminated.cells().iter() {
            text.extend_from_slice(&[b'0' + cell.row(), b'0' + cell.column(), b'-']);
            text.extend(eliminated.digits_at(cell).iter().map(|digit| b'0' + digit.get()));
            text.push(b'/');
        }
        text.pop();
    }
}

/// A puzzle in either form, so that a grid need not be spread into marks first.
#[derive(Clone, Copy)]
pub enum TracedPuzzle<'a> {
    Grid(&'a Grid),
    Marks(&'a Marks),
}

impl Rater {
    /// Shows `visit` the steps that [`Self::explain`] takes, if the puzzle is unique, and rates it.
    #[doc(hidden)]
    pub fn trace(
        &self,
        puzzle: TracedPuzzle,
        outcome: &Outcome,
        interrupt: Interrupt,
        mut visit: impl FnMut(Move),
    ) -> Assessment {
        let mut assessment = Assessment::new(outcome.status(), *self);
        if outcome.status() != Status::Unique {
            return assessment;
        }
        let board = match puzzle {
            TracedPuzzle::Grid(grid) => LogicBoard::new(grid),
            TracedPuzzle::Marks(marks) => LogicBoard::from_marks(marks),
        };
        let (mut walk, mut has_searched) = (course::start(self, board, outcome, interrupt), false);
        while let Some(action) =
            walk.find().map(Action::Deduce).or_else(|| course::search(&walk.board, outcome.solution()))
        {
            visit(Move { before: &walk.board, action: &action });
            match &action {
                Action::Deduce(deduction) => {
                    if !has_searched {
                        assessment.record(deduction);
                    }
                    deduction.effect.apply(&mut walk.board);
                }
                search => {
                    has_searched = true;
                    search.effect().apply(&mut walk.board);
                }
            }
        }
        if !has_searched {
            assessment.finish();
        }
        assessment
    }
}

#[cfg(test)]
mod tests {
    use crate::logic::Technique;

    #[test]
    fn the_manual_lists_each_code_and_no_two_are_alike() {
        let manual = include_str!("../../../../docs/trace.md");
        let mut codes = std::collections::HashSet::from(["r", "c", "s"]);
        for &technique in Technique::ALL {
            assert!(codes.insert(technique.code()), "{technique}");
            assert!(manual.contains(&format!("`{}` | {technique}", technique.code())), "{technique}");
        }
    }
}
