//! A reader as a source of tasks, in chunks sized to keep every thread busy.

use std::ops::Range;
use std::sync::Arc;

use super::error::Result;
use super::ordered::Tasks;
use crate::read::{Chunk, Reader, Records, Shard};

/// Half the bytes of a record in the commonest layout.
const HALF_RECORD: u64 = 41;

/// The threads' chunks hold at most this many records between them, so memory grows little with
/// their number; but that never cuts a chunk below [`FLOOR`].
const RECORDS_IN_WORK: usize = 20_480;
const FLOOR: usize = 1024;

/// Of a chunk that is handed out in pieces.
const FEWEST_PIECES: u64 = 16;
const MOST_PIECES: u64 = 1 << 16;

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
    pub pieces_of_record: Option<f64>,
}

impl ChunkSize {
    /// For the batch engine alone. Its lanes run dry at the end of each chunk, but a larger one leaves the cache.
    /// Half as many can lose a tenth on a Zen 2, and twice as many on a Zen 5. Easy puzzles gain nothing from fewer.
    pub(crate) const KERNEL: Self = Self::new(128, 8192);
    /// For work of a few microseconds a record.
    pub const QUICK: Self = Self::new(128, 4096);
    /// For work of tens of microseconds a record, or far more.
    pub const SLOW: Self = Self::new(4, 512);

    /// Up to this limit on solutions, no puzzle takes long. Above it, one may take seconds to count.
    pub const QUICK_LIMIT: u64 = 100;

    pub(crate) const fn new(min: usize, max: usize) -> Self {
        Self { min, max, lookahead: 0, pieces_of_record: None }
    }

    /// Hands out each chunk about so many times for each of its records, to a job that does a [`Piece`] of the
    /// work each time. Then all threads can work on one record.
    pub const fn in_pieces(self, of_record: f64) -> Self {
        Self { pieces_of_record: Some(of_record), ..self }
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

/// One of the equal, consecutive pieces of the work on a chunk.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    index: u64,
    count: u64,
}

impl Piece {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    /// This piece's share of `0..total`. The first piece has the first.
    pub(crate) fn share(self, total: u128) -> Range<u128> {
        let edge = |index: u64| total.saturating_mul(index.into()).div_ceil(self.count.into());
        edge(self.index)..edge(self.index + 1)
    }
}

/// The records of one task.
pub(super) enum Portion {
    Whole(Chunk),
    /// They are shared with the other pieces.
    Piece(Arc<Records>, Piece),
}

/// A chunk that is being handed out in pieces.
#[derive(Default)]
struct SharedChunk {
    records: Arc<Records>,
    pieces: u64,
    /// The first piece that this run does, and those of its pieces that are left.
    first: u64,
    left: Range<u64>,
    bytes: u64,
}

/// Hands out each portion with the number of stored bytes that it covers.
pub(super) struct Feed {
    reader: Reader,
    size: ChunkSize,
    threads: usize,
    /// How many records have been asked of the reader.
    asked: u64,
    peeked: Option<(Chunk, u64)>,
    shared: SharedChunk,
    /// Present if the reader gives the whole input, and only this shard's pieces are wanted.
    shard: Option<Shard>,
}

impl Feed {
    pub(super) fn new(reader: Reader, size: ChunkSize, threads: usize) -> Self {
        let size = ChunkSize { max: size.max.min((RECORDS_IN_WORK / threads).max(FLOOR)), ..size };
        Self { reader, size, threads, asked: 0, peeked: None, shared: SharedChunk::default(), shard: None }
    }

    /// The reader's shards part between records, which leaves most of them idle if there are few. So an input of
    /// one chunk is read by every shard, and its pieces are parted instead.
    pub(super) fn shard_pieces(&mut self, shard: Shard) -> Result<()> {
        if self.size.pieces_of_record.is_some() {
            let mut whole = self.reader.without_shard();
            if let (Some(chunk), None) = (whole.next_chunk(FLOOR)?, whole.next_chunk(FLOOR)?) {
                (self.peeked, self.shard) = (Some((chunk, whole.consumed_bytes())), Some(shard));
                self.reader = whole;
            }
        }
        Ok(())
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
        while self.shared.left.is_empty() {
            let Some((chunk, bytes)) = self.next_chunk()? else { return Ok(None) };
            let Some(of_record) = self.size.pieces_of_record else {
                return Ok(Some((Portion::Whole(chunk), bytes)));
            };
            let mut records = Records::default();
            chunk.parse(&mut records)?;
            let pieces = ((of_record * records.len() as f64) as u64).clamp(FEWEST_PIECES, MOST_PIECES);
            let left = self.shard.map_or(0..pieces, |shard| shard.range(pieces));
            self.shared = SharedChunk { records: Arc::new(records), pieces, first: left.start, left, bytes };
        }
        let SharedChunk { records, pieces, first, left, bytes } = &mut self.shared;
        let index = left.start;
        left.start += 1;
        let done = Piece { index: index - *first, count: left.end - *first }.share((*bytes).into());
        let piece = Piece { index, count: *pieces };
        Ok(Some((Portion::Piece(records.clone(), piece), (done.end - done.start) as u64)))
    }

    fn seems_exhausted(&self) -> bool {
        match self.reader.records_left() {
            _ if self.size.pieces_of_record.is_some() => false,
            Some(left) => left == 0 && self.asked <= self.size.min as u64,
            None => self.reader.consumed_bytes() < HALF_RECORD * self.size.min as u64,
        }
    }
}
