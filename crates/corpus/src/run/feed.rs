//! A reader as a source of tasks, in chunks sized to keep every thread busy.

use std::sync::Arc;

use super::error::Result;
use super::ordered::Tasks;
use crate::read::{Chunk, Reader, Records};

/// Half the bytes of a record in the commonest layout.
const HALF_RECORD: u64 = 41;

/// The threads' chunks hold at most this many records between them, so memory grows little with
/// their number; but that never cuts a chunk below [`FLOOR`].
const RECORDS_IN_WORK: usize = 20_480;
const FLOOR: usize = 1024;

/// How many records a job wants in a chunk.
#[derive(Clone, Copy, Debug)]
pub struct ChunkSize {
    /// The fewest that are worth a thread's while.
    pub min: usize,
    /// The number at which the job is most efficient, and what a long input is cut into.
    pub max: usize,
    /// How many more chunks than usual may be finished while an earlier one is still in work. A job whose
    /// puzzles differ a thousandfold in time needs many, or one slow puzzle idles the other threads.
    pub(crate) lookahead: usize,
    /// See [`Self::in_pieces`].
    pub pieces: u64,
}

impl ChunkSize {
    /// For the batch engine alone. Its lanes run dry at the end of each chunk, so on 17-clue puzzles
    /// this is a tenth faster than 4,096; twice as many gain nothing more.
    pub(crate) const KERNEL: Self = Self::new(128, 16_384);
    /// For work of a few microseconds a record.
    pub const QUICK: Self = Self::new(128, 4096);
    /// For work of tens of microseconds a record, or far more.
    pub const SLOW: Self = Self::new(4, 512);

    /// Up to this limit on solutions, no puzzle takes long. Above it, one may take seconds to count.
    pub const QUICK_LIMIT: u64 = 100;

    pub(crate) const fn new(min: usize, max: usize) -> Self {
        Self { min, max, lookahead: 0, pieces: 1 }
    }

    /// Hands out each chunk so many times in a row, for a job that does a piece of the work each time. Then
    /// all threads can work on one record.
    pub(crate) const fn in_pieces(self, pieces: u64) -> Self {
        Self { pieces, ..self }
    }

    /// This size, adapted to puzzles with so many rows. Past 9×9 one puzzle can take milliseconds, and past
    /// 16×16 nothing is gained by a batch.
    pub fn for_puzzles_of(self, rows: usize) -> Self {
        match rows {
            ..=9 => self,
            10..=16 => Self { min: 1, max: self.max.min(2048), ..self },
            _ => Self { min: 1, max: self.max.min(32), ..self },
        }
    }
}

/// The records of one task.
pub(super) enum Portion {
    Whole(Chunk),
    /// They are shared with the other pieces.
    Piece {
        records: Arc<Records>,
        is_last: bool,
    },
}

/// Hands out each portion with the number of stored bytes that it covers.
pub(super) struct Feed {
    reader: Reader,
    size: ChunkSize,
    threads: usize,
    /// How many records have been asked of the reader.
    asked: u64,
    peeked: Option<(Chunk, u64)>,
    /// The chunk that is being handed out in pieces, with the number of pieces that are left, and its bytes.
    shared: (Arc<Records>, u64, u64),
}

impl Feed {
    pub(super) fn new(reader: Reader, size: ChunkSize, threads: usize) -> Self {
        let size = ChunkSize { max: size.max.min((RECORDS_IN_WORK / threads).max(FLOOR)), ..size };
        Self { reader, size, threads, asked: 0, peeked: None, shared: Default::default() }
    }

    pub(super) fn reader(&mut self) -> &mut Reader {
        &mut self.reader
    }

    /// The chunk that will be handed out next.
    pub(super) fn peek(&mut self) -> Result<Option<&Chunk>> {
        self.peeked = self.next_chunk()?;
        Ok(self.peeked.as_ref().map(|(chunk, _)| chunk))
    }

    /// A stream may end at any moment, so its chunks start small and grow. A file's chunks shrink toward
    /// its end, so that all threads finish together, until the wait for the last is a trifle of the run.
    fn next_size(&mut self) -> Result<usize> {
        let size = self.size.for_puzzles_of(self.reader.puzzle_size()?);
        if self.threads == 1 {
            return Ok(size.max);
        }
        let records = self.reader.records_left().map_or(self.asked, |left| left.max(self.asked / 16));
        Ok((records / (2 * self.threads as u64)).clamp(size.min as u64, size.max as u64) as usize)
    }

    fn next_chunk(&mut self) -> Result<Option<(Chunk, u64)>> {
        if self.peeked.is_some() {
            return Ok(self.peeked.take());
        }
        let (before, size) = (self.reader.consumed_bytes(), self.next_size()?);
        self.asked += size as u64;
        let chunk = self.reader.next_chunk(size)?;
        Ok(chunk.map(|chunk| (chunk, self.reader.consumed_bytes().saturating_sub(before))))
    }
}

impl Tasks for &mut Feed {
    type Task = (Portion, u64);

    fn next_task(&mut self) -> Result<Option<Self::Task>> {
        if self.shared.1 == 0 {
            let Some((chunk, bytes)) = self.next_chunk()? else { return Ok(None) };
            if self.size.pieces == 1 {
                return Ok(Some((Portion::Whole(chunk), bytes)));
            }
            let mut records = Records::default();
            chunk.parse(&mut records)?;
            self.shared = (Arc::new(records), self.size.pieces, bytes);
        }
        let (records, pieces, bytes) = &mut self.shared;
        let bytes_of = |pieces: u64| *bytes * pieces / self.size.pieces;
        let own_bytes = bytes_of(*pieces) - bytes_of(*pieces - 1);
        *pieces -= 1;
        Ok(Some((Portion::Piece { records: records.clone(), is_last: *pieces == 0 }, own_bytes)))
    }

    fn seems_exhausted(&self) -> bool {
        match self.reader.records_left() {
            _ if self.size.pieces > 1 => false,
            Some(left) => left == 0 && self.asked <= self.size.min as u64,
            None => self.reader.consumed_bytes() < HALF_RECORD * self.size.min as u64,
        }
    }
}
