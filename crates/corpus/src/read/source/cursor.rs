//! A place in a text that moves from one record boundary to the next.

use std::io;
use std::sync::Arc;

use memchr::memchr2;

use super::window::Window;
use crate::read::error::Failure;
use crate::read::fault::Fault;
use crate::read::text::{Piece, RECORD_LIMIT, Stop, TextPlan};

/// How far past a chunk's expected end is brought into view, for its last record.
pub(super) const SLACK: usize = 4 << 10;

/// How far an overlong line is followed in the hope of more records after it.
const LONGEST_SKIPPED: u64 = 64 << 20;

/// How far before a shard's start the text must be seen, to be sure of a record boundary.
const LOOK_BACK: usize = RECORD_LIMIT + SLACK;

/// Why a cursor cannot go on. Only the worker that would have read the record there knows its line.
pub(super) enum Obstacle {
    Io(io::Error),
    Record(Stop),
    EndlessLine,
}

impl Obstacle {
    pub(super) fn on_line(self, line: u64) -> Failure {
        match self {
            Self::Io(error) => error.into(),
            Self::Record(Stop::TooLong) => {
                Failure::Unreadable(format!("line {line}: the record is longer than the limit of 1 MiB"))
            }
            Self::Record(_) => Failure::Unreadable("the file changed while it was being read".into()),
            Self::EndlessLine => Failure::Unreadable(format!(
                "line {line}: the line runs past 64 MiB with no end, and a record's limit is 1 MiB"
            )),
        }
    }
}

impl From<io::Error> for Obstacle {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub(super) struct Cursor {
    pub(super) plan: Arc<TextPlan>,
    pub(super) window: Window,
    /// Records that start here or later are left for another shard, or another worker.
    pub(super) end: u64,
}

impl Cursor {
    /// A cursor at the start of `window`, which is a record boundary.
    pub(super) fn new(plan: &Arc<TextPlan>, window: Window, end: u64) -> Self {
        Self { plan: plan.clone(), window, end }
    }

    /// Moves to the first boundary at or after `start`, and returns its line, if it `counts_lines`.
    /// Every shard finds a boundary in the same place, however it gets there, so none is missed or read twice.
    pub(super) fn skip_to(
        &mut self,
        start: u64,
        first_line: u64,
        counts_lines: bool,
    ) -> Result<u64, Failure> {
        if !counts_lines && self.window.file().is_some() && start > self.window.position() + LOOK_BACK as u64
        {
            self.leap_towards(start)?;
        }
        let (end, mut line) = (std::mem::replace(&mut self.end, start), first_line);
        while let Some(piece) = self.next(256 << 10).map_err(|obstacle| obstacle.on_line(line))? {
            line += piece.count_lines();
        }
        self.end = if self.end == start { end } else { 0 };
        Ok(line)
    }

    /// Moves to a boundary just before `position`, if one can be proved without reading up to it.
    fn leap_towards(&mut self, position: u64) -> Result<(), Failure> {
        let origin = self.window.position();
        self.window.seek(position - LOOK_BACK as u64);
        self.window.top_up(LOOK_BACK + RECORD_LIMIT + SLACK)?;
        let view = self.window.view();
        let above =
            view.line_reaching(LOOK_BACK).map(|line| line.start).filter(|&start| start >= RECORD_LIMIT);
        match above.and_then(|start| self.plan.sure_boundary(view, start)) {
            Some(boundary) => self.window.advance(boundary),
            None => self.window.seek(origin),
        }
        Ok(())
    }

    /// A piece that starts here and has `length` bytes.
    pub(super) fn piece(&self, length: usize, fault: Option<Fault>) -> Piece {
        let ((bytes, seen), complete) = (self.window.share(), self.window.view().complete);
        Piece { plan: self.plan.clone(), bytes, seen, complete, length, fault }
    }

    /// The next piece, of about `bytes` bytes. It waits only while not one record has arrived.
    pub(super) fn next(&mut self, bytes: usize) -> Result<Option<Piece>, Obstacle> {
        while self.window.position() < self.end {
            let target = (self.end - self.window.position()).min(bytes as u64) as usize;
            self.window.top_up(target + SLACK)?;
            let view = self.window.view();
            match self.plan.cut(view, target) {
                Ok(length) => {
                    let piece = self.piece(length, None);
                    self.window.advance(length);
                    return Ok(Some(piece));
                }
                Err(Stop::More) if !view.complete => self.window.extend()?,
                Err(Stop::End) => self.end = 0,
                Err(Stop::TooLong) => {
                    let piece = self.piece(0, None);
                    return Ok(Some(Piece { fault: Some(self.skip_long_line()?), ..piece }));
                }
                Err(stop) => return Err(Obstacle::Record(stop)),
            }
        }
        Ok(None)
    }

    /// Passes a line that is over the limit, without holding it, and returns its fault.
    pub(super) fn skip_long_line(&mut self) -> Result<Fault, Obstacle> {
        let fault = Fault::new("the record is longer than the limit of 1 MiB", self.window.view().bytes);
        let start = self.window.position();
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
                return Err(Obstacle::EndlessLine);
            }
            if let Some(ending) = ending {
                self.window.advance(ending);
                return Ok(fault);
            }
            self.window.top_up(RECORD_LIMIT)?;
            if self.window.view().bytes.len() <= 1 && !self.window.view().complete {
                self.window.extend()?;
            }
        }
    }
}
