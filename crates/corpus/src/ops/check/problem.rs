//! What can be wrong with a record.

use std::fmt::{self, Display};

/// Why a record fails a check, from the gravest down. It displays as `ninefold check` names it.
///
/// ```
/// assert_eq!(ninefold::corpus::Problem::WrongSolution.to_string(), "wrong-solution");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// The record is not a puzzle.
    Malformed,
    /// Two givens clash.
    Invalid,
    /// No givens clash, but there is no solution.
    Unsolvable,
    /// There are several solutions.
    Multiple,
    /// The time limit ran out before the puzzle was proved unique.
    Timeout,
    /// The stated solution is damaged, or does not solve the puzzle.
    WrongSolution,
    /// A grid with no blank stands among puzzles, and is the solution of none.
    FullGrid,
    /// The record states no solution, though others in its file do. Only a strict check finds this.
    MissingSolution,
    /// A clue is redundant.
    NotMinimal,
    /// There are too few clues, or too many.
    ClueCount,
    /// An earlier record has the same puzzle, perhaps shuffled or relabelled.
    Duplicate,
}

impl Problem {
    /// In the order of their discriminants.
    pub(super) const ALL: [Self; 11] = [
        Self::Malformed,
        Self::Invalid,
        Self::Unsolvable,
        Self::Multiple,
        Self::Timeout,
        Self::WrongSolution,
        Self::FullGrid,
        Self::MissingSolution,
        Self::NotMinimal,
        Self::ClueCount,
        Self::Duplicate,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Timeout => "timeout",
            Self::WrongSolution => "wrong-solution",
            Self::FullGrid => "full-grid",
            Self::MissingSolution => "missing-solution",
            Self::NotMinimal => "not-minimal",
            Self::ClueCount => "clue-count",
            Self::Duplicate => "duplicate",
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All that is wrong with one record.
#[derive(Default)]
pub struct Problems {
    gravest: Option<Problem>,
    detail: String,
}

impl Problems {
    pub(super) fn of(gravest: Option<Problem>, detail: &str) -> Self {
        Self { gravest, detail: detail.into() }
    }

    /// Adds a problem that is less grave than those so far.
    pub(super) fn add(&mut self, problem: Problem, detail: impl Display) {
        self.detail = match self.gravest {
            None => detail.to_string(),
            Some(_) => format!("{}; also {problem}: {detail}", self.detail),
        };
        self.gravest.get_or_insert(problem);
    }

    pub fn gravest(&self) -> Option<Problem> {
        self.gravest
    }

    /// Empty if there is no problem.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}
