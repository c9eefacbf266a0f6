//! A file of records that are copied as they were read.

use std::io;
use std::sync::Arc;

use anyhow::bail;

use crate::read::{Copier, Part};
use crate::run::{Result, usage};
use crate::write::{Backlog, BinaryCopies, Closed, Output, TableFormat};

/// Takes any selection of records, in order, and makes a valid file of their layout.
pub struct Copies {
    /// The binary format that the file's name asks for, and that name.
    binary: Option<(TableFormat, String)>,
    copier: Copier,
    backlog: Backlog,
    /// A binary file takes it over, with the first part, whose schema it gets.
    output: Option<Output>,
    started: Option<(BinaryCopies, Arc<Part>)>,
}

impl Copies {
    pub(super) fn new(output: Output, binary: Option<(TableFormat, String)>) -> Self {
        Self {
            binary,
            copier: Copier::default(),
            backlog: output.backlog(),
            output: Some(output),
            started: None,
        }
    }

    /// Says which part the next records come from. Call it even for a part with none, for its header.
    pub fn begin(&mut self, part: &Arc<Part>) -> Result<()> {
        let Some((format, name)) = &self.binary else {
            if let Some(output) = &mut self.output {
                self.copier.begin(part, output)?;
            }
            return Ok(());
        };
        let Some(schema) = part.schema().filter(|schema| BinaryCopies::suits(*format, schema)) else {
            return Err(usage(format!(
                "cannot write {name}: {} is in another format, so its records are copied as text; name it .csv or .txt",
                part.name()
            )));
        };
        if let Some(output) = self.output.take() {
            self.started = Some((BinaryCopies::new(output, schema)?, part.clone()));
        }
        match &self.started {
            Some((_, first)) if !first.schema().is_some_and(|own| own.fits(&**schema)) => {
                bail!(
                    "records of {} cannot be written after those of {}: their columns or types differ",
                    part.name(),
                    first.name()
                )
            }
            _ => Ok(()),
        }
    }

    /// Copies the [raw bytes](crate::read::Record::raw) of a record.
    pub fn record(&mut self, raw: &[u8]) -> io::Result<()> {
        match (&mut self.started, &mut self.output) {
            (Some((copies, _)), _) if !raw.is_empty() => copies.record(raw),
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
            (Some((copies, _)), _) => copies.close(),
            (None, Some(mut output)) => self.copier.finish(&mut output).and_then(|()| output.close()),
            (None, None) => Err(io::Error::other("the file of copies could not be started")),
        }
    }
}
