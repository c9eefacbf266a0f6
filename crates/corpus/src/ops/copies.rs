//! A file of records that are copied as they were read, or converted to the format that its name implies.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;

use super::convert::Conversion;
use super::stated_rules::{array_note_on, comment, flags};
use crate::read::{Copier, ParquetSchema, Part, TextFormat};
use crate::run::{Pass, Result, usage};
use crate::write::{
    Backlog, BinaryCopies, Closed, Output, OutputValue, TableFormat, TableWriter, format_extension,
};

/// Takes any selection of records, in order, and makes a valid file of them that carries their rules.
pub struct Copies {
    /// The format that the file's name implies, if any.
    format: Option<TableFormat>,
    path: PathBuf,
    backlog: Backlog,
    /// The first part that is not empty decides how it is written.
    output: Option<Output>,
    started: Option<Started>,
    /// The parts that are known beforehand.
    to_come: Vec<Arc<Part>>,
}

struct Started {
    writer: Writer,
    first: Arc<Part>,
    current: Conversion,
}

enum Writer {
    Bytes(Copier, Output),
    Binary(BinaryCopies),
    Table(Box<TableWriter>),
    JsonLines(Output),
}

impl Copies {
    pub(super) fn new(output: Output, format: Option<TableFormat>, path: PathBuf) -> Self {
        Self {
            format,
            path,
            backlog: output.backlog(),
            output: Some(output),
            started: None,
            to_come: Vec::new(),
        }
    }

    /// Shows any Parquet `files` the inputs to come, which are those after the first `skipped`.
    pub(super) fn look_ahead(files: Vec<&mut Self>, pass: &mut Pass, skipped: usize) -> Result<()> {
        if files.iter().any(|file| file.format == Some(TableFormat::Parquet)) && pass.has_several_parts()? {
            let parts = pass.known_parts(skipped)?;
            files.into_iter().for_each(|file| file.to_come = parts.clone());
        }
        Ok(())
    }

    /// Whether the file's name suits the text that the part's records are copied as.
    fn suits_text(&self, part: &Part) -> bool {
        let extension = format_extension(&self.path);
        let is_named_alike = extension == format_extension(Path::new(part.name()));
        match (self.format, part.plan().format) {
            (None, _) => true,
            (Some(TableFormat::Jsonl), TextFormat::JsonList { .. }) => extension.as_deref() == Some("json"),
            (Some(format), TextFormat::JsonLines | TextFormat::JsonList { .. }) => {
                format == TableFormat::Jsonl
            }
            (Some(TableFormat::Csv), TextFormat::Table { delimiter: b',' | b';', .. })
            | (Some(TableFormat::Tsv), TextFormat::Table { delimiter: b'\t', .. }) => true,
            (Some(_), _) => self.is_text() && is_named_alike,
        }
    }

    fn start(&self, output: Output, part: &Part, columns: &Conversion) -> Result<Writer> {
        let (plan, added) = (part.plan(), columns.added_columns());
        if let Some(format) = self.format.filter(|&format| BinaryCopies::suits(format, part)) {
            return Ok(Writer::Binary(BinaryCopies::new(output, format, part, &self.to_come, &added)?));
        }
        // A list takes its rules in a comment, and a table in columns.
        let has_header = plan.is_json() || matches!(plan.format, TextFormat::Table { has_header: true, .. });
        let is_list = plan.is_paired || matches!(plan.format, TextFormat::Lines | TextFormat::Typed);
        let has_flags = plan.roles.given_rules != plan.commented_rules;
        let takes_comment = !plan.is_json() && (is_list || !has_header) && plan.roles.rule_columns.is_empty();
        let mut copier = Copier::default();
        if takes_comment && has_flags {
            copier.comment = Some(comment(&flags(&plan.roles.geometry, plan.roles.given_rules.is_any_size)));
        }
        let gains_columns = !takes_comment && has_flags && !added.is_empty();
        if gains_columns {
            copier.more_names = columns.more_names();
        }
        if self.suits_text(part) && gains_columns == copier.more_names.is_some() {
            return Ok(Writer::Bytes(copier, output));
        }
        let refusal =
            |cause| Err(usage(format!("cannot write {}: {} {cause}", self.path.display(), part.name())));
        match (self.format, plan.format) {
            _ if is_list && plan.is_json() => {
                refusal("has each solution in a record of its own; make a table of it with `ninefold solve`")
            }
            _ if is_list && part.schema().is_none() => {
                refusal("is not a table, so its records are copied as they are; name it .txt")
            }
            _ if plan.frame.is_none() => {
                refusal("has several lists or columns; save it as one list of records")
            }
            (Some(TableFormat::Npy { .. } | TableFormat::Npz { .. }), _) => {
                refusal("is in another format, and records become only .csv, .tsv, .jsonl or .parquet")
            }
            (Some(TableFormat::Jsonl), _) | (None, TextFormat::JsonLines | TextFormat::JsonList { .. }) => {
                Ok(Writer::JsonLines(output))
            }
            (format, own) => {
                let has_tabs = matches!(own, TextFormat::Table { delimiter: b'\t', .. });
                let format = format.unwrap_or(if has_tabs { TableFormat::Tsv } else { TableFormat::Csv });
                Ok(Writer::Table(Box::new(TableWriter::new(output, format, &columns.header())?)))
            }
        }
    }

