//! Finding each record's first twin, in input order and in bounded memory.

use std::sync::Arc;

use super::classify::{Keyed, Keys, Match};
use super::index::{Firsts, KeyIndex};
use super::overflow::{Overflow, twin_of};
use crate::ops::spill::Queue;
use crate::read::Part;
use crate::run::Result;

/// What a sieve gives back, in the order that it took it.
pub(crate) enum Event<'a> {
    /// A file or archive member starts, even one with no records.
    Part(&'a Arc<Part>),
    Record(Verdict<'a>),
}

pub(crate) struct Verdict<'a> {
    pub part: &'a Arc<Part>,
    pub line: u64,
    /// What was given to [`Classifier::classify`](super::Classifier::classify) for this record.
    pub(crate) payload: &'a [u8],
    /// The first record of its class, unless it is the first itself or has no class.
    pub(crate) twin: Option<Twin<'a>>,
}

pub(crate) struct Twin<'a> {
    pub part: &'a Arc<Part>,
    pub line: u64,
    /// The closest sense, of those that the classifier kept, in which the two match.
    pub kind: Match,
    /// Whether it came through [`Sieve::remember`].
    pub(crate) remembered: bool,
}

/// Takes keys in input order, and gives a verdict on each record.
///
/// Verdicts come at once until memory is full. Later records wait in a temporary file, and get theirs from
/// [`Self::finish`]. The events are the same either way.
pub(crate) struct Sieve {
    index: KeyIndex,
    firsts: Firsts,
    overflow: Overflow,
    parts: Parts,
    /// How many records have been taken.
    taken: u64,
    /// An empty message for the start of a part, and for a record:
    ///
    /// ```text
    /// [ length of origin ][ length of first ][ origin ][ first: its twin's origin, if known ][ payload ]
    /// ```
    waiting: Option<Queue>,
    /// The number of the first record that waits.
    first_waiting: u64,
    /// How many bytes of the waiting records are written or read at a time.
    buffer: usize,
    origin: Vec<u8>,
}

impl Sieve {
    /// A sieve that allocates about `memory` bytes at most.
    pub(crate) fn new(memory: usize) -> Self {
        let (buffer, for_overflow) = ((memory / 256).clamp(64, 256 << 10), (memory / 4).min(16 << 20));
        Self {
            index: KeyIndex::new(memory.saturating_sub(for_overflow + 2 * buffer)),
            firsts: Firsts::new(),
            overflow: Overflow::new(for_overflow),
            parts: Parts { all: Vec::new(), remembered: 0, announced: 0, by: Match::Exact },
            taken: 0,
            waiting: None,
            first_waiting: 0,
            buffer,
            origin: Vec::new(),
        }
    }

    /// What each [`Classifier`](super::Classifier) that feeds this sieve needs.
    pub(crate) fn index(&self) -> KeyIndex {
        self.index.clone()
    }

    /// Takes records that later ones may match, but that need no verdict. These must come first.
    pub(crate) fn remember(&mut self, chunk: &Keys) -> Result<()> {
        self.parts.enter(chunk);
        self.parts.remembered = self.parts.all.len();
        for record in chunk.iter() {
            self.take(&record)?;
            if let Some(class) = record.class {
                self.firsts.get_or_set(class, &self.origin);
            }
        }
        Ok(())
    }

    /// Takes the next records, and shows `emit` whatever is decided.
    pub(crate) fn push(&mut self, chunk: &Keys, mut emit: impl FnMut(Event) -> Result<()>) -> Result<()> {
        if self.parts.enter(chunk) {
            match &mut self.waiting {
                Some(waiting) => waiting.push(&[])?,
                None => emit(Event::Part(chunk.part()))?,
            }
        }
        self.firsts.warm(chunk.iter().filter_map(|record| record.class));
        for record in chunk.iter() {
            let number = self.taken;
            if self.take(&record)? && self.waiting.is_none() {
                self.waiting = Some(Queue::new(self.buffer));
                (self.first_waiting, self.parts.announced) = (number, self.parts.all.len());
            }
            let first = record.class.and_then(|class| self.firsts.get_or_set(class, &self.origin));
            if let Some(waiting) = &mut self.waiting {
                let first = first.unwrap_or_default();
                let lengths = [self.origin.len() as u8, first.len() as u8];
                waiting.push(&[&lengths, &self.origin, first, record.payload])?;
            } else {
                emit(Event::Record(self.parts.verdict(&self.origin, record.payload, first)))?;
            }
        }
        Ok(())
    }

