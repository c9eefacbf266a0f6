//! A file of records that are copied as they were read.

use std::io;
use std::sync::Arc;

use crate::read::{Copier, Part};
use crate::write::{Backlog, Closed, Output};

/// Takes any selection of records, in order, and makes a valid file of their layout.
pub(crate) struct Copies {
    copier: Copier,
    output: Output,
}

impl Copies {
    pub(super) fn new(output: Output) -> Self {
        Self { copier: Copier::default(), output }
    }

    /// Says which part the next records come from. Call it even for a part with none, for its header.
    pub(crate) fn begin(&mut self, part: &Arc<Part>) -> io::Result<()> {
        self.copier.begin(part, &mut self.output)
    }

    /// Copies the [raw bytes](crate::read::Record::raw) of a record.
    pub(crate) fn record(&mut self, raw: &[u8]) -> io::Result<()> {
        self.copier.record(raw, &mut self.output)
    }

    /// See [`Output::publish`].
    pub(crate) fn publish(&mut self) -> io::Result<()> {
        self.output.publish()
    }

    /// See [`Output::backlog`].
    pub(crate) fn backlog(&self) -> Backlog {
        self.output.backlog()
    }

    /// See [`Output::close`].
    pub(crate) fn close(mut self) -> io::Result<Closed> {
        self.copier.finish(&mut self.output)?;
        self.output.close()
    }
}
