//! A file of records that are copied as they were read.

use std::io;
use std::sync::Arc;

use anyhow::bail;

use crate::read::{Copier, ParquetSchema, Part};
use crate::run::{Pass, Result, usage};
use crate::write::{Backlog, BinaryCopies, Closed, Output, TableFormat};

/// Takes any selection of records, in order, and makes a valid file of their layout.
pub struct Copies {
    /// The binary format that the file's name asks for, and that name.
    binary: Option<(TableFormat, String)>,
    copier: Copier,
    backlog: Backlog,
    /// A binary file takes it over, with the first part, whose schema it gets.
    output: Option<Output>,
    started: Option<BinaryCopies>,
    first: Option<Arc<Part>>,
    /// The parts that are known beforehand.
    to_come: Vec<Arc<Part>>,
}

impl Copies {
    pub(super) fn new(output: Output, binary: Option<(TableFormat, String)>) -> Self {
        Self {
            binary,
            copier: Copier::default(),
            backlog: output.backlog(),
            output: Some(output),
            started: None,
            first: None,
            to_come: Vec::new(),
        }
    }

    /// Shows any Parquet `files` the inputs to come, which are those after the first `skipped`.
    pub(super) fn look_ahead(files: Vec<&mut Self>, pass: &mut Pass, skipped: usize) -> Result<()> {
        let is_parquet = |file: &&mut Self| matches!(file.binary, Some((TableFormat::Parquet, _)));
        if files.iter().any(is_parquet) && pass.has_several_parts()? {
            let parts = pass.known_parts(skipped)?;
            files.into_iter().for_each(|file| file.to_come = parts.clone());
        }
        Ok(())
    }

    /// Says which part the next records come from. Call it even for a part with none, for its header.
    pub fn begin(&mut self, part: &Arc<Part>) -> Result<()> {
        let first = self.first.get_or_insert_with(|| part.clone());
        if let Some((format, name)) = &self.binary {
            if !BinaryCopies::suits(*format, part) {
                return Err(usage(format!(
                    "cannot write {name}: {} is in another format, so its records are copied as text; name it .csv or .txt",
                    part.name()
                )));
            }
            if let Some(output) = self.output.take() {
                self.started = Some(BinaryCopies::new(output, part, &self.to_come)?);
            }
        } else if let Some(output) = &mut self.output {
            self.copier.begin(part, output)?;
        }
        let misfit = match (&self.started, first.schema_as::<ParquetSchema>(), part.schema_as()) {
            (Some(copies), ..) => copies.misfit(first, part),
            (None, Some(first), Some(own)) => first.other_units(own).map(|column| {
                format!("their column {:?} has other units or labels; convert one", column.stored.name())
            }),
            _ => None,
        };
        if let Some(cause) = misfit {
            bail!("records of {} cannot be written after those of {}: {cause}", part.name(), first.name());
        }
        Ok(())
    }

    /// Copies the [raw bytes](crate::read::Record::raw) of a record.
    pub fn record(&mut self, raw: &[u8]) -> io::Result<()> {
        match (&mut self.started, &mut self.output) {
            (Some(copies), _) if !raw.is_empty() => copies.record(raw),
            (None, Some(output)) => self.copier.record(raw, output),
            _ => Ok(()),
        }
    }

    /// See [`Output::publish`].
    pub fn publish(&mut self) -> io::Result<()> {
        self.output.as_mut().map_or(Ok(()), Output::publish)
    }

    /// See [`Output::backlog`].
    pub(crate) fn backlog(&self) -> Backlog {
        self.backlog.clone()
    }

    /// See [`Output::close`].
    pub fn close(mut self) -> io::Result<Closed> {
        match (self.started, self.output) {
            (Some(copies), _) => copies.close(),
            (None, Some(mut output)) => self.copier.finish(&mut output).and_then(|()| output.close()),
            (None, None) => Err(io::Error::other("the file of copies could not be started")),
        }
    }
}
