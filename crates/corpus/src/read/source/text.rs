//! Cutting a text into chunks, with as little as possible done under the reader's lock.
//!
//! No line is counted there. A worker numbers its lines from 0, and then takes a [`Baton`] from the chunk
//! before, which says where that one ended.
//!
//! A plain file is not even read there, but cut into spans of bytes. A worker guesses that its first record
//! starts on the first line of its span, and reads to the first boundary past the span. If the baton shows
//! the guess wrong, as after a line break inside quotes, it reads again.
//!
//! ```text
//! spans    |───────────────|───────────────|───────────────|
//! records  [────][─────][─────][────][────────][────][─────]
//! chunks   [────── first ─────][─── second ───][── third ──]
//! ```

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::chunk::{Cutter, Fill};
use super::cursor::{Cursor, Obstacle, SLACK};
use super::stream::Counter;
use super::window::Window;
use crate::read::error::Failure;
use crate::read::part::Part;
use crate::read::records::Records;
use crate::read::text::{Findings, Piece, RECORD_LIMIT, Stop};

/// Where a chunk's first record is.
#[derive(Clone, Copy)]
struct Baton {
    position: u64,
    line: u64,
}

/// One chunk's place in the relay.
struct Leg {
    before: Receiver<Baton>,
    after: SyncSender<Baton>,
    record_bytes: Arc<AtomicUsize>,
}

impl Leg {
    fn take(&self) -> Result<Baton, Failure> {
        self.before.recv().map_err(|_| Failure::Unreadable("an earlier part of it was not read".into()))
    }

    /// Hands the baton on, past the records just read.
    fn finish(
        self,
        start: Baton,
        end: u64,
        findings: Findings,
        records: &mut Records,
    ) -> Result<(), Failure> {
        if let Some((line, cause)) = &findings.fatal {
            return Err(Failure::Unreadable(format!("line {}: {cause}", start.line + u64::from(*line))));
        }
        _ = self.after.send(Baton { position: end, line: start.line + u64::from(findings.lines) });
        if let Some(bytes @ 1..) = findings.length.checked_div(records.len()) {
            self.record_bytes.store(bytes, Relaxed);
        }
        records.accept(findings, start.line);
        Ok(())
    }
}

pub(super) struct TextCutter {
    cursor: Cursor,
    baton: Receiver<Baton>,
    /// As the workers last found it.
    record_bytes: Arc<AtomicUsize>,
    counter: Counter,
    may_map: bool,
}

impl TextCutter {
    /// Starts at `cursor`, which is on line `line`.
    pub(super) fn new(cursor: Cursor, line: u64, counter: Counter, may_map: bool) -> Self {
        let (start, baton) = sync_channel(1);
        _ = start.send(Baton { position: cursor.window.position(), line });
        Self { record_bytes: Arc::new(cursor.plan.record_bytes.into()), cursor, baton, counter, may_map }
    }

    fn next_leg(&mut self) -> Leg {
        let (after, next) = sync_channel(1);
        Leg {
            before: std::mem::replace(&mut self.baton, next),
            after,
            record_bytes: self.record_bytes.clone(),
        }
    }

    /// Cuts at a record boundary, as a stream needs, and so does a text whose records take several lines.
    fn next_piece(&mut self, bytes: usize) -> Option<Fill> {
        let piece = self.cursor.next(bytes);
        // Zeros in place of a truncated file would otherwise be blamed on its content.
        let piece = self.cursor.window.check().map_err(Obstacle::Io).and(piece).transpose()?;
        if piece.is_err() {
            self.cursor.end = 0;
        }
        let (leg, end, file) =
            (self.next_leg(), self.cursor.window.position(), self.cursor.window.file().cloned());
        Some(Box::new(move |part, records| {
            let read = piece.and_then(|piece| records.read_text(part, piece).map_err(Obstacle::Record));
            let start = leg.take()?;
            file.map_or(Ok(()), |file| file.check())?;
            leg.finish(start, end, read.map_err(|obstacle| obstacle.on_line(start.line))?, records)
        }))
    }
}

