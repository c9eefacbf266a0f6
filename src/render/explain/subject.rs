//! What is asked about a record, and the answer.

use crate::engine::{Solver, Status};
use crate::grid::{Cell, Marks};
use crate::logic::{self, Explanation, Inspection};
use crate::ops::MALFORMED;
use crate::read::{Fault, Puzzle};

#[derive(Clone, Copy)]
pub(crate) enum Question {
    AllSteps,
    NextStep,
    Cell(Cell),
}

/// Where a record stands.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// A file's name, and a line in it.
    File(&'a str, u64),
    /// The command line, on which it may be the only one.
    Argument { line: u64, alone: bool },
}

/// A record, and the answer to a question about it.
pub(crate) struct Subject<'a> {
    pub(super) puzzle: Puzzle<'a>,
    pub(super) answer: Answer<'a>,
}

pub(super) enum Answer<'a> {
    AllSteps(Box<Explanation>),
    NextStep(Box<Explanation>),
    Cell(Box<Inspection>, Status),
    Malformed(&'a Fault),
}

impl<'a> Subject<'a> {
    pub(crate) fn new(puzzle: Puzzle<'a>, question: Question, solver: &mut Solver) -> Self {
        let (marks, outcome) = match puzzle {
            Puzzle::Grid(grid) => (Marks::from(grid), solver.solve(grid)),
            Puzzle::Marks(marks) => (*marks, solver.solve_marks(marks)),
            Puzzle::Other(_) => unreachable!("only classic puzzles are explained"),
            Puzzle::Malformed(fault) => return Self { puzzle, answer: Answer::Malformed(fault) },
        };
        let explanation = || Box::new(logic::explain_marks(&marks, &outcome));
        let answer = match question {
            Question::AllSteps => Answer::AllSteps(explanation()),
            Question::NextStep => Answer::NextStep(explanation()),
            Question::Cell(cell) => Answer::Cell(Box::new(Inspection::new(&marks, cell)), outcome.status()),
        };
        Self { puzzle, answer }
    }

    pub(crate) fn is_malformed(&self) -> bool {
        matches!(self.answer, Answer::Malformed(_))
    }

    /// The word in other commands' `status` column.
    pub(crate) fn status(&self) -> &'static str {
        match &self.answer {
            Answer::AllSteps(explanation) | Answer::NextStep(explanation) => {
                explanation.assessment().status().name()
            }
            Answer::Cell(_, status) => status.name(),
            Answer::Malformed(_) => MALFORMED,
        }
    }
}
