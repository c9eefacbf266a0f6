//! Sorting any number of small entries in bounded memory.
//!
//! Entries gather in memory. Each time it is full they are sorted and go to a [`Queue`] as a *run*, and the
//! runs are merged as they are read back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::queue::{FullQueue, Queue, QueueReader, SpillError};

/// How many runs are merged at once.
const FAN_IN: usize = 32;

/// What can be sorted: an array of numbers, or a string of bytes.
pub(crate) trait Entry: Ord + Clone {
    fn as_bytes(&self) -> &[u8];

    fn from_bytes(bytes: &[u8]) -> Self;

    /// About how much memory it takes beyond its place in a vector.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl<const WORDS: usize> Entry for [u64; WORDS] {
    fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        bytemuck::pod_read_unaligned(bytes)
    }
}

impl Entry for Box<[u8]> {
    fn as_bytes(&self) -> &[u8] {
        self
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        bytes.into()
    }

    /// With what the allocator adds, and the vector's spare room.
    fn heap_bytes(&self) -> usize {
        self.len() + 32
    }
}

pub(crate) struct Sorter<E> {
    entries: Vec<E>,
    /// How many bytes the entries may take, and how many they do.
    room: usize,
    used: usize,
    /// How many bytes of a run are read or written at a time.
    buffer: usize,
    queue: Queue,
    /// Where each run lies in the queue.
    runs: Vec<Range<u64>>,
}

impl<E: Entry> Sorter<E> {
    /// A sorter that allocates about `memory` bytes at most.
    pub(crate) fn new(memory: usize) -> Self {
        // A vector that doubles holds its old half while it moves.
        let room = (memory / 3 * 2).max(2 * FAN_IN * size_of::<E>());
        let buffer = (room / (2 * FAN_IN)).min(1 << 16);
        Self { entries: Vec::new(), room, used: 0, buffer, queue: Queue::new(buffer), runs: Vec::new() }
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: E) -> Result<(), SpillError> {
        let size = size_of::<E>() + entry.heap_bytes();
        if self.used + size > self.room || self.entries.len() == self.entries.capacity() && !self.grow() {
            self.write_run()?;
        }
        self.used += size;
        self.entries.push(entry);
        Ok(())
    }

    /// Doubles the vector, as far as there is room. Tells whether the system had the memory.
    fn grow(&mut self) -> bool {
        let more = self.entries.len().max(1024).min((self.room - self.used) / size_of::<E>());
        self.entries.try_reserve_exact(more).is_ok()
    }

    fn write_run(&mut self) -> Result<(), SpillError> {
        let start = self.queue.end();
        self.entries.sort_unstable();
        for entry in self.entries.drain(..) {
            self.queue.push(&[entry.as_bytes()])?;
        }
        self.runs.push(start..self.queue.end());
        self.used = 0;
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Sorted<E>, SpillError> {
        if !self.runs.is_empty() {
            self.write_run()?;
            self.entries = Vec::new();
        }
        let Self { mut entries, buffer, queue, runs, .. } = self;
        entries.sort_unstable();
        let mut sorted = Sorted { entries, buffer, queue: queue.finish()?, runs };
        while sorted.runs.len() > FAN_IN {
            sorted.merge_some_runs()?;
        }
        Ok(sorted)
    }
}

/// Entries in order: all in memory, or all in a few runs. Two readers at a time stay within the memory.
pub(crate) struct Sorted<E> {
    entries: Vec<E>,
    buffer: usize,
    queue: FullQueue,
    runs: Vec<Range<u64>>,
}

impl<E: Entry> Sorted<E> {
    pub(crate) fn read(&self) -> Result<SortedReader<'_, E>, SpillError> {
        self.read_runs(&self.runs)
    }

    fn read_runs(&self, runs: &[Range<u64>]) -> Result<SortedReader<'_, E>, SpillError> {
        let runs = runs.iter().map(|run| self.queue.read_span(run.clone(), self.buffer)).collect();
        let mut reader = SortedReader { entries: &self.entries, runs, heads: BinaryHeap::new() };
        for run in 0..reader.runs.len() {
            reader.advance(run)?;
        }
        Ok(reader)
    }

    /// Makes one run of every [`FAN_IN`].
    fn merge_some_runs(&mut self) -> Result<(), SpillError> {
        let (mut queue, mut runs) = (Queue::new(self.buffer), Vec::new());
        for some in self.runs.chunks(FAN_IN) {
            let (start, mut reader) = (queue.end(), self.read_runs(some)?);
            while let Some(entry) = reader.next()? {
                queue.push(&[entry.as_bytes()])?;
            }
            runs.push(start..queue.end());
        }
        (self.queue, self.runs) = (queue.finish()?, runs);
        Ok(())
    }
}

pub(crate) struct SortedReader<'a, E> {
    entries: &'a [E],
    runs: Vec<QueueReader<'a>>,
    /// The least entry of each run that has one left, with the run's index.
    heads: BinaryHeap<Reverse<(E, usize)>>,
}

impl<E: Entry> SortedReader<'_, E> {
    #[inline]
    pub(crate) fn peek(&self) -> Option<&E> {
        match self.heads.peek() {
            Some(Reverse((entry, _))) => Some(entry),
            None => self.entries.first(),
        }
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<E>, SpillError> {
        let Some(Reverse((entry, run))) = self.heads.pop() else {
            return Ok(self.entries.split_off_first().cloned());
        };
        self.advance(run)?;
        Ok(Some(entry))
    }

    /// Takes the next entry and all that follow it and are `alike`. Returns the first, and how many they are.
    pub(crate) fn next_group(
        &mut self,
        alike: impl Fn(&E, &E) -> bool,
    ) -> Result<Option<(E, u64)>, SpillError> {
        let Some(first) = self.next()? else { return Ok(None) };
        let mut count = 1;
        while self.peek().is_some_and(|entry| alike(&first, entry)) {
            self.next()?;
            count += 1;
        }
        Ok(Some((first, count)))
    }

    fn advance(&mut self, run: usize) -> Result<(), SpillError> {
        if let Some(bytes) = self.runs[run].next()? {
            self.heads.push(Reverse((E::from_bytes(bytes), run)));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ninefold_core::random::Random;

    #[test]
    fn the_order_is_the_same_in_any_memory() {
        let mut random = Random::new(1, 0);
        // No run, exactly one, a few, and more than can be merged at once.
        for (count, memory) in [(0, 0), (5000, 1 << 20), (64, 0), (65, 0), (5000, 10_000), (5000, 0)] {
            let mut entries: Vec<_> = (0..count).map(|_| [0; 2].map(|_| random.below(100) as u64)).collect();
            let mut sorter = Sorter::new(memory);
            entries.iter().for_each(|&entry| sorter.push(entry).unwrap());
            entries.sort();
            let sorted = sorter.finish().unwrap();
            let (mut one, mut other) = (sorted.read().unwrap(), sorted.read().unwrap());
            for group in entries.chunk_by(|a, b| a[0] == b[0]) {
                assert_eq!(
                    one.next_group(|a, b| a[0] == b[0]).unwrap(),
                    Some((group[0], group.len() as u64))
                );
                assert!(group.iter().all(|&entry| other.next().unwrap() == Some(entry)));
            }
            assert_eq!((one.next().unwrap(), other.next().unwrap()), (None, None));
        }
    }
}
