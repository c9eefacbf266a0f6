//! Messages in a temporary file, which are all written and then read in the same order.
//!
//! The file has no name, so the system frees it however the process ends.
//!
//! ```text
//! [ length: 4 bytes ][ message ][ length: 4 bytes ][ message ] ...
//! ```

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;

/// A failure of temporary storage.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot use a temporary file in {folder}: {0}; set TMPDIR to another folder, or raise --memory",
    folder = std::env::temp_dir().display()
)]
pub struct SpillError(pub io::Error);

impl From<io::Error> for SpillError {
    fn from(cause: io::Error) -> Self {
        Self(cause)
    }
}

/// Appends a message as a queue holds it, for [`Queue::push_packed`].
pub(crate) fn pack(message: &[u8], packed: &mut Vec<u8>) {
    packed.extend((message.len() as u32).to_le_bytes());
    packed.extend(message);
}

/// A queue that is being filled.
pub(crate) struct Queue {
    file: BufWriter<SpooledTempFile>,
    length: u64,
}

impl Queue {
    /// Takes about twice `buffer` bytes of memory. A queue that is shorter than `buffer` needs no file.
    pub(crate) fn new(buffer: usize) -> Self {
        Self { file: BufWriter::with_capacity(buffer, SpooledTempFile::new(buffer)), length: 0 }
    }

    /// Adds one message, made of `pieces` end to end.
    pub(crate) fn push(&mut self, pieces: &[&[u8]]) -> Result<(), SpillError> {
        let length: usize = pieces.iter().map(|piece| piece.len()).sum();
        self.push_packed(&u32::try_from(length).map_err(io::Error::other)?.to_le_bytes())?;
        pieces.iter().try_for_each(|piece| self.push_packed(piece))
    }

    /// Adds messages that have been [packed](pack).
    pub(crate) fn push_packed(&mut self, bytes: &[u8]) -> Result<(), SpillError> {
        self.length += bytes.len() as u64;
        Ok(self.file.write_all(bytes)?)
    }

    /// The offset at which the next message will start.
    pub(super) fn end(&self) -> u64 {
        self.length
    }

    /// Turns from writing to reading.
    pub(crate) fn finish(self) -> Result<FullQueue, SpillError> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(FullQueue { file: RefCell::new(file), length: self.length })
    }
}

/// A queue that can be read, by any number of readers in turn.
pub(crate) struct FullQueue {
    file: RefCell<SpooledTempFile>,
    length: u64,
}

impl FullQueue {
    /// Reads all the messages, `buffer` bytes at a time.
    pub(crate) fn read(&self, buffer: usize) -> QueueReader<'_> {
        self.read_span(0..self.length, buffer)
    }

    /// Reads the messages between two [offsets](Queue::end).
    pub(super) fn read_span(&self, unread: Range<u64>, buffer: usize) -> QueueReader<'_> {
        let span = Span { file: &self.file, unread };
        QueueReader { bytes: BufReader::with_capacity(buffer, span), message: Vec::new() }
    }
}

pub(crate) struct QueueReader<'a> {
    bytes: BufReader<Span<'a>>,
    message: Vec<u8>,
}

impl QueueReader<'_> {
    pub(crate) fn next(&mut self) -> Result<Option<&[u8]>, SpillError> {
        if self.bytes.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut length = [0; 4];
        self.bytes.read_exact(&mut length)?;
        self.message.resize(u32::from_le_bytes(length) as usize, 0);
        self.bytes.read_exact(&mut self.message)?;
        Ok(Some(&self.message))
    }
}

/// Some of the bytes of a file that other readers move about in.
struct Span<'a> {
    file: &'a RefCell<SpooledTempFile>,
    unread: Range<u64>,
}

impl Read for Span<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (self.unread.end - self.unread.start).min(buffer.len() as u64);
        let mut file = self.file.borrow_mut();
        file.seek(SeekFrom::Start(self.unread.start))?;
        file.read_exact(&mut buffer[..count as usize])?;
        self.unread.start += count;
        Ok(count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_come_back_whole_through_buffers_of_any_size() {
        let message = |length: usize| (0..length).map(|at| (at + length) as u8).collect::<Vec<_>>();
        for buffer in (1..24).chain([1 << 16]) {
            let mut queue = Queue::new(buffer);
            for length in 0..60 {
                let bytes = message(length);
                queue.push(&[&bytes[..length / 2], &bytes[length / 2..]]).unwrap();
            }
            let queue = queue.finish().unwrap();
            let (mut one, mut other) = (queue.read(buffer), queue.read(7));
            for length in 0..60 {
                assert_eq!(one.next().unwrap().unwrap(), message(length));
                assert_eq!(other.next().unwrap().unwrap(), message(length));
            }
            assert_eq!((one.next().unwrap(), other.next().unwrap()), (None, None));
        }
    }
}
