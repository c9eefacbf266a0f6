//! One row of `solve`'s output, in each format.

use std::io::Write;

use crate::cli::columns::{RowWriter, puzzle_value};
use crate::cli::summary::commas;
use crate::engine::{Outcome, Status};
use crate::grid::{Clash, Grid};
use crate::read::{Fault, Puzzle, Record};
use crate::run::{MALFORMED, givens};
use crate::write::{ColumnType, Rows, Value, printable, write_grids};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Status,
    Solutions,
    Solution,
    Detail,
    Clues,
    OtherSolution,
    Guesses,
    Nanos,
}

pub(super) const COLUMNS: &[(&str, ColumnType, Field)] = &[
    ("status", ColumnType::Text, Field::Status),
    ("solutions", ColumnType::Integer, Field::Solutions),
    ("solution", ColumnType::Text, Field::Solution),
    ("detail", ColumnType::Text, Field::Detail),
    ("clues", ColumnType::Integer, Field::Clues),
    ("other_solution", ColumnType::Text, Field::OtherSolution),
    ("guesses", ColumnType::Integer, Field::Guesses),
    ("nanos", ColumnType::Integer, Field::Nanos),
];

pub(super) const DEFAULT_COLUMNS: &str = "line,puzzle,status,solutions,solution,detail";

/// A record with one of its solutions, if it has any.
#[derive(Clone, Copy)]
pub(super) struct Answer<'a> {
    pub(super) record: Record<'a>,
    pub(super) outcome: Result<&'a Outcome, &'a Fault>,
    pub(super) solution: Option<&'a Grid>,
    pub(super) solutions: u64,
    pub(super) nanos: Option<u64>,
}

impl<'a> Answer<'a> {
    #[inline]
    pub(super) fn new(
        record: Record<'a>,
        outcome: Result<&'a Outcome, &'a Fault>,
        nanos: Option<u64>,
    ) -> Self {
        let (solution, solutions) =
            outcome.map_or((None, 0), |outcome| (outcome.solution(), outcome.solutions()));
        Self { record, outcome, solution, solutions, nanos }
    }

    #[inline]
    fn status(&self) -> &'static str {
        self.outcome.map_or(MALFORMED, |outcome| outcome.status().name())
    }

    #[inline]
    fn clash(&self) -> Option<Clash> {
        self.outcome.ok().filter(|outcome| outcome.status() == Status::Invalid)?;
        givens(self.record.puzzle())?.clash()
    }

    /// Writes the chosen columns.
    #[inline]
    pub(super) fn write_row(&self, writer: &RowWriter<Field>, rows: &mut Rows) {
        let (outcome, clash) = (self.outcome.ok(), self.clash());
        writer.row(rows, self.record, |field| match field {
            Field::Status => Value::Word(self.status()),
            Field::Solutions => self.solutions.into(),
            Field::Solution => self.solution.into(),
            Field::Detail => match (self.outcome, &clash) {
                (Err(fault), _) => Value::Display(fault),
                (_, Some(clash)) => Value::Display(clash),
                _ => Value::Empty,
            },
            Field::Clues => givens(self.record.puzzle()).map(|givens| givens.clues()).into(),
            Field::OtherSolution => {
                let found =
                    outcome.map_or([None; 2], |outcome| [outcome.other_solution(), outcome.solution()]);
                found.into_iter().flatten().find(|&other| Some(other) != self.solution).into()
            }
            Field::Guesses => outcome.map(Outcome::guesses).into(),
            Field::Nanos => self.nanos.into(),
        });
    }

    #[inline]
    pub(super) fn write_line(&self, out: &mut Vec<u8>) {
        Value::from(self.solution).write_bare(out);
        out.push(b'\n');
    }

    #[inline]
    pub(super) fn write_codegolf(&self, out: &mut Vec<u8>) {
        match self.record.puzzle() {
            Puzzle::Grid(puzzle) => out.extend_from_slice(&puzzle.to_ascii(b'0')),
            marks @ Puzzle::Marks(_) => puzzle_value(marks).write_bare(out),
            Puzzle::Malformed(_) => {}
        }
        out.push(b',');
        self.write_line(out);
    }

    /// Writes a heading, then the puzzle beside its solution.
    pub(super) fn write_picture(&self, file: &str, limit: u64, out: &mut Vec<u8>) {
        let detail = match (self.outcome, self.clash()) {
            (Err(fault), _) => format!(": {fault}"),
            (_, Some(clash)) => format!(": {clash}"),
            _ if self.solutions < 2 => String::new(),
            _ if self.solutions == limit => format!(": at least {} solutions", commas(limit)),
            _ => format!(": {} solutions", commas(self.solutions)),
        };
        let heading = format!("{file}line {}: {}{detail}", self.record.line(), self.status());
        let _ = writeln!(out, "{}", printable(&heading));
        if let Some(givens) = givens(self.record.puzzle()) {
            write_grids(out, &[&givens].into_iter().chain(self.solution).collect::<Vec<_>>());
        }
        out.push(b'\n');
    }
}