    /// Counts a record and writes its origin. Tells whether its key went to the overflow.
    fn take(&mut self, record: &Keyed) -> Result<bool> {
        self.parts.write_origin(record, &mut self.origin);
        let overflows = record.class.is_none() && !record.key.is_empty();
        if overflows {
            self.overflow.push(record.key, self.taken, &self.origin)?;
        }
        self.taken += 1;
        Ok(overflows)
    }

    /// Shows `emit` the rest.
    pub(crate) fn finish(self, mut emit: impl FnMut(Event) -> Result<()>) -> Result<()> {
        let Some(waiting) = self.waiting else { return Ok(()) };
        self.index.clear();
        drop(self.firsts);
        let (waiting, twins) = (waiting.finish()?, self.overflow.finish()?);
        let (mut waiting, mut twins) = (waiting.read(self.buffer), twins.read()?);
        let (mut number, mut part) = (self.first_waiting, self.parts.announced);
        while let Some(message) = waiting.next()? {
            let [origin_length, first_length, rest @ ..] = message else {
                emit(Event::Part(&self.parts.all[part]))?;
                part += 1;
                continue;
            };
            let (origin, rest) = rest.split_at(usize::from(*origin_length));
            let (first, payload) = rest.split_at(usize::from(*first_length));
            let first = if first.is_empty() { twin_of(&mut twins, number)? } else { Some(first) };
            emit(Event::Record(self.parts.verdict(origin, payload, first)))?;
            number += 1;
        }
        Ok(())
    }
}

/// The parts seen so far. A record's *origin* is what is kept with its key:
///
/// ```text
/// [ index of its part: 4 bytes ][ line: 8 bytes ][ its exact key, if kept ]
/// ```
struct Parts {
    all: Vec<Arc<Part>>,
    /// How many came through [`Sieve::remember`].
    remembered: usize,
    /// How many had started when records began to wait.
    announced: usize,
    by: Match,
}

impl Parts {
    /// Notes the chunk's part, and tells whether it is a new one.
    fn enter(&mut self, chunk: &Keys) -> bool {
        self.by = chunk.by;
        let is_new = !self.all.last().is_some_and(|last| Arc::ptr_eq(last, chunk.part()));
        if is_new {
            self.all.push(Arc::clone(chunk.part()));
        }
        is_new
    }

    /// Replaces `origin` with that of a record of the latest part.
    fn write_origin(&self, record: &Keyed, origin: &mut Vec<u8>) {
        origin.clear();
        origin.extend((self.all.len() as u32 - 1).to_le_bytes());
        origin.extend(record.line.to_le_bytes());
        origin.extend(record.exact_key);
    }

    fn verdict<'a>(&'a self, origin: &[u8], payload: &'a [u8], first: Option<&[u8]>) -> Verdict<'a> {
        let (part, line, exact_key) = read_origin(origin);
        let twin = first.map(read_origin).map(|(part, line, twin_key)| {
            let kind = if !exact_key.is_empty() && exact_key == twin_key { Match::Exact } else { self.by };
            Twin { part: &self.all[part], line, kind, remembered: part < self.remembered }
        });
        Verdict { part: &self.all[part], line, payload, twin }
    }
}

/// The index of the part, the line, and the exact key.
fn read_origin(origin: &[u8]) -> (usize, u64, &[u8]) {
    let (part, rest) = origin.split_first_chunk().expect("an origin starts with a part");
    let (line, keys) = rest.split_first_chunk().expect("an origin has a line");
    (u32::from_le_bytes(*part) as usize, u64::from_le_bytes(*line), keys)
}
