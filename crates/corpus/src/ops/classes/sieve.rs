//! Finding each record's first twin, in input order and in bounded memory.

use std::sync::Arc;

use super::classify::{Keyed, Keys, Match};
use super::index::{Firsts, KeyIndex};
use super::spill::{Spill, SpillError};
use super::store::{Budget, Occurrence, Store};
use crate::read::Part;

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
/// Verdicts come at once until memory is full. Later records wait in a temporary file, the *backlog*, and
/// get theirs from [`Self::finish`]. The events are the same either way.
pub(crate) struct Sieve {
    budget: Budget,
    index: KeyIndex,
    firsts: Firsts,
    /// For the keys that the index has no room for.
    store: Store,
    parts: Parts,
    /// How many of the answers that the store put off are for remembered records.
    unwanted_answers: u64,
    backlog: Option<Spill>,
    origin: Vec<u8>,
}

/// The first byte of a message in the backlog. A record's goes on as:
///
/// ```text
/// [ length of origin ][ length of first ][ origin ][ first: its twin's origin, if known ][ payload ]
/// ```
mod message {
    pub(super) const PART: u8 = 0;
    pub(super) const DECIDED: u8 = 1;
    /// The store will tell its twin.
    pub(super) const UNDECIDED: u8 = 2;
}

impl Sieve {
    /// A sieve that allocates about `memory` bytes at most.
    pub fn new(memory: usize) -> Self {
        let budget = Budget::new(memory);
        let parts = Parts { all: Vec::new(), remembered: 0, announced: 0, by: Match::Exact };
        Self {
            budget,
            index: KeyIndex::new(budget.table),
            firsts: Firsts::new(),
            store: Store::with_table(budget, 0),
            parts,
            unwanted_answers: 0,
            backlog: None,
            origin: Vec::new(),
        }
    }

    /// What each [`Classifier`](super::Classifier) that feeds this sieve needs.
    pub fn index(&self) -> KeyIndex {
        self.index.clone()
    }

    /// Takes records that later ones may match, but that need no verdict. These must come first.
    pub(crate) fn remember(&mut self, chunk: &Keys) -> Result<(), SpillError> {
        self.parts.enter(chunk);
        self.parts.remembered = self.parts.all.len();
        for record in chunk.iter().filter(|record| !record.key.is_empty()) {
            self.parts.write_origin(&record, &mut self.origin);
            let first = offer(&mut self.firsts, &mut self.store, &record, &self.origin)?;
            self.unwanted_answers += u64::from(first == Occurrence::Later);
        }
        Ok(())
    }

    /// Takes the next records, and shows `emit` whatever is decided.
    pub fn push<E: From<SpillError>>(
        &mut self,
        chunk: &Keys,
        mut emit: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.parts.enter(chunk) {
            match &mut self.backlog {
                Some(backlog) => backlog.push(0, &[&[message::PART]])?,
                None => emit(Event::Part(chunk.part()))?,
            }
        }
        self.firsts.warm(chunk.iter().filter_map(|record| record.class));
        for record in chunk.iter() {
            self.parts.write_origin(&record, &mut self.origin);
            let (kind, first) = match offer(&mut self.firsts, &mut self.store, &record, &self.origin)? {
                Occurrence::Now(first) if self.backlog.is_none() => {
                    emit(Event::Record(self.parts.verdict(&self.origin, record.payload, first)))?;
                    continue;
                }
                Occurrence::Now(first) => (message::DECIDED, first.unwrap_or_default()),
                Occurrence::Later => (message::UNDECIDED, &[][..]),
            };
            let backlog = match &mut self.backlog {
                Some(backlog) => backlog,
                backlog => {
                    self.parts.announced = self.parts.all.len();
                    backlog.insert(Spill::new(1, self.budget.block)?)
                }
            };
            let head = [kind, self.origin.len() as u8, first.len() as u8];
            backlog.push(0, &[&head, &self.origin, first, record.payload])?;
        }
        Ok(())
    }

    /// Shows `emit` the rest.
    pub fn finish<E: From<SpillError>>(self, mut emit: impl FnMut(Event) -> Result<(), E>) -> Result<(), E> {
        let Some(backlog) = self.backlog else { return Ok(()) };
        let mut backlog = backlog.finish()?;
        self.index.clear();
        drop(self.firsts);
        let mut answers = self.store.finish()?.expect("a backlog starts when the store overflows");
        for _ in 0..self.unwanted_answers {
            answers.pop()?;
        }
        let mut waiting_parts = self.parts.all[self.parts.announced..].iter();
        while !backlog.is_empty(0) {
            let (kind, lengths, rest) = match backlog.pop(0)? {
                [kind, origin, first, rest @ ..] => (*kind, [*origin, *first].map(usize::from), rest),
                _ => {
                    waiting_parts.next().map_or(Ok(()), |part| emit(Event::Part(part)))?;
                    continue;
                }
            };
            let (origin, rest) = rest.split_at(lengths[0]);
            let (first, payload) = rest.split_at(lengths[1]);
            let known = Some(first).filter(|first| !first.is_empty());
            let first = if kind == message::UNDECIDED { answers.pop()? } else { known };
            emit(Event::Record(self.parts.verdict(origin, payload, first)))?;
        }
        Ok(())
    }
}

/// The origin of the first record of this one's class. A record with no class is the first of its own.
fn offer<'a>(
    firsts: &'a mut Firsts,
    store: &'a mut Store,
    record: &Keyed,
    origin: &[u8],
) -> Result<Occurrence<'a>, SpillError> {
    match (record.class, record.key) {
        (Some(class), _) => Ok(Occurrence::Now(firsts.get_or_set(class, origin))),
        (None, []) => Ok(Occurrence::Now(None)),
        (None, key) => store.offer(key, origin),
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
