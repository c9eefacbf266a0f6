//! Many queues of messages in one temporary file.
//!
//! The file has no name, so the system frees it however the process ends. Each queue is a chain of blocks,
//! and the chain lives on disk: memory is one block for each queue in use, however much is written.
//!
//! ```text
//! block:   [ messages, each a 4-byte length and its bytes, cut anywhere ][ offset of the next block: 8 ]
//! ```

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// The size of the offset that ends a block.
const LINK: usize = size_of::<u64>();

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

#[derive(Default)]
struct Queue {
    /// The offset of its first block, or of the next one to read.
    head: u64,
    /// The offset at which `buffer` will be written.
    tail: u64,
    /// How many of its bytes are on disk and unread.
    stored: u64,
    buffer: Vec<u8>,
    /// How much of `buffer` has been read.
    read: usize,
}

/// Queues being filled.
pub(super) struct Spill {
    file: File,
    block: usize,
    /// The offset of the first block that no queue has claimed.
    end: u64,
    queues: Vec<Queue>,
}

impl Spill {
    pub(super) fn new(queues: usize, block: usize) -> Result<Self, SpillError> {
        let offset = |index| (index * block) as u64;
        let queue = |index| Queue { head: offset(index), tail: offset(index), ..Queue::default() };
        let file = tempfile::tempfile().map_err(SpillError)?;
        Ok(Self { file, block, end: offset(queues), queues: (0..queues).map(queue).collect() })
    }

    /// Adds one message, made of `pieces` end to end.
    pub(super) fn push(&mut self, queue: usize, pieces: &[&[u8]]) -> Result<(), SpillError> {
        let length = pieces.iter().map(|piece| piece.len()).sum::<usize>();
        let length = u32::try_from(length).map_err(|error| SpillError(io::Error::other(error)))?;
        self.append(queue, &length.to_le_bytes())?;
        pieces.iter().try_for_each(|piece| self.append(queue, piece))
    }

    fn append(&mut self, queue: usize, mut bytes: &[u8]) -> Result<(), SpillError> {
        loop {
            let buffer = &mut self.queues[queue].buffer;
            buffer.reserve_exact(self.block - buffer.len());
            let Some((fitting, rest)) = bytes.split_at_checked(self.block - LINK - buffer.len()) else {
                buffer.extend_from_slice(bytes);
                return Ok(());
            };
            buffer.extend_from_slice(fitting);
            self.write_block(queue)?;
            bytes = rest;
        }
    }

    fn write_block(&mut self, queue: usize) -> Result<(), SpillError> {
        let queue = &mut self.queues[queue];
        queue.stored += queue.buffer.len() as u64;
        queue.buffer.extend_from_slice(&self.end.to_le_bytes());
        self.file.seek(SeekFrom::Start(queue.tail)).map_err(SpillError)?;
        self.file.write_all(&queue.buffer).map_err(SpillError)?;
        queue.buffer.clear();
        queue.tail = self.end;
        self.end += self.block as u64;
        Ok(())
    }

    /// Frees the memory of a queue that will get no more messages.
    pub(super) fn close(&mut self, queue: usize) -> Result<(), SpillError> {
        if !self.queues[queue].buffer.is_empty() {
            self.write_block(queue)?;
        }
        self.queues[queue].buffer = Vec::new();
        Ok(())
    }

    /// Turns from writing to reading.
    pub(super) fn finish(mut self) -> Result<Spilled, SpillError> {
        (0..self.queues.len()).try_for_each(|queue| self.close(queue))?;
        Ok(Spilled { file: self.file, block: self.block, queues: self.queues, message: Vec::new() })
    }
}

/// Queues being emptied.
pub(super) struct Spilled {
    file: File,
    block: usize,
    queues: Vec<Queue>,
    message: Vec<u8>,
}

impl Spilled {
    pub(super) fn is_empty(&self, queue: usize) -> bool {
        let queue = &self.queues[queue];
        queue.stored == 0 && queue.read == queue.buffer.len()
    }

    /// Takes the oldest message of a queue. It is an error if there is none.
    pub(super) fn pop(&mut self, queue: usize) -> Result<&[u8], SpillError> {
        let length =
            self.take(queue, 4)?.iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte));
        self.take(queue, length)?;
        if self.is_empty(queue) {
            self.queues[queue] = Queue::default();
        }
        Ok(&self.message)
    }

    fn take(&mut self, queue: usize, length: usize) -> Result<&[u8], SpillError> {
        self.message.clear();
        loop {
            let Queue { buffer, read, .. } = &mut self.queues[queue];
            let count = (length - self.message.len()).min(buffer.len() - *read);
            self.message.extend_from_slice(&buffer[*read..][..count]);
            *read += count;
            if self.message.len() == length {
                return Ok(&self.message);
            }
            self.read_block(queue).map_err(SpillError)?;
        }
    }

    fn read_block(&mut self, queue: usize) -> io::Result<()> {
        let queue = &mut self.queues[queue];
        let length = queue.stored.min((self.block - LINK) as u64) as usize;
        if length == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        queue.buffer.resize(length + LINK, 0);
        self.file.seek(SeekFrom::Start(queue.head))?;
        self.file.read_exact(&mut queue.buffer)?;
        let mut link = [0; LINK];
        link.copy_from_slice(&queue.buffer[length..]);
        queue.buffer.truncate(length);
        (queue.head, queue.read) = (u64::from_le_bytes(link), 0);
        queue.stored -= length as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queues_keep_their_messages_wherever_blocks_are_cut() {
        let message = |length: usize| (0..length).map(|at| (at + length) as u8).collect::<Vec<_>>();
        for block in LINK + 1..LINK + 24 {
            let mut spill = Spill::new(4, block).unwrap();
            for length in 0..60 {
                let bytes = message(length);
                spill.push(length % 3, &[&bytes[..length / 2], &bytes[length / 2..]]).unwrap();
            }
            let mut spilled = spill.finish().unwrap();
            for length in 0..60 {
                assert!(!spilled.is_empty(length % 3));
                assert_eq!(spilled.pop(length % 3).unwrap(), message(length));
            }
            assert!((0..4).all(|queue| spilled.is_empty(queue) && spilled.pop(queue).is_err()));
        }
    }
}
