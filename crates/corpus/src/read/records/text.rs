//! Whole records of a text, and reading them into a store.

use std::ops::Range;
use std::sync::Arc;

use super::store::RecordStore;
use crate::read::layout::{Cells, Fault, Nesting, Parsed, Sink, Stop, TextFormat, View, count_lines};
use ninefold_core::engine::prefetch;

/// How many skipped lines are named.
pub(super) const LINES_NAMED: usize = 5;

/// How far ahead of a plain line to fetch. A processor does not read ahead across the small pages of a mapped
/// file, and waiting for memory is otherwise most of the time that such a line takes.
const FETCH_AHEAD: usize = 2048;

/// Bytes that several chunks share: a buffer, or a mapped stretch of a file.
pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Whole records of one part, not yet parsed.
pub(crate) struct Piece {
    pub format: Arc<TextFormat>,
    pub bytes: Bytes,
    /// The bytes that were in view when it was cut. Steps look ahead, so they may run past its end.
    pub seen: Range<usize>,
    /// Whether the part ends where `seen` does.
    pub(crate) complete: bool,
    /// Its records are those that start before this.
    pub length: usize,
    pub(crate) nesting: Nesting,
    /// A last record that cutting found malformed, and that has no bytes here.
    pub fault: Option<Fault>,
}

/// What reading a piece found beside its records. Lines count from 0, the piece's first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Findings {
    /// The bytes and lines that were read.
    pub length: usize,
    pub lines: u32,
    pub(super) skipped_lines: u64,
    /// The first few of them.
    pub(super) first_skipped: [u32; LINES_NAMED],
}

impl Piece {
    pub(super) fn view(&self) -> View<'_> {
        View { bytes: &(*self.bytes).as_ref()[self.seen.clone()], complete: self.complete }
    }

    /// How many lines it takes, if `length` is a record boundary.
    pub(crate) fn count_lines(&self) -> u64 {
        count_lines(&self.view().bytes[..self.length]) + u64::from(self.fault.is_some())
    }

    pub(super) fn read(&self, store: &mut RecordStore) -> Result<Findings, Stop> {
        let (view, format, findings) = (self.view(), &*self.format, Findings::default());
        let mut filler = Filler { store, format, bytes: view.bytes, line: 0, counted: 0, findings };
        let length = format.read(view, self.length, self.nesting, &mut filler)?;
        let lines = filler.line_at(length);
        if let Some(fault) = &self.fault {
            filler.store.push_at(Err(fault.clone()).into(), lines, 0..0);
        }
        Ok(Findings { length, lines: lines + u32::from(self.fault.is_some()), ..filler.findings })
    }
}

/// Fills a store, numbering lines as it goes.
struct Filler<'a> {
    store: &'a mut RecordStore,
    format: &'a TextFormat,
    bytes: &'a [u8],
    /// The number of the line at `counted`.
    line: u32,
    counted: usize,
    findings: Findings,
}

impl Filler<'_> {
    #[inline(always)]
    fn line_at(&mut self, position: usize) -> u32 {
        if position != self.counted {
            self.line += count_lines(&self.bytes[self.counted..position]) as u32;
            self.counted = position;
        }
        self.line
    }
}

impl Sink for Filler<'_> {
    fn record(&mut self, record: Parsed, position: usize, raw: Range<usize>) {
        let line = self.line_at(position);
        self.store.push_at(record, line, raw);
    }

    #[inline(always)]
    fn plain_line(&mut self, puzzle: Cells, solution: Option<Cells>, raw: Range<usize>) {
        let line = self.line_at(raw.start);
        (self.line, self.counted) = (line + 1, raw.end);
        if let Some(ahead) = self.bytes.get(raw.end + FETCH_AHEAD..).and_then(<[u8]>::first_chunk::<192>) {
            prefetch(ahead);
        }
        self.store.push_plain_at(puzzle.grid(), solution.map(Cells::grid), line, raw);
    }

    #[inline(always)]
    fn small_line(&mut self, puzzle: &[u8], solution: &[u8], raw: Range<usize>) {
        let line = self.line_at(raw.start);
        (self.line, self.counted) = (line + 1, raw.end);
        self.store.push_other_at(puzzle, solution, line, raw);
    }

    fn skip(&mut self, raw: Range<usize>) {
        if self.format.is_strict {
            let fault = Fault::new(
                "it is not a puzzle, and --strict skips no line",
                self.bytes[raw.clone()].trim_ascii(),
            );
            return self.record(Err(fault).into(), raw.start, raw);
        }
        let line = self.line_at(raw.start);
        if let Some(place) = self.findings.first_skipped.get_mut(self.findings.skipped_lines as usize) {
            *place = line;
        }
        self.findings.skipped_lines += 1;
    }
}
