//! A reader as a source of jobs, in chunks sized to keep every thread busy.

use anyhow::Result;

use super::Source;
use crate::read::{Chunk, Reader};

/// The bytes of a record in the commonest layout. Only chunk sizes depend on this guess.
const RECORD_BYTES: u64 = 82;

/// The threads' chunks hold at most this many records between them, so memory grows little with
/// their number; but that never cuts a chunk below [`FLOOR`].
const RECORDS_IN_WORK: usize = 20_480;
const FLOOR: usize = 1024;

/// How many records a command wants in a chunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChunkSize {
    /// The fewest that are worth a thread's while.
    pub(crate) min: usize,
    /// The number at which the command is most efficient, and what a long input is cut into.
    pub(crate) max: usize,
}

impl ChunkSize {
    /// For the batch engine alone. Its lanes run dry at the end of each chunk, so on 17-clue puzzles
    /// this is a tenth faster than 4,096; twice as many gain nothing more.
    pub(crate) const KERNEL: Self = Self { min: 128, max: 16_384 };
    /// For work of a few microseconds a record.
    pub(crate) const QUICK: Self = Self { min: 128, max: 4096 };
    /// For work of tens of microseconds a record, or far more.
    pub(crate) const SLOW: Self = Self { min: 4, max: 512 };

    /// Up to this limit on solutions, no puzzle takes long. Above it, one may take seconds to count.
    pub(crate) const QUICK_LIMIT: u64 = 100;
}

/// Hands out each chunk with the number of stored bytes that it covers.
pub(crate) struct Feed {
    reader: Reader,
    size: ChunkSize,
    threads: usize,
    /// How many records have been asked of the reader.
    asked: u64,
    peeked: Option<(Chunk, u64)>,
}

impl Feed {
    pub(crate) fn new(reader: Reader, size: ChunkSize, threads: usize) -> Self {
        let size = ChunkSize { max: size.max.min((RECORDS_IN_WORK / threads).max(FLOOR)), ..size };
        Self { reader, size, threads, asked: 0, peeked: None }
    }

    pub(crate) fn reader(&mut self) -> &mut Reader {
        &mut self.reader
    }

    /// The chunk that will be handed out next.
    pub(crate) fn peek(&mut self) -> Result<Option<&Chunk>> {
        self.peeked = (&mut *self).next_job()?;
        Ok(self.peeked.as_ref().map(|(chunk, _)| chunk))
    }

    /// A stream may end at any moment, so its chunks start small and grow. A file's chunks shrink toward
    /// its end, so that all threads finish together, until the wait for the last is a trifle of the run.
    fn next_size(&self) -> usize {
        if self.threads == 1 {
            return self.size.max;
        }
        let records = match self.reader.total_bytes() {
            None => self.asked,
            Some(total) => {
                (total.saturating_sub(self.reader.consumed_bytes()) / RECORD_BYTES).max(self.asked / 16)
            }
        };
        (records / (2 * self.threads as u64)).clamp(self.size.min as u64, self.size.max as u64) as usize
    }
}

impl Source for &mut Feed {
    type Job = (Chunk, u64);

    fn next_job(&mut self) -> Result<Option<Self::Job>> {
        if self.peeked.is_some() {
            return Ok(self.peeked.take());
        }
        let (before, size) = (self.reader.consumed_bytes(), self.next_size());
        self.asked += size as u64;
        let chunk = self.reader.next_chunk(size)?;
        Ok(chunk.map(|chunk| (chunk, self.reader.consumed_bytes().saturating_sub(before))))
    }

    fn seems_exhausted(&self) -> bool {
        let consumed = self.reader.consumed_bytes();
        match self.reader.total_bytes() {
            Some(total) => consumed >= total && total < RECORD_BYTES * self.size.min as u64,
            None => consumed < RECORD_BYTES * self.size.min as u64 / 2,
        }
    }
}
