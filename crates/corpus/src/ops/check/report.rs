//! Writing what `check` found, in input order.

use std::sync::Arc;

use super::job::CheckField;
use super::note::Note;
use super::problem::Problem;
use super::tally::CheckTally;
use crate::ops::classes::{Event, Twin};
use crate::ops::columns::{Columns, RowWriter};
use crate::ops::copies::Copies;
use crate::run::Result;
use crate::write::{EncodedRows, OutputValue, TableWriter};

pub(super) struct CheckReport<'a, 'copies> {
    table: &'a mut TableWriter,
    rows: EncodedRows,
    columns: &'a Columns<CheckField>,
    /// For the part that records now come from.
    writer: Option<RowWriter<'a, CheckField>>,
    /// For the records that pass, then for those that fail.
    copies: [Option<&'copies mut Copies>; 2],
    lists_passes: bool,
    pub(super) tally: CheckTally,
}

impl<'a, 'copies> CheckReport<'a, 'copies> {
    pub(super) fn new(
        table: &'a mut TableWriter,
        columns: &'a Columns<CheckField>,
        copies: [Option<&'copies mut Copies>; 2],
        lists_passes: bool,
    ) -> Self {
        Self {
            rows: table.rows(),
            table,
            columns,
            writer: None,
            copies,
            lists_passes,
            tally: CheckTally::default(),
        }
    }

    pub(super) fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Part(part) => {
                self.writer = Some(self.columns.of_part(part)?);
                self.copies.iter_mut().flatten().try_for_each(|copies| copies.begin(part))
            }
            Event::Record(verdict) => self.record(verdict.line, Note::read(verdict.payload), verdict.twin),
        }
    }

    /// Takes the next record of the current part.
    pub(super) fn record(&mut self, line: u64, note: Note, twin: Option<Twin>) -> Result<()> {
        let Some(writer) = &self.writer else { return Ok(()) };
        let mut problems = note.problems();
        if let Some(twin) = twin {
            let place = match Arc::ptr_eq(twin.part, writer.part()) {
                true => format!("line {}", twin.line),
                false => format!("{}:{}", twin.part.name(), twin.line),
            };
            problems.add(Problem::Duplicate, format_args!("the same puzzle as {place}"));
        }
        if let Some(copies) = &mut self.copies[usize::from(problems.gravest().is_some())] {
            copies.record(note.raw)?;
        }
        match problems.gravest() {
            Some(problem) => self.tally.failed.add(problem.name(), 1),
            None if self.lists_passes => {}
            None => return Ok(()),
        }
        writer.row_from(&mut self.rows, line, OutputValue::Text(note.puzzle()), &note.fields(), |field| {
            field.of(&problems)
        });
        if self.rows.is_full() { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        Ok(self.table.write(&mut self.rows)?)
    }
}
