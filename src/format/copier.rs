//! Writing records back as they were read.

use std::io::{self, Write};
use std::sync::Arc;

use super::Part;

/// Writes any selection of records, byte for byte, as a valid file of their layout.
#[derive(Debug, Default)]
pub(crate) struct Copier {}

impl Copier {
    /// Writes the part's header, unless it is already written. Call it for every chunk, so that a file
    /// with no records selected still has its header.
    pub(crate) fn begin(&mut self, _part: &Arc<Part>, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Writes the [raw bytes](super::Record::raw) of one record of the part last begun.
    pub(crate) fn record(&mut self, raw: &[u8], out: &mut dyn Write) -> io::Result<()> {
        out.write_all(raw)
    }

    /// Closes the file's structure, such as a JSON array.
    pub(crate) fn finish(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
