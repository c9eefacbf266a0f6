//! Regular files: reading any stretch of one from any thread, and noticing that it shrinks meanwhile.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::reworded::reword;

/// A regular file, and the length that it had when it was opened.
pub(super) struct OpenFile {
    pub(super) file: File,
    pub(super) length: u64,
    /// Whether a map of it was read past its end, though it may have grown back since.
    pub(super) has_lost_pages: AtomicBool,
}

impl OpenFile {
    pub(super) fn new(file: File, length: u64) -> Arc<Self> {
        Arc::new(Self { file, length, has_lost_pages: AtomicBool::new(false) })
    }

    /// Copies a stream to a temporary file that has no name, and so cannot be left behind.
    pub(super) fn save(mut stream: impl Read) -> io::Result<Arc<Self>> {
        let failed = |error: io::Error| match error.raw_os_error() {
            Some(_) => reword(format!("cannot copy it to {}", std::env::temp_dir().display()), error),
            None => error,
        };
        let mut file = io::BufWriter::with_capacity(256 << 10, tempfile::tempfile().map_err(failed)?);
        let length = io::copy(&mut stream, &mut file).map_err(failed)?;
        Ok(Self::new(file.into_inner().map_err(|error| failed(error.into_error()))?, length))
    }

    /// Fails if the file has shrunk. A mapped file's last page then reads as zeros, with no fault.
    pub(super) fn check(&self) -> io::Result<()> {
        if self.has_lost_pages.load(Relaxed) || self.file.metadata()?.len() < self.length {
            return Err(io::Error::other("the file was truncated while it was being read"));
        }
        Ok(())
    }

    pub(super) fn section(self: &Arc<Self>, range: Range<u64>) -> Section {
        Section { file: self.clone(), left: range }
    }

    /// The bytes in `range`, as far as the file goes.
    pub(super) fn bytes(self: &Arc<Self>, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; range.end.min(self.length).saturating_sub(range.start) as usize];
        self.section(range).read_exact(&mut bytes).map(|()| bytes)
    }
}

/// A stretch of a file, read by position, so that other threads may read others.
pub(super) struct Section {
    file: Arc<OpenFile>,
    left: Range<u64>,
}

impl Read for Section {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.left.end.saturating_sub(self.left.start).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        #[cfg(unix)]
        let count =
            std::os::unix::fs::FileExt::read_at(&self.file.file, &mut buffer[..wanted], self.left.start)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(
            &self.file.file,
            &mut buffer[..wanted],
            self.left.start,
        )?;
        self.left.start += count as u64;
        if count == 0 { self.file.check().map(|()| 0) } else { Ok(count) }
    }
}