    /// Says which part the next records come from. Call it even for a part with none, for its header.
    pub fn begin(&mut self, part: &Arc<Part>) -> Result<()> {
        let is_current =
            self.started.as_ref().is_some_and(|started| Arc::ptr_eq(&started.current.part, part));
        if is_current || self.started.is_none() && part.is_empty() && self.is_text() {
            return Ok(());
        }
        let next = Conversion::new(part);
        let Some(started) = &mut self.started else {
            let Some(output) = self.output.take() else { bail!(NOT_STARTED) };
            let mut writer = self.start(output, part, &next)?;
            if let Writer::Bytes(copier, output) = &mut writer {
                copier.begin(part, output)?;
            }
            self.started = Some(Started { writer, first: part.clone(), current: next });
            return Ok(());
        };
        let Started { writer, first, current } = started;
        let other_units =
            first.schema_as::<ParquetSchema>().zip(part.schema_as()).and_then(|(a, b)| a.other_units(b));
        let misfit = match (writer, other_units) {
            (Writer::Binary(copies), _) => copies.misfit(first, part),
            (_, Some(column)) => Some(format!(
                "their column {:?} has other units or labels; convert one",
                column.stored.name()
            )),
            _ if part.is_empty() => return Ok(()),
            (Writer::Bytes(..), _) if current.added != next.added => Some("their rules differ".into()),
            (Writer::Bytes(Copier { more_names: Some(_), .. }, _), _)
                if !part.is_json() && current.header() != next.header() =>
            {
                Some("their columns differ".into())
            }
            (Writer::Bytes(copier, output), _) => copier.begin(part, output).map(|()| None)?,
            (Writer::JsonLines(_), _)
                if current.puzzle_name() == next.puzzle_name() && !part.plan().is_paired =>
            {
                None
            }
            _ => (current.header() != next.header() || part.plan().is_paired)
                .then(|| "their columns differ".into()),
        };
        if let Some(cause) = misfit {
            bail!("records of {} cannot be written after those of {}: {cause}", part.name(), first.name());
        }
        *current = next;
        Ok(())
    }

    fn is_text(&self) -> bool {
        self.format
            .is_none_or(|format| matches!(format, TableFormat::Csv | TableFormat::Tsv | TableFormat::Jsonl))
    }

    /// Copies the [raw bytes](crate::read::Record::raw) of a record.
    pub fn record(&mut self, raw: &[u8]) -> io::Result<()> {
        let Some(Started { writer, current, .. }) = &mut self.started else { return Ok(()) };
        if raw.is_empty() {
            return Ok(());
        }
        current.require_same_rules(raw)?;
        match writer {
            Writer::Bytes(copier, output) if copier.more_names.is_none() => copier.record(raw, output),
            Writer::Bytes(copier, output) => copier.record(&current.extended(raw)?, output),
            Writer::Binary(copies) => copies.record(raw, values(&current.added(raw)?)),
            Writer::Table(table) => table.write_row(values(&current.texts(raw)?)),
            Writer::JsonLines(output) => output.write_all(&current.json_line(raw)?),
        }
    }

    /// What the summary must say of the file.
    pub(super) fn note(&self) -> Option<String> {
        let Started { first, current, .. } = self.started.as_ref()?;
        let is_array = matches!(self.format, Some(TableFormat::Npy { .. } | TableFormat::Npz { .. }));
        if is_array && !current.added_columns().is_empty() { array_note_on(first) } else { None }
    }

    /// See [`Output::publish`].
    pub fn publish(&mut self) -> io::Result<()> {
        match self.started.as_mut().map(|started| &mut started.writer) {
            Some(Writer::Bytes(_, output) | Writer::JsonLines(output)) => output.publish(),
            Some(Writer::Table(table)) => table.write(&mut table.rows()),
            _ => Ok(()),
        }
    }

    /// See [`Output::backlog`].
    pub(crate) fn backlog(&self) -> Backlog {
        self.backlog.clone()
    }

    /// See [`Output::close`].
    pub fn close(self) -> io::Result<Closed> {
        match (self.started.map(|started| started.writer), self.output) {
            (Some(Writer::Bytes(mut copier, mut output)), _) => {
                copier.finish(&mut output).and_then(|()| output.close())
            }
            (Some(Writer::Binary(copies)), _) => copies.close(),
            (Some(Writer::Table(table)), _) => table.close(),
            (Some(Writer::JsonLines(output)), _) | (None, Some(output)) => output.close(),
            (None, None) => Err(io::Error::other(NOT_STARTED)),
        }
    }
}

const NOT_STARTED: &str = "the file of copies could not be started";

/// An empty text is null.
fn values(texts: &[String]) -> impl Iterator<Item = OutputValue<'_>> {
    texts.iter().map(|text| if text.is_empty() { OutputValue::Empty } else { OutputValue::Text(text) })
}