impl Cutter for TextCutter {
    fn next(&mut self, records: usize) -> Option<Fill> {
        let bytes = records.saturating_mul(self.record_bytes.load(Relaxed)).clamp(1, RECORD_LIMIT);
        let Cursor { plan, window, end, .. } = &mut self.cursor;
        let Some(file) = window.file().filter(|_| plan.is_by_line()) else {
            return self.next_piece(bytes);
        };
        let span = window.position()..(window.position() + bytes as u64).min(*end).min(file.length);
        if span.is_empty() {
            return None;
        }
        let cursor =
            Cursor::new(plan, Window::of_file(file, span.start.saturating_sub(1), self.may_map), span.end);
        window.seek(span.end);
        let leg = self.next_leg();
        Some(Box::new(move |part, records| read_span(cursor, span, leg, part, records)))
    }

    fn position(&self) -> u64 {
        let window = &self.cursor.window;
        if window.file().is_some() { window.position() } else { self.counter.load(Relaxed) }
    }

    fn record_weight(&self) -> f64 {
        let unpacked = self.cursor.window.position() + self.cursor.window.view().bytes.len() as u64;
        self.record_bytes.load(Relaxed) as f64
            * (self.position() as f64 / unpacked.max(1) as f64).clamp(0.1, 1.0)
    }
}

/// Reads the records that start in `span`. The cursor is on the byte before it.
fn read_span(
    mut cursor: Cursor,
    span: Range<u64>,
    leg: Leg,
    part: &Arc<Part>,
    records: &mut Records,
) -> Result<(), Failure> {
    records.clear(part);
    cursor.window.buffers = std::mem::take(&mut records.buffers);
    cursor.window.top_up((span.end - cursor.window.position()) as usize + SLACK)?;
    let skipped =
        if span.start > 0 { cursor.plan.guess_boundary(cursor.window.view()).unwrap_or(0) } else { 0 };
    let guess = cursor.window.position() + skipped as u64;
    let mut read = (skipped > 0 || span.start == 0).then(|| read_from(guess, &mut cursor, part, records));
    let start = leg.take()?;
    let read = read.take_if(|_| start.position == guess);
    let read = read.unwrap_or_else(|| read_from(start.position, &mut cursor, part, records));
    cursor.window.check()?;
    records.buffers = std::mem::take(&mut cursor.window.buffers);
    let findings = read.map_err(|(obstacle, lines)| obstacle.on_line(start.line + lines))?;
    leg.finish(start, cursor.window.position(), findings, records)
}

/// Reads from a boundary to the cursor's end, and moves the cursor past the last record.
/// An obstacle comes with the number of lines before it.
fn read_from(
    start: u64,
    cursor: &mut Cursor,
    part: &Arc<Part>,
    records: &mut Records,
) -> Result<Findings, (Obstacle, u64)> {
    cursor.window.seek(start);
    let until = cursor.end.saturating_sub(start) as usize;
    let stop = loop {
        cursor.window.top_up(until).map_err(|error| (error.into(), 0))?;
        match records.read_text(part, cursor.piece(until, None)) {
            Ok(findings) => {
                cursor.window.advance(findings.length);
                return Ok(findings);
            }
            Err(Stop::More) if !cursor.window.view().complete => {
                cursor.window.extend().map_err(|error| (error.into(), 0))?
            }
            Err(stop) => break stop,
        }
    };
    // A record over the limit is longer than a span, so it is the last. Those before it are read again.
    let length = cursor.plan.cut(cursor.window.view(), until).unwrap_or(0);
    let piece = cursor.piece(length, None);
    let lines = piece.count_lines();
    cursor.window.advance(length);
    let fault = if stop == Stop::TooLong { cursor.skip_long_line() } else { Err(Obstacle::Record(stop)) };
    let is_last = cursor.window.position() >= cursor.end;
    let fault = fault.and_then(|fault| is_last.then_some(fault).ok_or(Obstacle::Record(stop)));
    let read = fault.and_then(|fault| {
        records.read_text(part, Piece { fault: Some(fault), ..piece }).map_err(Obstacle::Record)
    });
    read.map_err(|obstacle| (obstacle, lines))
}
