//! One row of `solve`'s output, in each format.

use std::fmt::Display;
use std::io::Write;

use crate::ops::answers::MALFORMED;
use crate::ops::columns::OwnColumn;
use crate::ops::words::commas;
use crate::read::{Fault, Record};
use crate::write::{ColumnType, OutputValue, printable, write_boxed};
use ninefold_core::any_rules::AnyPuzzle;
use ninefold_core::engine::Status;
use ninefold_core::geometry::{Answer, BrokenRule, write_cells};
use ninefold_core::grid::{Grid, Marks};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolveField {
    Status,
    Solutions,
    Solution,
    Detail,
    Clues,
    OtherSolution,
    Guesses,
    Nanos,
    Candidates,
    Determined,
}

pub(super) const COLUMNS: [OwnColumn<SolveField>; 10] = [
    ("status", ColumnType::Word, SolveField::Status),
    ("solutions", ColumnType::Integer, SolveField::Solutions),
    ("solution", ColumnType::Grid, SolveField::Solution),
    ("detail", ColumnType::Text, SolveField::Detail),
    ("clues", ColumnType::Integer, SolveField::Clues),
    ("other_solution", ColumnType::Grid, SolveField::OtherSolution),
    ("guesses", ColumnType::Integer, SolveField::Guesses),
    ("nanos", ColumnType::Integer, SolveField::Nanos),
    ("candidates", ColumnType::Grid, SolveField::Candidates),
    ("determined", ColumnType::Grid, SolveField::Determined),
];

/// The digits that each cell takes in some solution, and the cells that have only one.
pub(super) struct AllSolutions {
    pub(super) candidates: Marks,
    pub(super) determined: Grid,
}

/// What is known of a record, with one of its solutions if it has any.
#[derive(Clone, Copy)]
pub struct SolveRow<'a> {
    pub(super) answer: Result<Answer<'a>, &'a Fault>,
    /// `None` if the record is malformed.
    #[doc(hidden)]
    pub status: Option<Status>,
    #[doc(hidden)]
    pub solution: Option<&'a [u8]>,
    #[doc(hidden)]
    pub solutions: u64,
    pub(super) clash: Option<BrokenRule>,
    pub(super) nanos: Option<u64>,
    pub(super) all: Option<&'a AllSolutions>,
}

impl<'a> SolveRow<'a> {
    #[inline]
    pub(super) fn new(record: Record, answer: Result<Answer<'a>, &'a Fault>, nanos: Option<u64>) -> Self {
        let (status, solution, solutions) =
            answer.map_or((None, None, 0), |it| (Some(it.status()), it.solution(), it.solutions()));
        let clash = if status == Some(Status::Invalid) {
            record.puzzle().ok().and_then(AnyPuzzle::clash)
        } else {
            None
        };
        Self { answer, status, solution, solutions, clash, nanos, all: None }
    }

    #[inline]
    fn status_name(&self) -> &'static str {
        self.status.map_or(MALFORMED, Status::name)
    }

    /// Why the record is malformed or invalid.
    #[inline]
    pub fn detail(&self) -> Option<&dyn Display> {
        match (self.answer, &self.clash) {
            (Err(fault), _) => Some(fault),
            (_, Some(clash)) => Some(clash),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn value(&'a self, record: Record, field: SolveField) -> OutputValue<'a> {
        match field {
            SolveField::Status => OutputValue::Word(self.status_name()),
            SolveField::Solutions => self.solutions.into(),
            SolveField::Solution => self.solution.map(OutputValue::Cells).into(),
            SolveField::Detail => self.detail().map(OutputValue::Display).into(),
            SolveField::Clues => record.puzzle().ok().map(AnyPuzzle::clues).into(),
            SolveField::OtherSolution => {
                let found = self.answer.map_or([None; 2], |it| [it.other_solution(), it.solution()]);
                found
                    .into_iter()
                    .flatten()
                    .find(|&other| Some(other) != self.solution)
                    .map(OutputValue::Cells)
                    .into()
            }
            SolveField::Guesses => self.answer.ok().map(Answer::guesses).into(),
            SolveField::Nanos => self.nanos.into(),
            SolveField::Candidates => self.all.map(|all| OutputValue::Marks(&all.candidates)).into(),
            SolveField::Determined => self.all.map(|all| OutputValue::Cells(all.determined.values())).into(),
        }
    }

    #[inline]
    pub(super) fn write_line(&self, out: &mut Vec<u8>) {
        if let Some(solution) = self.solution {
            write_cells(solution, out);
        }
        out.push(b'\n');
    }

    #[inline]
    pub(super) fn write_codegolf(&self, record: Record, out: &mut Vec<u8>) {
        let start = out.len();
        OutputValue::from(record.puzzle().ok()).write_bare(out);
        if let Ok(AnyPuzzle::Cells(..)) = record.puzzle() {
            // Blanks are zeros. Every other symbol comes after that.
            out[start..].iter_mut().for_each(|symbol| *symbol = b'0'.max(*symbol));
        }
        out.push(b',');
        self.write_line(out);
    }

    /// Writes a heading, then the puzzle beside its solution.
    pub(super) fn write_picture(&self, file: Option<&str>, record: Record, limit: u64, out: &mut Vec<u8>) {
        let detail = match self.detail() {
            Some(detail) => format!(": {detail}"),
            _ if self.solutions < 2 => String::new(),
            _ if self.solutions == limit => format!(": at least {} solutions", commas(limit)),
            _ => format!(": {} solutions", commas(self.solutions)),
        };
        let file = file.map(|name| format!("{name}, ")).unwrap_or_default();
        let heading = format!("{file}line {}: {}{detail}", record.line(), self.status_name());
        let _ = writeln!(out, "{}", printable(&heading));
        if let Ok(puzzle) = record.puzzle() {
            let givens = puzzle.givens();
            let grids: Vec<_> = [&*givens].into_iter().chain(self.solution).collect();
            write_boxed(out, puzzle.geometry().boxes(), &grids);
        }
        out.push(b'\n');
    }
}
