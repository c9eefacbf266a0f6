//! Giving each key a number, on all threads at once.
//!
//! Which number a key gets depends on timing, but equal keys get equal numbers, and that is all that the
//! ordered step needs: it looks the number up in an array, rather than the key in a table.

use std::hash::RandomState;
use std::sync::{Arc, Mutex};

use super::table::{KeyTable, Lookup};
use crate::lock::lock;

/// Each shard has a lock of its own, so this many threads can be in the index at once.
const MOST_SHARDS: usize = 64;
/// The least memory that is worth a shard.
const SHARD_BYTES: usize = 256 << 10;

/// A key's shard, and its place among that shard's keys.
#[derive(Clone, Copy)]
pub(super) struct ClassNumber {
    pub(super) shard: u8,
    pub(super) place: u32,
}

/// The keys seen so far, as many as fit in memory. Clones share them.
#[derive(Clone)]
pub(crate) struct KeyIndex {
    hasher: RandomState,
    shards: Arc<[Mutex<KeyTable>]>,
}

impl KeyIndex {
    pub(super) fn new(memory: usize) -> Self {
        let (hasher, count) = (RandomState::new(), (memory / SHARD_BYTES).clamp(1, MOST_SHARDS));
        let shards = (0..count).map(|_| Mutex::new(KeyTable::new(memory / count, hasher.clone()))).collect();
        Self { hasher, shards }
    }

    /// The key's number. `None` if it is new and does not fit, in which case it never will.
    /// A new key is charged `upkeep` more bytes, for what the caller keeps with it.
    pub(super) fn number(&self, key: &[u8], upkeep: usize) -> Option<ClassNumber> {
        let hash = KeyTable::hash(&self.hasher, key);
        // A table places keys by the low bits of their hashes, and tells them apart by the top 24.
        let shard = (hash >> 32) as u8 % self.shards.len() as u8;
        let mut table = lock(&self.shards[usize::from(shard)]);
        let next = u32::try_from(table.len()).unwrap_or(u32::MAX);
        let place = match table.find_or_insert(hash, key, &next.to_le_bytes()) {
            Lookup::Found(place) => u32::from_le_bytes(place.try_into().expect("4 bytes were stored")),
            Lookup::Inserted => {
                table.charge(if next == u32::MAX - 1 { usize::MAX } else { upkeep });
                next
            }
            Lookup::Full => return None,
        };
        Some(ClassNumber { shard, place })
    }

    /// Frees the memory. No more keys may be numbered.
    pub(super) fn clear(&self) {
        self.shards.iter().for_each(|shard| *lock(shard) = KeyTable::new(0, self.hasher.clone()));
    }
}

/// For each numbered key, the value that came with its first occurrence. Everything is in pages that never
/// move, so growing copies nothing.
///
/// ```text
/// addresses:   [ shard ][ page ][ place ] -> 1 + where its value starts, or 0 if it has none yet
/// values:      [ length: 1 byte ][ value ] ...
/// ```
pub(super) struct Firsts {
    addresses: Vec<Vec<Box<[u64; Self::ADDRESSES]>>>,
    values: Vec<Vec<u8>>,
}

impl Firsts {
    const PAGE: usize = 4096;
    const ADDRESSES: usize = Self::PAGE / size_of::<u64>();

    /// The bytes that a value takes beyond its own.
    pub(super) const OVERHEAD: usize = 1 + size_of::<u64>();

    pub(super) fn new() -> Self {
        Self { addresses: vec![Vec::new(); MOST_SHARDS], values: Vec::new() }
    }

    /// Brings what is known of these classes into the cache. In a loop this short, the misses overlap.
    pub(super) fn warm(&self, classes: impl Iterator<Item = ClassNumber>) {
        let first_byte = |ClassNumber { shard, place }| {
            let page = self.addresses[usize::from(shard)].get(place as usize / Self::ADDRESSES)?;
            let start = (page[place as usize % Self::ADDRESSES] as usize).checked_sub(1)?;
            Some(self.values[start / Self::PAGE][start % Self::PAGE])
        };
        std::hint::black_box(classes.filter_map(first_byte).fold(0, |bits, byte| bits | byte));
    }

    /// The first value of this class, or `None` if `value`, of at most 255 bytes, is the first.
    pub(super) fn get_or_set(&mut self, class: ClassNumber, value: &[u8]) -> Option<&[u8]> {
        let (pages, place) = (&mut self.addresses[usize::from(class.shard)], class.place as usize);
        while pages.len() <= place / Self::ADDRESSES {
            pages.push(Box::new([0; Self::ADDRESSES]));
        }
        let address = &mut pages[place / Self::ADDRESSES][place % Self::ADDRESSES];
        if let Some(start) = (*address as usize).checked_sub(1) {
            let (length, rest) = self.values[start / Self::PAGE][start % Self::PAGE..].split_first()?;
            return Some(&rest[..usize::from(*length)]);
        }
        if self.values.last().is_none_or(|page| page.len() + 1 + value.len() > Self::PAGE) {
            self.values.push(Vec::with_capacity(Self::PAGE));
        }
        let number = self.values.len() - 1;
        let page = &mut self.values[number];
        *address = (1 + number * Self::PAGE + page.len()) as u64;
        page.push(value.len() as u8);
        page.extend_from_slice(value);
        None
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::thread;

    use super::*;

    #[test]
    fn threads_agree_on_every_key_even_as_memory_runs_out() {
        let index = KeyIndex::new(3 * SHARD_BYTES);
        let number = |key: u32| index.number(&key.to_le_bytes(), 20).map(|class| (class.shard, class.place));
        let (up, mut down): (Vec<_>, Vec<_>) = thread::scope(|scope| {
            let down = scope.spawn(|| (0..30_000).rev().map(number).collect());
            ((0..30_000).map(number).collect(), down.join().unwrap())
        });
        down.reverse();
        let numbered: Vec<_> = up.iter().flatten().collect();
        assert!(up == down && (5000..30_000).contains(&numbered.len()));
        assert_eq!(numbered.iter().collect::<HashSet<_>>().len(), numbered.len());
    }
}
