//! What is asked about a puzzle, and the reply.

use crate::engine::{Outcome, Solver, Status};
use crate::grid::{Cell, Marks};
use crate::logic::explanation::Explanation;
use crate::logic::game::PlayerBoard;
use crate::logic::hint::Extent;
use crate::logic::inspection::Inspection;
use crate::logic::rater::{Interrupt, Rater};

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

pub enum Reply {
    AllSteps(Box<Explanation>),
    Hint(Box<Explanation>),
    Cell(Box<Inspection>, Status),
    /// Why the record is no puzzle, in the reader's language.
    Malformed(String),
}

impl Question<'_> {
    /// The reply for a puzzle that a solver has already counted up to two solutions of.
    pub fn reply(
        self,
        marks: &Marks,
        outcome: &Outcome,
        rater: Rater,
        solver: &mut Solver,
        interrupt: Interrupt,
    ) -> Reply {
        match self {
            Self::Steps(Extent::Whole, None) => {
                Reply::AllSteps(rater.explain_marks(marks, outcome, interrupt).into())
            }
            Self::Steps(extent, board) => {
                let help =
                    rater.help(marks, board.copied().unwrap_or_default(), extent, solver, interrupt).into();
                if extent == Extent::Whole { Reply::AllSteps(help) } else { Reply::Hint(help) }
            }
            Self::Cell(cell) => Reply::Cell(Inspection::new(marks, cell).into(), outcome.status()),
        }
    }
}

impl Reply {
    /// Whether a unique puzzle needed search, for want of a technique within the limit.
    pub fn is_beyond(&self) -> bool {
        let (Self::AllSteps(explanation) | Self::Hint(explanation)) = self else { return false };
        explanation.assessment().status() == Status::Unique
            && explanation.steps().iter().any(|step| step.technique().is_none())
    }

    /// The word in other commands' `status` column.
    pub fn status(&self) -> &'static str {
        match self {
            Self::AllSteps(explanation) | Self::Hint(explanation) => explanation.assessment().status().name(),
            Self::Cell(_, status) => status.name(),
            Self::Malformed(_) => "malformed",
        }
    }
}
