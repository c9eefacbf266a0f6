//! A hash table of short byte strings that never outgrows its memory.

use std::hash::{BuildHasher, Hasher, RandomState};

/// The bits of a slot that hold an entry's address; the others hold part of its hash. A free slot is 0.
///
/// ```text
/// slot:    [ 1 ][ hash: 23 bits ][ address: 40 bits ]
/// entry:   [ key length: 1 byte ][ value length: 1 byte ][ key ][ value ]
/// ```
const ADDRESS: u64 = (1 << 40) - 1;

/// The size of the pages that hold entries. Pages never move, so growing copies no entry.
const PAGE: usize = 4096;

const FIRST_SLOTS: usize = 256;

/// What [`KeyTable::find_or_insert`] did.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Lookup<'a> {
    /// The key was there, with this value.
    Found(&'a [u8]),
    Inserted,
    /// The key was not there, and the table is full. It will never take another.
    Full,
}

/// Maps keys to values, each of at most 255 bytes.
pub(super) struct KeyTable<S = RandomState> {
    hasher: S,
    slots: Vec<u64>,
    pages: Vec<Vec<u8>>,
    entries: usize,
    /// How many more bytes may be allocated. Outgrown slots are not given back, as the allocator may keep them.
    room: usize,
    full: bool,
}

impl<S: BuildHasher> KeyTable<S> {
    /// An empty table. However little `memory` is, there is room for one page.
    pub(super) fn new(memory: usize, hasher: S) -> Self {
        Self {
            hasher,
            slots: vec![0; FIRST_SLOTS],
            pages: vec![Vec::with_capacity(PAGE)],
            entries: 0,
            room: (memory as u64).min(ADDRESS).saturating_sub((PAGE + 8 * FIRST_SLOTS) as u64) as usize,
            full: false,
        }
    }

    /// The hash of `key` in any table that has this hasher.
    pub(super) fn hash(hasher: &S, key: &[u8]) -> u64 {
        let mut hasher = hasher.build_hasher();
        hasher.write(key);
        hasher.finish()
    }

    pub(super) fn hash_of(&self, key: &[u8]) -> u64 {
        Self::hash(&self.hasher, key)
    }

    pub(super) fn len(&self) -> usize {
        self.entries
    }

    /// Counts memory that is kept elsewhere against the table's.
    pub(super) fn charge(&mut self, bytes: usize) {
        self.full |= bytes > self.room;
        self.room = self.room.saturating_sub(bytes);
    }

    /// Looks for `key`, whose [`Self::hash`] is `hash`, and adds it if it is new and fits.
    pub(super) fn find_or_insert(&mut self, hash: u64, key: &[u8], value: &[u8]) -> Lookup<'_> {
        let mut index = hash as usize & (self.slots.len() - 1);
        while self.slots[index] != 0 {
            let slot = self.slots[index];
            if slot & !ADDRESS == tag(hash) && self.entry(slot).0 == key {
                return Lookup::Found(self.entry(slot).1);
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
        self.full = self.full || self.insert(hash, key, value).is_none();
        if self.full { Lookup::Full } else { Lookup::Inserted }
    }

    fn entry(&self, slot: u64) -> (&[u8], &[u8]) {
        let address = (slot & ADDRESS) as usize;
        split_entry(&self.pages[address / PAGE][address % PAGE..])
    }

    /// `None` if memory has run out.
    fn insert(&mut self, hash: u64, key: &[u8], value: &[u8]) -> Option<()> {
        if self.entries >= self.slots.len() / 4 * 3 {
            self.grow_slots()?;
        }
        let lengths = [key, value].map(|bytes| u8::try_from(bytes.len()).expect("keys and values are short"));
        if self.pages.last()?.len() + lengths.len() + key.len() + value.len() > PAGE {
            // The list of pages doubles as it grows, so it can take four places for each.
            let page = self.allocate(PAGE, 4 * size_of::<Vec<u8>>())?;
            self.pages.push(page);
        }
        let start = (self.pages.len() - 1) * PAGE;
        let page = self.pages.last_mut()?;
        place(&mut self.slots, hash, start + page.len());
        [&lengths, key, value].iter().for_each(|bytes| page.extend_from_slice(bytes));
        self.entries += 1;
        Some(())
    }

    fn grow_slots(&mut self) -> Option<()> {
        let count = 2 * self.slots.len();
        self.slots = self.allocate(count, 0)?;
        self.slots.resize(count, 0);
        for (number, page) in self.pages.iter().enumerate() {
            let mut at = 0;
            while at < page.len() {
                let (key, value) = split_entry(&page[at..]);
                let hash = self.hash_of(key);
                place(&mut self.slots, hash, number * PAGE + at);
                at += 2 + key.len() + value.len();
            }
        }
        Some(())
    }

    /// Room for `count` items, if the budget and the system both allow it.
    fn allocate<T>(&mut self, count: usize, overhead: usize) -> Option<Vec<T>> {
        self.room = self.room.checked_sub(count * size_of::<T>() + overhead)?;
        let mut items = Vec::new();
        items.try_reserve_exact(count).ok()?;
        Some(items)
    }
}

fn tag(hash: u64) -> u64 {
    hash & !ADDRESS | 1 << 63
}

/// The key and value of the entry that starts `bytes`.
fn split_entry(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (key, rest) = bytes[2..].split_at(usize::from(bytes[0]));
    (key, &rest[..usize::from(bytes[1])])
}

/// Records an entry's address in the first free slot from its hash.
fn place(slots: &mut [u64], hash: u64, address: usize) {
    let mut index = hash as usize & (slots.len() - 1);
    while slots[index] != 0 {
        index = (index + 1) & (slots.len() - 1);
    }
    slots[index] = tag(hash) | address as u64;
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasherDefault;

    use super::*;

    #[derive(Default)]
    struct Colliding;

    impl Hasher for Colliding {
        fn write(&mut self, _: &[u8]) {}
        fn finish(&self) -> u64 {
            0
        }
    }

    #[test]
    fn keys_with_one_hash_stay_apart() {
        let mut table = KeyTable::new(1 << 20, BuildHasherDefault::<Colliding>::default());
        for number in 0..1000_u32 {
            assert_eq!(
                table.find_or_insert(0, &number.to_le_bytes(), &number.to_be_bytes()),
                Lookup::Inserted
            );
        }
        for number in 0..1000_u32 {
            assert_eq!(
                table.find_or_insert(0, &number.to_le_bytes(), &[]),
                Lookup::Found(&number.to_be_bytes())
            );
        }
    }

    #[test]
    fn a_table_fills_most_of_its_memory_and_no_more() {
        for memory in [100_000, 300_000, 1 << 20] {
            let mut table: KeyTable = KeyTable::new(memory, RandomState::new());
            let mut keys = (0_u64..).map(u64::to_le_bytes);
            keys.find(|key| table.find_or_insert(table.hash_of(key), key, &[7; 30]) == Lookup::Full);
            let used = 8 * table.slots.capacity() + table.pages.iter().map(Vec::capacity).sum::<usize>();
            assert!((memory / 2..memory).contains(&used), "{used} of {memory}");
            assert_eq!(table.find_or_insert(table.hash_of(&[1]), &[1], &[]), Lookup::Full);
            assert_eq!(table.find_or_insert(table.hash_of(&[0; 8]), &[0; 8], &[]), Lookup::Found(&[7; 30]));
        }
    }
}
