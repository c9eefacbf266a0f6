//! Tells, for each key of a sequence of any length, the value that came with its first occurrence.
//!
//! Answers are immediate while the keys fit in a table. From then on they are put off: a key that the table
//! lacks goes to one of [`BUCKETS`] queues on disk, chosen by its hash, so equal keys meet there, still in
//! order. At the end each bucket is answered by a store of its own, which overflows likewise if it must. A
//! log of which bucket took each key puts the answers back in order. Nothing is sorted, and each level holds
//! at most three files open.

use std::hash::RandomState;

use super::spill::{Spill, SpillError, Spilled};
use super::table::{KeyTable, Lookup};

const BUCKETS: usize = 64;

/// Stands for a bucket in the log when the table had the answer, which follows it.
const KNOWN: u8 = u8::MAX;

/// How a number of bytes is shared out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// The size of each buffer for temporary files.
    pub(super) block: usize,
    pub(super) table: usize,
}

impl Budget {
    pub(super) fn new(memory: usize) -> Self {
        let block = 1 << (memory / 256).clamp(64, 256 << 10).ilog2();
        // A block for each bucket, and some for the logs and for the levels that wait on this one.
        Self { block, table: memory.saturating_sub((BUCKETS + 16) * block) }
    }
}

/// What is known of a key.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Occurrence<'a> {
    /// The value of its first occurrence, or `None` if this is the first.
    Now(Option<&'a [u8]>),
    /// The answer will be among [`Store::finish`]'s, as will all that follow.
    Later,
}

pub(super) struct Store {
    budget: Budget,
    table: KeyTable,
    overflow: Option<Overflow>,
}

struct Overflow {
    /// Each message is a key's length, the key and its value.
    buckets: Spill,
    /// Each message is a bucket's number, or [`KNOWN`] and a value.
    log: Spill,
}

impl Store {
    pub(super) fn new(budget: Budget) -> Self {
        Self::with_table(budget, budget.table)
    }

    /// A store whose own table has only `memory` bytes. [`Self::finish`] takes the whole budget.
    pub(super) fn with_table(budget: Budget, memory: usize) -> Self {
        Self { budget, table: KeyTable::new(memory, RandomState::new()), overflow: None }
    }

    /// Takes the next key. Key and value have 1 to 255 bytes each.
    pub(super) fn offer(&mut self, key: &[u8], value: &[u8]) -> Result<Occurrence<'_>, SpillError> {
        let hash = self.table.hash_of(key);
        match (self.table.find_or_insert(hash, key, value), &mut self.overflow) {
            (Lookup::Inserted, _) => return Ok(Occurrence::Now(None)),
            (Lookup::Found(first), None) => return Ok(Occurrence::Now(Some(first))),
            (Lookup::Found(first), Some(overflow)) => overflow.log.push(0, &[&[KNOWN], first])?,
            (Lookup::Full, overflow) => {
                let Overflow { buckets, log } = match overflow {
                    Some(overflow) => overflow,
                    None => overflow.insert(Overflow {
                        buckets: Spill::new(BUCKETS, self.budget.block)?,
                        log: Spill::new(1, self.budget.block)?,
                    }),
                };
                let bucket = hash as usize % BUCKETS;
                buckets.push(bucket, &[&[key.len() as u8], key, value])?;
                log.push(0, &[&[bucket as u8]])?;
            }
        }
        Ok(Occurrence::Later)
    }

    /// Works out the answers that were put off, if any were.
    pub(super) fn finish(self) -> Result<Option<LateAnswers>, SpillError> {
        let Self { budget, table, overflow } = self;
        drop(table);
        let Some(Overflow { buckets, log }) = overflow else { return Ok(None) };
        let (mut buckets, log) = (buckets.finish()?, log.finish()?);
        let mut answers = Spill::new(BUCKETS, budget.block)?;
        for bucket in 0..BUCKETS {
            let mut write = |first: Option<&[u8]>| answers.push(bucket, &[first.unwrap_or_default()]);
            let mut store = Self::new(budget);
            while !buckets.is_empty(bucket) {
                let message = buckets.pop(bucket)?;
                let (key, value) = message[1..].split_at(usize::from(message[0]));
                if let Occurrence::Now(first) = store.offer(key, value)? {
                    write(first)?;
                }
            }
            if let Some(mut late) = store.finish()? {
                while !late.is_empty() {
                    write(late.pop()?)?;
                }
            }
            answers.close(bucket)?;
        }
        Ok(Some(LateAnswers { log, answers: answers.finish()? }))
    }
}

/// The answers that a store put off, in the order of their keys.
pub(super) struct LateAnswers {
    log: Spilled,
    /// For each bucket, the first value of each of its keys; empty for a first occurrence.
    answers: Spilled,
}

impl LateAnswers {
    fn is_empty(&self) -> bool {
        self.log.is_empty(0)
    }

    /// The next answer, as in [`Occurrence::Now`].
    pub(super) fn pop(&mut self) -> Result<Option<&[u8]>, SpillError> {
        let entry = self.log.pop(0)?;
        let first = if entry[0] == KNOWN { &entry[1..] } else { self.answers.pop(usize::from(entry[0]))? };
        Ok(Some(first).filter(|value| !value.is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use ninefold_core::random::Random;

    #[test]
    fn answers_are_the_same_in_any_memory() {
        let mut random = Random::new(1, 0);
        let keys: Vec<_> = (0..30_000).map(|_| random.below(20_000).to_string().repeat(3)).collect();
        let mut firsts = HashMap::new();
        let expected: Vec<_> = (keys.iter().enumerate())
            .map(|(index, key)| Some(*firsts.entry(key).or_insert(index)).filter(|&first| first != index))
            .map(|first| first.map(|first| first.to_le_bytes().to_vec()))
            .collect();

        // No overflow, one level of it, and two.
        for memory in [16 << 20, 256 << 10, 0] {
            let mut store = Store::new(Budget::new(memory));
            let mut answers = Vec::new();
            for (index, key) in keys.iter().enumerate() {
                if let Occurrence::Now(first) = store.offer(key.as_bytes(), &index.to_le_bytes()).unwrap() {
                    answers.push(first.map(<[u8]>::to_vec));
                }
            }
            assert_eq!(store.overflow.is_some(), memory < 16 << 20);
            if let Some(mut late) = store.finish().unwrap() {
                while !late.is_empty() {
                    answers.push(late.pop().unwrap().map(<[u8]>::to_vec));
                }
            }
            assert!(answers == expected, "{memory} bytes");
        }
    }
}
