//! A record's fields, and all that they state.

use std::borrow::Cow;

use crate::read::fault::Fault;
use crate::read::find::Reading;
use crate::read::rules::RuleChoice;

/// Keeps the turns of a chat, or the blocks of a message, from running into one grid.
pub(crate) const BETWEEN_TURNS: &[u8] = b"\n\n# # #\n\n";

pub(super) fn has_turns(text: &[u8]) -> bool {
    memchr::memmem::find(text, BETWEEN_TURNS).is_some()
}

/// One value of a record.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field<'a> {
    /// Without its quotes. A null is empty.
    pub text: Cow<'a, [u8]>,
    /// Whether the value is no string, but a number, a list or a null, written as JSON.
    pub is_json: bool,
}

impl<'a> Field<'a> {
    pub fn new(text: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { text: text.into(), is_json: false }
    }

    pub fn into_owned(self) -> Field<'static> {
        Field { text: self.text.into_owned().into(), is_json: self.is_json }
    }
}

/// A grid that is neither a record's puzzle nor its solution, and that a check must judge all the same.
#[derive(Clone, Debug)]
pub(crate) struct OtherGrid {
    /// The name of its field.
    pub(crate) field: String,
    /// The puzzle that it follows, if that is not the record's.
    pub(crate) example: Option<Vec<u8>>,
    pub(crate) cells: Result<Vec<u8>, Fault>,
}

#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub(crate) puzzle: Reading,
    /// Whether a grid with no blank stands in the puzzle's place, whole or damaged.
    pub(crate) is_full: bool,
    /// It may have blanks or break the rules.
    pub(crate) solution: Option<Result<Vec<u8>, Fault>>,
    /// Its own rules, if they are not those of the first record.
    pub(crate) rules: Option<Box<RuleChoice>>,
    /// For `SolutionUse::Answers`, the field in place of the solution.
    pub(crate) answer: Option<Field<'static>>,
    /// For `SolutionUse::Checked`.
    pub(crate) others: Vec<OtherGrid>,
    /// Whether its fault shows that the plan is wrong for the records before it too.
    pub(crate) stops_run: bool,
}

impl From<Reading> for Parsed {
    fn from(puzzle: Reading) -> Self {
        Self {
            puzzle,
            is_full: false,
            solution: None,
            rules: None,
            answer: None,
            others: Vec::new(),
            stops_run: false,
        }
    }
}

impl From<Fault> for Parsed {
    fn from(fault: Fault) -> Self {
        Err(fault).into()
    }
}

impl Parsed {
    /// Whether it is a puzzle with no solution beside it, so that the next record could be that.
    pub(crate) fn awaits_solution(&self) -> bool {
        !self.is_full && self.solution.is_none() && self.answer.is_none()
    }

    /// Whether it is a full grid alone.
    pub(crate) fn is_solution(&self) -> bool {
        self.is_full && self.solution.is_none() && self.answer.is_none()
    }

    /// Notes that it has no solution where the other records have theirs.
    pub(crate) fn lack_solution(&mut self) {
        self.solution = Some(Err(Fault::new("no full grid follows it, as one does the other puzzles", b"")));
    }

    /// Takes the next record as its solution.
    pub(crate) fn pair_with(&mut self, next: Self) {
        self.solution = Some(next.puzzle.map(|grid| grid.givens()));
        self.others.extend(next.others);
    }
}
