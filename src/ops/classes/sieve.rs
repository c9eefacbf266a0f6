//! Finding each record's first twin, in input order and in bounded memory.

use std::sync::Arc;

use super::classify::{Keyed, Keys, Match};
use super::spill::{Spill, SpillError};
use super::store::{Answer, Budget, Store};
use crate::read::Part;

/// What a sieve gives back, in the order that it took it.
pub(crate) enum Event<'a> {
    /// A file or archive member starts, even one with no records.
    Part(&'a Arc<Part>),
    Record(Verdict<'a>),
}

pub(crate) struct Verdict<'a> {
    pub(crate) part: &'a Arc<Part>,
    pub(crate) line: u64,
    /// What was given to [`Classifier::classify`](super::Classifier::classify) for this record.
    pub(crate) payload: &'a [u8],
    /// The first record of its class, unless it is the first itself or has no class.
    pub(crate) twin: Option<Twin<'a>>,
}

pub(crate) struct Twin<'a> {
    pub(crate) part: &'a Arc<Part>,
    pub(crate) line: u64,
    /// The closest sense, of those that the classifier kept, in which the two match.
    pub(crate) kind: Match,
    /// Whether it came through [`Sieve::remember`].
    pub(crate) remembered: bool,
}

/// Takes batches in input order, and gives a verdict on each record.
///
/// Verdicts come at once until memory is full. Later records wait in a temporary file, the *backlog*, and
/// get theirs from [`Self::finish`]. The events are the same either way.
pub(crate) struct Sieve {
    budget: Budget,
    store: Store,
    parts: Parts,
    /// How many of the answers that the store put off are for remembered records.
    unwanted_answers: u64,
    backlog: Option<Spill>,
    origin: Vec<u8>,
}

/// The first byte of a message in the backlog. A record's goes on with its origin's length, origin and payload.
mod message {
    pub(super) const PART: u8 = 0;
    pub(super) const UNCLASSED: u8 = 1;
    pub(super) const CLASSED: u8 = 2;
}

impl Sieve {
    /// A sieve that allocates about `memory` bytes at most.
    pub(crate) fn new(memory: usize) -> Self {
        let budget = Budget::new(memory);
        let parts = Parts { all: Vec::new(), remembered: 0, announced: 0, by: Match::Exact };
        Self {
            budget,
            store: Store::new(budget),
            parts,
            unwanted_answers: 0,
            backlog: None,
            origin: Vec::new(),
        }
    }

    /// Takes records that later ones may match, but that need no verdict. These must come first.
    pub(crate) fn remember(&mut self, batch: &Keys) -> Result<(), SpillError> {
        self.parts.enter(batch);
        self.parts.remembered = self.parts.all.len();
        for record in batch.iter().filter(|record| !record.key.is_empty()) {
            self.parts.write_origin(&record, &mut self.origin);
            self.unwanted_answers += u64::from(self.store.offer(record.key, &self.origin)? == Answer::Later);
        }
        Ok(())
    }

    /// Takes the next records, and shows `emit` whatever is decided.
    pub(crate) fn push<E: From<SpillError>>(
        &mut self,
        batch: &Keys,
        mut emit: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.parts.enter(batch) {
            match &mut self.backlog {
                Some(backlog) => backlog.push(0, &[&[message::PART]])?,
                None => emit(Event::Part(batch.part()))?,
            }
        }
        for record in batch.iter() {
            self.parts.write_origin(&record, &mut self.origin);
            let (kind, answer) = match record.key {
                [] => (message::UNCLASSED, Answer::Now(None)),
                key => (message::CLASSED, self.store.offer(key, &self.origin)?),
            };
            let backlog = match (answer, &mut self.backlog) {
                (_, Some(backlog)) => backlog,
                (Answer::Later, backlog) => {
                    self.parts.announced = self.parts.all.len();
                    backlog.insert(Spill::new(1, self.budget.block)?)
                }
                (Answer::Now(first), None) => {
                    emit(Event::Record(self.parts.verdict(&self.origin, record.payload, first)))?;
                    continue;
                }
            };
            backlog.push(0, &[&[kind, self.origin.len() as u8], &self.origin, record.payload])?;
        }
        Ok(())
    }

    /// Shows `emit` the rest.
    pub(crate) fn finish<E: From<SpillError>>(
        self,
        mut emit: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(backlog) = self.backlog else { return Ok(()) };
        let mut backlog = backlog.finish()?;
        let mut answers = self.store.finish()?.expect("a backlog starts when the store overflows");
        for _ in 0..self.unwanted_answers {
            answers.pop()?;
        }
        let mut waiting_parts = self.parts.all[self.parts.announced..].iter();
        while !backlog.is_empty(0) {
            let (kind, length, rest) = match backlog.pop(0)? {
                [kind, length, rest @ ..] => (*kind, usize::from(*length), rest),
                _ => {
                    waiting_parts.next().map_or(Ok(()), |part| emit(Event::Part(part)))?;
                    continue;
                }
            };
            let (origin, payload) = rest.split_at(length);
            let first = if kind == message::CLASSED { answers.pop()? } else { None };
            emit(Event::Record(self.parts.verdict(origin, payload, first)))?;
        }
        Ok(())
    }
}

/// The parts seen so far. A record's *origin* is what the store keeps with its key:
///
/// ```text
/// [ index of its part: 4 bytes ][ line: 8 bytes ][ its closer keys, if kept ]
/// ```
struct Parts {
    all: Vec<Arc<Part>>,
    /// How many came through [`Sieve::remember`].
    remembered: usize,
    /// How many had started when the backlog did.
    announced: usize,
    by: Match,
}

impl Parts {
    /// Notes the batch's part, and tells whether it is a new one.
    fn enter(&mut self, batch: &Keys) -> bool {
        self.by = batch.by;
        let is_new = !self.all.last().is_some_and(|last| Arc::ptr_eq(last, batch.part()));
        if is_new {
            self.all.push(Arc::clone(batch.part()));
        }
        is_new
    }

    /// Replaces `origin` with that of a record of the latest part.
    fn write_origin(&self, record: &Keyed, origin: &mut Vec<u8>) {
        origin.clear();
        origin.extend((self.all.len() as u32 - 1).to_le_bytes());
        origin.extend(record.line.to_le_bytes());
        origin.extend(record.closer_keys);
    }

    fn verdict<'a>(&'a self, origin: &[u8], payload: &'a [u8], first: Option<&[u8]>) -> Verdict<'a> {
        let (part, line, keys) = read_origin(origin);
        let twin = first.map(read_origin).map(|(part, line, twin_keys)| {
            let closest = split_keys(keys).zip(split_keys(twin_keys)).position(|(own, twin)| own == twin);
            let kind = closest.map_or(self.by, |index| Match::ALL[index]);
            Twin { part: &self.all[part], line, kind, remembered: part < self.remembered }
        });
        Verdict { part: &self.all[part], line, payload, twin }
    }
}

/// The index of the part, the line, and the closer keys.
fn read_origin(origin: &[u8]) -> (usize, u64, &[u8]) {
    let (part, rest) = origin.split_first_chunk().expect("an origin starts with a part");
    let (line, keys) = rest.split_first_chunk().expect("an origin has a line");
    (u32::from_le_bytes(*part) as usize, u64::from_le_bytes(*line), keys)
}

fn split_keys(mut keys: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = *keys.split_off_first()?;
        keys.split_off(..usize::from(length))
    })
}
