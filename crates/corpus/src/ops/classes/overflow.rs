//! Finding twins by sorting, for the keys that the index has no room for.
//!
//! Each record is known by its *number*, which counts them in input order. Numbers are stored high byte
//! first, so that they sort as bytes do.
//!
//! ```text
//! keys:    [ length of key: 1 byte ][ key ][ number: 8 bytes ][ origin ]   equal keys meet, the first first
//! twins:   [ number: 8 bytes ][ origin of the first with its key ]         back in input order
//! ```

use crate::ops::spill::{Sorted, SortedReader, Sorter, SpillError};

const NUMBER_BYTES: usize = size_of::<u64>();

pub(super) struct Overflow {
    keys: Sorter<Box<[u8]>>,
    memory: usize,
}

impl Overflow {
    /// Takes about `memory` bytes, and twice that in [`Self::finish`].
    pub(super) fn new(memory: usize) -> Self {
        Self { keys: Sorter::new(memory), memory }
    }

    /// Takes a key of at most 255 bytes.
    pub(super) fn push(&mut self, key: &[u8], number: u64, origin: &[u8]) -> Result<(), SpillError> {
        self.keys.push([&[key.len() as u8], key, &number.to_be_bytes(), origin].concat().into())
    }

    /// The twin of each record that has one, to be read with [`twin_of`].
    pub(super) fn finish(self) -> Result<Sorted<Box<[u8]>>, SpillError> {
        let (keys, mut twins) = (self.keys.finish()?, Sorter::new(self.memory));
        let mut keys = keys.read()?;
        while let Some(first) = keys.next()? {
            let (key, rest) = first.split_at(1 + usize::from(first[0]));
            while let Some(later) = keys.peek().and_then(|entry| entry.strip_prefix(key)) {
                twins.push([&later[..NUMBER_BYTES], &rest[NUMBER_BYTES..]].concat().into())?;
                keys.next()?;
            }
        }
        twins.finish()
    }
}

/// The origin of the first record with the same key as this one, if that is another. Ask for rising numbers.
pub(super) fn twin_of<'a>(
    twins: &'a mut SortedReader<Box<[u8]>>,
    number: u64,
) -> Result<Option<&'a [u8]>, SpillError> {
    let number = number.to_be_bytes();
    while twins.peek().is_some_and(|entry| entry[..NUMBER_BYTES] < number[..]) {
        twins.next()?;
    }
    Ok(twins.peek().and_then(|entry| entry.strip_prefix(&number)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use ninefold_core::random::Random;

    #[test]
    fn twins_are_those_of_a_plain_map_in_any_memory() {
        let mut random = Random::new(1, 0);
        // Some keys are the start of others.
        let keys: Vec<_> = (0..10_000).map(|_| random.below(7000).to_string()).collect();
        for memory in [16 << 20, 256 << 10, 0] {
            let mut overflow = Overflow::new(memory);
            for (number, key) in (0..).zip(&keys) {
                overflow.push(key.as_bytes(), number, &number.to_le_bytes()).unwrap();
            }
            let (twins, mut firsts) = (overflow.finish().unwrap(), HashMap::new());
            let mut twins = twins.read().unwrap();
            for (number, key) in (0_u64..).zip(&keys) {
                let first = firsts.entry(key).or_insert(number).to_le_bytes();
                let expected = (first != number.to_le_bytes()).then_some(&first[..]);
                assert_eq!(twin_of(&mut twins, number).unwrap(), expected);
            }
        }
    }
}
