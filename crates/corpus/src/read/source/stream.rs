//! Bytes that are read in turn, from a file, a pipe or a decoder.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::file::OpenFile;

/// How many stored bytes of an item have been read.
pub(super) type Counter = Arc<AtomicU64>;

pub(super) struct Stream {
    pub(super) bytes: Box<dyn Read + Send>,
    /// The regular file that the bytes are, if they need no decoding.
    pub(super) file: Option<Arc<OpenFile>>,
    /// The pipe or terminal that they come from, which can keep a reader waiting.
    pub(super) pipe: Option<Arc<File>>,
}

impl Stream {
    pub(super) fn new(bytes: impl Read + Send + 'static) -> Self {
        Self { bytes: Box::new(bytes), file: None, pipe: None }
    }

    /// Adds the bytes that are read to `counter`.
    pub(super) fn counted(self, counter: &Counter) -> Self {
        struct Counted(Box<dyn Read + Send>, Counter);

        impl Read for Counted {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
            }
        }

        Self { bytes: Box::new(Counted(self.bytes, counter.clone())), ..self }
    }

    /// Whether a read would return at once.
    pub(super) fn is_ready(&self) -> bool {
        #[cfg(unix)]
        return self.pipe.as_deref().is_none_or(super::os::is_ready);
        #[cfg(not(unix))]
        return self.pipe.is_none();
    }

    /// Fills `buffer`, but waits for no more than `least` bytes. Returns how many came, and whether they are the last.
    pub(super) fn fill(&mut self, buffer: &mut [u8], least: usize) -> io::Result<(usize, bool)> {
        let mut length = 0;
        while length < buffer.len() && (length < least || self.is_ready()) {
            match self.bytes.read(&mut buffer[length..]) {
                Ok(0) => return Ok((length, true)),
                Ok(count) => length += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok((length, false))
    }

    /// The first bytes, which are left to be read again: 16 KiB, or as few as 6 from a slow pipe.
    pub(super) fn head(&mut self) -> io::Result<Vec<u8>> {
        let mut head = vec![0; 16 << 10];
        let (length, is_last) = self.fill(&mut head, 6)?;
        head.truncate(length);
        // A terminal gives its end only once.
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty())).take(if is_last {
            0
        } else {
            u64::MAX
        });
        self.bytes = Box::new(Cursor::new(head.clone()).chain(rest));
        Ok(head)
    }

    /// The bytes as a file, which is a temporary one if they are not a file already.
    pub(super) fn into_file(self) -> io::Result<Arc<OpenFile>> {
        self.file.map_or_else(|| OpenFile::save(self.bytes), Ok)
    }

    /// Reads to the end.
    pub(super) fn length(self) -> io::Result<u64> {
        io::copy(&mut io::BufReader::with_capacity(256 << 10, self.bytes), &mut io::sink())
    }
}
