//! Sorting any number of small entries in bounded memory.
//!
//! Entries gather in memory. Each time it is full they are sorted and go to a temporary file as a *run*, and
//! the runs are merged as they are read back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use super::classes::SpillError;

/// How many runs are merged at once.
const FAN_IN: usize = 32;

/// Takes entries of `WORDS` numbers, which order as arrays do.
pub(super) struct Sorter<const WORDS: usize> {
    entries: Vec<[u64; WORDS]>,
    /// How many entries may be in memory.
    capacity: usize,
    runs: Option<Runs>,
}

/// Sorted runs, end to end in a file that has no name.
struct Runs {
    file: File,
    /// The offset at which each ends.
    ends: Vec<u64>,
}

impl Runs {
    fn new() -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, ends: Vec::new() })
    }

    fn end_run(&mut self) -> io::Result<()> {
        self.ends.push(self.file.stream_position()?);
        Ok(())
    }

    fn spans(&self) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| start..end).collect()
    }
}

impl<const WORDS: usize> Sorter<WORDS> {
    /// A sorter that allocates about `memory` bytes at most.
    pub(super) fn new(memory: usize) -> Self {
        // A vector that doubles holds its old half while it moves.
        let capacity = (memory / 3 * 2 / size_of::<[u64; WORDS]>()).max(2 * FAN_IN);
        Self { entries: Vec::new(), capacity, runs: None }
    }

    #[inline]
    pub(super) fn push(&mut self, entry: [u64; WORDS]) -> Result<(), SpillError> {
        if self.entries.len() == self.entries.capacity() {
            self.make_room()?;
        }
        self.entries.push(entry);
        Ok(())
    }

    fn make_room(&mut self) -> io::Result<()> {
        let length = self.entries.len();
        let more = length.max(1024).min(self.capacity.saturating_sub(length));
        if more == 0 || self.entries.try_reserve_exact(more).is_err() { self.write_run() } else { Ok(()) }
    }

    fn write_run(&mut self) -> io::Result<()> {
        let runs = match &mut self.runs {
            Some(runs) => runs,
            none => none.insert(Runs::new()?),
        };
        self.entries.sort_unstable();
        runs.file.write_all(bytemuck::cast_slice(self.entries.as_flattened()))?;
        self.entries.clear();
        runs.end_run()
    }

    pub(super) fn finish(mut self) -> Result<Sorted<WORDS>, SpillError> {
        let buffer = (self.capacity / (2 * FAN_IN)).min(1 << 12);
        if self.runs.is_some() {
            self.write_run()?;
            self.entries = Vec::new();
        }
        self.entries.sort_unstable();
        while let Some(runs) = self.runs.take_if(|runs| runs.ends.len() > FAN_IN) {
            self.runs = Some(fewer_runs::<WORDS>(&runs, buffer)?);
        }
        Ok(Sorted { entries: self.entries, runs: self.runs, buffer })
    }
}

fn fewer_runs<const WORDS: usize>(runs: &Runs, buffer: usize) -> io::Result<Runs> {
    let mut fewer = Runs::new()?;
    for spans in runs.spans().chunks(FAN_IN) {
        let (mut merge, mut out) =
            (Merge::<WORDS>::new(&runs.file, spans, buffer)?, io::BufWriter::new(&fewer.file));
        while let Some(entry) = merge.next()? {
            out.write_all(bytemuck::cast_slice(&entry))?;
        }
        out.into_inner()?;
        fewer.end_run()?;
    }
    Ok(fewer)
}

/// Entries in order, in memory or in a few runs. Two readers at a time stay within the memory.
pub(super) struct Sorted<const WORDS: usize> {
    entries: Vec<[u64; WORDS]>,
    runs: Option<Runs>,
    /// How many entries are read from a run at a time.
    buffer: usize,
}

impl<const WORDS: usize> Sorted<WORDS> {
    pub(super) fn read(&self) -> Result<SortedReader<'_, WORDS>, SpillError> {
        let merge = self.runs.as_ref().map(|runs| Merge::new(&runs.file, &runs.spans(), self.buffer));
        Ok(SortedReader { entries: &self.entries, merge: merge.transpose()? })
    }
}

pub(super) struct SortedReader<'a, const WORDS: usize> {
    entries: &'a [[u64; WORDS]],
    merge: Option<Merge<'a, WORDS>>,
}

impl<const WORDS: usize> SortedReader<'_, WORDS> {
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<[u64; WORDS]>, SpillError> {
        match &mut self.merge {
            Some(merge) => Ok(merge.next()?),
            None => Ok(self.entries.split_off_first().copied()),
        }
    }

    /// Takes the next entry and all that follow it and are `alike`. Returns the first, and how many they are.
    pub(super) fn next_group(
        &mut self,
        alike: impl Fn(&[u64; WORDS], &[u64; WORDS]) -> bool,
    ) -> Result<Option<([u64; WORDS], u64)>, SpillError> {
        let Some(first) = self.next()? else { return Ok(None) };
        let mut count = 1;
        while self.peek().is_some_and(|entry| alike(&first, entry)) {
            self.next()?;
            count += 1;
        }
        Ok(Some((first, count)))
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<&[u64; WORDS]> {
        match &self.merge {
            Some(merge) => merge.heads.peek().map(|Reverse((entry, _))| entry),
            None => self.entries.first(),
        }
    }
}

struct Merge<'a, const WORDS: usize> {
    file: &'a File,
    buffer: usize,
    /// For each run, the bytes that are still on disk, and the entries read from it, the next one last.
    runs: Vec<(Range<u64>, Vec<[u64; WORDS]>)>,
    /// The least entry of each run that has one.
    heads: BinaryHeap<Reverse<([u64; WORDS], usize)>>,
}

impl<'a, const WORDS: usize> Merge<'a, WORDS> {
    fn new(file: &'a File, spans: &[Range<u64>], buffer: usize) -> io::Result<Self> {
        let runs = spans.iter().map(|span| (span.clone(), Vec::new())).collect();
        let mut merge = Self { file, buffer, runs, heads: BinaryHeap::new() };
        (0..spans.len()).try_for_each(|run| merge.advance(run))?;
        Ok(merge)
    }

    fn next(&mut self) -> io::Result<Option<[u64; WORDS]>> {
        let Some(Reverse((entry, run))) = self.heads.pop() else { return Ok(None) };
        self.advance(run)?;
        Ok(Some(entry))
    }

    fn advance(&mut self, run: usize) -> io::Result<()> {
        let (span, entries) = &mut self.runs[run];
        if entries.is_empty() && !span.is_empty() {
            let left = (span.end - span.start) / size_of::<[u64; WORDS]>() as u64;
            entries.resize(left.min(self.buffer as u64) as usize, [0; WORDS]);
            self.file.seek(SeekFrom::Start(span.start))?;
            self.file.read_exact(bytemuck::cast_slice_mut(entries.as_flattened_mut()))?;
            span.start += size_of_val(entries.as_slice()) as u64;
            entries.reverse();
        }
        self.heads.extend(entries.pop().map(|entry| Reverse((entry, run))));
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
