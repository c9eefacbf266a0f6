//! What is asked about a record, and the answer.

use crate::ops::MALFORMED;
use crate::read::{Fault, Puzzle};
use ninefold_core::engine::{Solver, Status};
use ninefold_core::grid::{Cell, Marks};
use ninefold_core::logic::{Explanation, Extent, Inspection, Interrupt, PlayerBoard, Rater};

#[derive(Clone, Copy)]
pub enum Question<'a> {
    /// The steps from the start, or from where a player is.
    Steps(Extent, Option<&'a PlayerBoard>),
    Cell(Cell),
}

/// Where a record stands.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A file's name, and a line in it.
    File(&'a str, u64),
    /// The command line, on which it may be the only one.
    Argument { line: u64, alone: bool },
}

/// A record, and the answer to a question about it.
pub struct Subject<'a> {
    pub(super) puzzle: Puzzle<'a>,
    pub(super) answer: Answer<'a>,
}

pub(super) enum Answer<'a> {
    AllSteps(Box<Explanation>),
    Hint(Box<Explanation>),
    Cell(Box<Inspection>, Status),
    Malformed(&'a Fault),
}

impl<'a> Subject<'a> {
    pub fn new(
        puzzle: Puzzle<'a>,
        question: Question,
        rater: Rater,
        solver: &mut Solver,
        interrupt: Interrupt,
    ) -> Self {
        let (marks, outcome) = match puzzle {
            Puzzle::Grid(grid) => (Marks::from(grid), solver.solve(grid)),
            Puzzle::Marks(marks) => (*marks, solver.solve_marks(marks)),
            Puzzle::Other(_) => unreachable!("only classic puzzles are explained"),
            Puzzle::Malformed(fault) => return Self { puzzle, answer: Answer::Malformed(fault) },
        };
        let answer = match question {
            Question::Steps(Extent::Whole, None) => {
                Answer::AllSteps(rater.explain_marks(&marks, &outcome, interrupt).into())
            }
            Question::Steps(extent, board) => {
                let help =
                    rater.help(&marks, board.copied().unwrap_or_default(), extent, solver, interrupt).into();
                if extent == Extent::Whole { Answer::AllSteps(help) } else { Answer::Hint(help) }
            }
            Question::Cell(cell) => Answer::Cell(Box::new(Inspection::new(&marks, cell)), outcome.status()),
        };
        Self { puzzle, answer }
    }

    /// Whether a unique puzzle needed search, for want of a technique within the limit.
    pub fn is_beyond(&self) -> bool {
        let (Answer::AllSteps(explanation) | Answer::Hint(explanation)) = &self.answer else { return false };
        explanation.assessment().status() == Status::Unique
            && explanation.steps().iter().any(|step| step.technique().is_none())
    }

    pub fn is_malformed(&self) -> bool {
        matches!(self.answer, Answer::Malformed(_))
    }

    /// The word in other commands' `status` column.
    pub fn status(&self) -> &'static str {
        match &self.answer {
            Answer::AllSteps(explanation) | Answer::Hint(explanation) => {
                explanation.assessment().status().name()
            }
            Answer::Cell(_, status) => status.name(),
            Answer::Malformed(_) => MALFORMED,
        }
    }
}
