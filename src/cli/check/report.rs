//! Writing what `check` found, in input order.

use std::sync::Arc;

use super::inspect::Problem;
use super::note::{Note, also};
use crate::cli::columns::{Columns, RowWriter};
use crate::cli::exit::Result;
use crate::cli::summary::{Counts, Summary, commas};
use crate::ops::classes::{Event, Twin};
use crate::read::Copier;
use crate::write::{Closed, ColumnType, Output, Rows, Table, Value};

#[derive(Clone, Copy)]
pub(super) enum Field {
    Problem,
    Detail,
}

pub(super) const COLUMNS: &[(&str, ColumnType, Field)] =
    &[("problem", ColumnType::Text, Field::Problem), ("detail", ColumnType::Text, Field::Detail)];

pub(super) struct Report<'a> {
    table: Table,
    rows: Rows,
    columns: &'a Columns<Field>,
    /// For the part that records now come from.
    writer: Option<RowWriter<'a, Field>>,
    /// For the records that pass, then for those that fail.
    copies: [Option<(Copier, Output)>; 2],
    /// Each failed record, under its gravest problem.
    counts: Counts,
    failed: u64,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        table: Table,
        columns: &'a Columns<Field>,
        pass: Option<Output>,
        fail: Option<Output>,
    ) -> Self {
        let copies = [pass, fail].map(|output| Some((Copier::default(), output?)));
        Self {
            rows: table.rows(),
            table,
            columns,
            writer: None,
            copies,
            counts: Counts::default(),
            failed: 0,
        }
    }

    pub(super) fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Part(part) => {
                self.writer = Some(self.columns.of_part(part)?);
                Ok(self
                    .copies
                    .iter_mut()
                    .flatten()
                    .try_for_each(|(copier, output)| copier.begin(part, output))?)
            }
            Event::Record(verdict) => self.record(verdict.line, Note::read(verdict.payload), verdict.twin),
        }
    }

    /// Takes the next record of the current part.
    pub(super) fn record(&mut self, line: u64, note: Note, twin: Option<Twin>) -> Result<()> {
        let problem = note.problem.or(twin.as_ref().map(|_| Problem::Duplicate.name()));
        if let Some((copier, output)) = &mut self.copies[usize::from(problem.is_some())] {
            copier.record(note.raw, output)?;
        }
        let (Some(problem), Some(writer)) = (problem, &self.writer) else { return Ok(()) };
        self.failed += 1;
        self.counts.add(problem, 1);

        let repeats = twin.map(|twin| match Arc::ptr_eq(twin.part, writer.part()) {
            true => format!("the same puzzle as line {}", twin.line),
            false => format!("the same puzzle as {}:{}", twin.part.name(), twin.line),
        });
        let detail = match (note.detail(), repeats) {
            (detail, None) => detail.to_owned(),
            ("", Some(repeats)) => repeats,
            (detail, Some(repeats)) => format!("{detail}; {}", also(Problem::Duplicate, &repeats)),
        };
        writer.row_from(
            &mut self.rows,
            line,
            Value::Text(note.puzzle()),
            &note.fields(),
            |field| match field {
                Field::Problem => Value::Word(problem),
                Field::Detail => Value::Text(&detail),
            },
        );
        if self.rows.is_full() { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        Ok(self.table.write(&mut self.rows)?)
    }

    /// Finishes the outputs and prints the summary. Returns whether a record failed.
    pub(super) fn finish(mut self, summary: &Summary) -> Result<bool> {
        self.flush()?;
        let mut outputs = vec![self.table.close()?];
        for (mut copier, mut output) in self.copies.into_iter().flatten() {
            copier.finish(&mut output)?;
            outputs.push(output.close()?);
        }
        outputs.into_iter().try_for_each(Closed::commit)?;

        let passed = commas(summary.records - self.failed);
        summary.print(match self.failed {
            0 => format!("{passed} passed"),
            failed => format!("{passed} passed, {} failed ({})", commas(failed), self.counts),
        });
        Ok(self.failed > 0)
    }
}
