//! Output whose header is known only at the end, because it counts the rows.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use super::file::{Closed, Output};
use crate::reworded::reword;

/// Room for bytes that must wait: in memory while they are few, and then in a nameless file.
pub(super) fn new_spool() -> SpooledTempFile {
    SpooledTempFile::new(16 << 20)
}

pub(super) fn spool_error(error: io::Error) -> io::Error {
    reword(format!("cannot write a temporary file in {}", std::env::temp_dir().display()), error)
}

pub(super) struct HeadedOutput {
    output: Output,
    /// Unless the header can be filled in afterwards, the body waits here.
    spool: Option<SpooledTempFile>,
}

impl HeadedOutput {
    /// `header_bytes` is the header's length, if that is fixed.
    pub(super) fn new(mut output: Output, header_bytes: Option<usize>) -> io::Result<Self> {
        let spool = match header_bytes {
            Some(length) if output.can_rewrite() => output.write_all(&vec![0; length]).map(|()| None)?,
            _ => Some(new_spool()),
        };
        Ok(Self { output, spool })
    }

    /// Writes `bytes` and empties them.
    pub(super) fn write_out(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let Some(spool) = &mut self.spool else { return self.output.write_out(bytes) };
        spool.write_all(bytes).map(|()| bytes.clear()).map_err(spool_error)
    }

    /// `error`, with the output's name.
    pub(super) fn explain(&self, error: io::Error) -> io::Error {
        self.output.explain(error)
    }

    pub(super) fn close(mut self, header: &[u8]) -> io::Result<Closed> {
        match self.spool {
            None => self.output.rewrite_start(header)?,
            Some(mut spool) => {
                self.output.write_all(header)?;
                spool.rewind()?;
                io::copy(&mut spool, &mut self.output)?;
            }
        }
        self.output.close()
    }
}
