//! One open part, cut into pieces at record boundaries.

use std::sync::Arc;

use memchr::memchr2;

use super::error::Failure;
use super::window::Window;
use crate::read::layout::{Fault, Format, Hints, Nesting, RECORD_LIMIT, Refusal, Stop, count_lines, detect};
use crate::read::records::{Part, Piece};

/// How far past a chunk's expected end is brought into view, for its last record.
const SLACK: usize = 4 << 10;

/// How far an overlong line is followed in the hope of more records after it.
const LONGEST_SKIPPED: u64 = 64 << 20;

/// How far before a shard's start a record boundary is sought.
const LOOK_BACK: u64 = 64 << 10;

/// Works out the layout of the text that `window` starts.
pub(super) fn detect_format(window: &mut Window, hints: Hints) -> Result<Format, Failure> {
    loop {
        window.extend()?;
        match detect(window.view(), hints) {
            Err(Refusal::More) if !window.view().complete => {}
            found => {
                window.check()?;
                return found.map_err(|refusal| Failure::of_refusal(refusal, window.view().bytes));
            }
        }
    }
}

pub(super) struct Cursor {
    pub(super) part: Arc<Part>,
    format: Arc<Format>,
    pub(super) window: Window,
    /// The number of the line at the window's position.
    pub(super) line: u64,
    nesting: Nesting,
    /// Records that start here or later belong to the next shard.
    end: u64,
    pub(super) record_bytes: usize,
}

impl Cursor {
    /// A cursor at a record boundary, which is on line `line`.
    pub(super) fn new(part: Arc<Part>, format: Arc<Format>, window: Window, line: u64) -> Self {
        let (nesting, record_bytes) = (format.start(), format.record_bytes);
        Self { part, format, window, line, nesting, end: u64::MAX, record_bytes }
    }

    /// A cursor at the first record of the text that `window` starts.
    pub(super) fn after_header(part: Arc<Part>, format: Arc<Format>, mut window: Window) -> Self {
        let header = format.header();
        window.advance(header.len());
        let line = 1 + count_lines(header);
        Self::new(part, format, window, line)
    }

    /// Keeps to the records between the first boundaries at or after `start` and `end`. Every shard
    /// finds a boundary in the same place, however it gets there, so none is missed or read twice.
    pub(super) fn confine(&mut self, start: u64, end: u64, counts_lines: bool) -> Result<(), Failure> {
        if start < end {
            if !counts_lines && self.window.watch().is_some() && start > self.window.position() + LOOK_BACK {
                self.leap_towards(start)?;
            }
            self.end = start;
            while self.next(4096)?.is_some() {}
        }
        self.end = if start < end { end } else { 0 };
        Ok(())
    }

    /// Moves to a boundary just before `position`, if one can be proved without reading up to it.
    fn leap_towards(&mut self, position: u64) -> Result<(), Failure> {
        let origin = self.window.position();
        self.window.seek(position - LOOK_BACK);
        self.window.top_up(LOOK_BACK as usize + RECORD_LIMIT + SLACK)?;
        match self.format.boundary_before(self.window.view(), LOOK_BACK as usize) {
            Some(boundary) => self.window.advance(boundary),
            None => self.window.seek(origin),
        }
        Ok(())
    }

    /// A piece that starts here and has `length` bytes.
    pub(super) fn piece(&self, length: usize, fault: Option<Fault>) -> Piece {
        let ((bytes, seen), complete) = (self.window.share(), self.window.view().complete);
        Piece { format: self.format.clone(), bytes, seen, complete, length, nesting: self.nesting, fault }
    }

    /// The next piece, of about `records` records. It waits only while not one has arrived.
    pub(super) fn next(&mut self, records: usize) -> Result<Option<Piece>, Failure> {
        let records = records.max(1);
        while self.window.position() < self.end {
            let left = usize::try_from(self.end - self.window.position()).unwrap_or(usize::MAX);
            let target = records.saturating_mul(self.record_bytes).min(RECORD_LIMIT).min(left);
            self.window.top_up(target + SLACK)?;
            let (format, view, mut nesting) = (&self.format, self.window.view(), self.nesting);
            match format.cut(view, target, &mut nesting) {
                Ok(length) => {
                    let lines = format.count_lines(&view.bytes[..length]);
                    if self.learn_size(length, lines, records) {
                        continue;
                    }
                    let piece = self.piece(length, None);
                    self.window.advance(length);
                    (self.line, self.nesting) = (self.line + lines, nesting);
                    self.part.note(nesting.around);
                    return Ok(Some(piece));
                }
                Err(Stop::More) if !view.complete => self.window.extend()?,
                Err(Stop::End) => return Ok(self.close()),
                Err(Stop::TooLong) if !format.is_document() => return self.skip_long_line().map(Some),
                Err(stop) => return Err(Failure::of_stop(stop, self.line)),
            }
        }
        Ok(None)
    }

    /// Updates the size of a record from a cut. Returns whether that cut had far too many, and is to be redone.
    fn learn_size(&mut self, length: usize, lines: u64, records: usize) -> bool {
        if self.format.is_multiline() || lines == 0 {
            return false;
        }
        let before = std::mem::replace(&mut self.record_bytes, length.div_ceil(lines as usize));
        lines / 4 > records as u64 && self.record_bytes < before
    }

    /// Ends the part, with a last record if its JSON is not complete.
    fn close(&mut self) -> Option<Piece> {
        self.end = 0;
        self.nesting.fault_at_end().map(|cause| self.piece(0, Some(Fault::new(cause, b""))))
    }

    /// Passes a line that is over the limit, without holding it, and returns it as a malformed record.
    fn skip_long_line(&mut self) -> Result<Piece, Failure> {
        let fault = Fault::new("the record is longer than the limit of 1 MiB", self.window.view().bytes);
        let (piece, start) = (self.piece(0, Some(fault)), self.window.position());
        loop {
            let view = self.window.view();
            let end = memchr2(b'\n', b'\r', view.bytes).unwrap_or(view.bytes.len());
            let ending = match view.bytes[end..] {
                [b'\r', b'\n', ..] => Some(2),
                [b'\r'] | [] if !view.complete => None,
                [] => Some(0),
                _ => Some(1),
            };
            self.window.advance(end);
            if self.window.position() - start > LONGEST_SKIPPED {
                let cause = "the line runs past 64 MiB with no end, and a record's limit is 1 MiB";
                return Err(Failure::Unreadable(format!("line {}: {cause}", self.line)));
            }
            if let Some(ending) = ending {
                self.window.advance(ending);
                self.line += 1;
                return Ok(piece);
            }
            self.window.top_up(RECORD_LIMIT)?;
            if self.window.view().bytes.len() <= 1 && !self.window.view().complete {
                self.window.extend()?;
            }
        }
    }
}
