//! Reading an input, and taking from it the puzzles to time.

use super::corpus::{CHUNK, Corpus};
use anyhow::bail;
use ninefold_core::any_rules::{AnyPuzzle, AnyShuffler, PuzzleBatch};
use ninefold_core::random::Random;
use ninefold_corpus::read::{ReadOptions, Reader, Records, Source};
use ninefold_corpus::run::{Result, usage};

/// Which puzzles to take from each input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection {
    /// Keep at most this many, drawn at random.
    pub(crate) sample: Option<usize>,
    /// Replace each by a random isomorph, from this seed.
    pub(crate) shuffle: Option<u64>,
    /// When shuffling, go round the puzzles again until there are this many.
    pub(crate) fill: Option<usize>,
}

/// What reading one input gave.
pub(crate) struct LoadedCorpus {
    /// It has at least one puzzle.
    pub(crate) corpus: Corpus,
    /// What the reader has to say, such as which column it took, and then the first malformed record.
    pub(crate) notes: Vec<String>,
    pub(crate) malformed: u64,
}

impl Selection {
    pub(crate) fn load(self, source: &Source, options: &ReadOptions) -> Result<LoadedCorpus> {
        let mut reader = Reader::open(std::slice::from_ref(source), options)?;
        let mut sample = Reservoir::new(self.sample.unwrap_or(usize::MAX), self.shuffle.unwrap_or(0));
        // Every puzzle that was ever in the sample, and the slots and lines of those that still are.
        let (mut seen, mut kept) = (PuzzleBatch::default(), Vec::new());
        let (mut records, mut malformed, mut first_malformed) = (Records::default(), 0, None);
        let (mut first_rules, mut has_own_regions) = (None, false);
        while let Some(chunk) = reader.next_chunk(CHUNK)? {
            chunk.parse(&mut records)?;
            let part = records.part();
            for record in records.iter() {
                match record.puzzle() {
                    Ok(puzzle) => {
                        let first = first_rules.get_or_insert_with(|| puzzle.geometry().clone());
                        if first.size() != puzzle.geometry().size() {
                            return Err(usage(format!(
                                "{}: one corpus cannot have puzzles of two sizes",
                                part.name()
                            )));
                        }
                        has_own_regions |=
                            part.roles().has_own_rules() && puzzle.geometry().boxes().is_none();
                        sample.offer(&mut kept, || (seen.push(puzzle), record.line()));
                    }
                    Err(fault) => {
                        malformed += 1;
                        first_malformed.get_or_insert_with(|| {
                            format!("{}:{}: malformed: {fault}", part.name(), record.line())
                        });
                    }
                }
            }
        }
        let mut notes = reader.finish()?;
        if kept.is_empty() {
            let cause = first_malformed.map(|cause| format!("; {cause}")).unwrap_or_default();
            bail!("{}: no puzzles to time{cause}", source.name());
        }
        let is_mixed = !seen.grids().is_empty() && !seen.marks().is_empty();
        if is_mixed {
            notes.push("some puzzles are pencil marks, so the solvers get them all as pencil marks".into());
        }
        notes.extend(first_malformed);

        let (mut corpus, mut shuffler) =
            (Corpus::new(source.name(), has_own_regions), AnyShuffler::default());
        let count = kept.len().max(self.fill.unwrap_or(0));
        for (&(slot, line), index) in kept.iter().cycle().take(count).zip(0..) {
            let marks;
            let mut puzzle = seen.get(slot);
            if is_mixed && let Some(spread) = puzzle.to_marks() {
                marks = spread;
                puzzle = AnyPuzzle::Marks(&marks);
            }
            if let Some(seed) = self.shuffle {
                puzzle = shuffler.shuffle(puzzle, None, &mut Random::new(seed, index)).0;
            }
            corpus.push(puzzle, line);
        }
        Ok(LoadedCorpus { corpus, notes, malformed })
    }
}

/// Draws a uniform sample of a stream whose length is not known.
struct Reservoir {
    room: usize,
    seen: usize,
    random: Random,
}

impl Reservoir {
    fn new(room: usize, seed: u64) -> Self {
        // Isomorphs take the seed's streams from 0 up.
        Self { room, seen: 0, random: Random::new(seed, u64::MAX) }
    }

    /// Gives the stream's next item its chance to enter `sample`.
    fn offer<T>(&mut self, sample: &mut Vec<T>, item: impl FnOnce() -> T) {
        self.seen += 1;
        if self.seen <= self.room {
            sample.push(item());
        } else if let Some(replaced) = sample.get_mut(self.random.below(self.seen.min(u32::MAX as usize))) {
            *replaced = item();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_draws_from_the_whole_stream() {
        let (mut kept, mut sample) = (Vec::new(), Reservoir::new(1000, 7));
        for item in 0..10_000 {
            sample.offer(&mut kept, || item);
        }
        let late = kept.iter().filter(|&&item| item >= 5000).count();
        assert!(kept.len() == 1000 && (440..560).contains(&late), "{late}");
    }
}
