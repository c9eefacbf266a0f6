//! The puzzles that solvers are timed on.

use std::borrow::Cow;

use super::puzzles::Puzzles;
use super::solvers::Solvers;
use ninefold_core::any_rules::AnyPuzzle;
use ninefold_core::engine::SolverOptions;
use ninefold_core::geometry::Geometry;
use ninefold_core::random::Random;
use ninefold_corpus::read::{PartRules, ReadOptions, Reader, Records};
use ninefold_corpus::run::{Result, rules_of, usage};

/// How many puzzles are read, or solved, at a time.
pub(super) const CHUNK: usize = 4096;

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
#[derive(Debug)]
pub(crate) struct Loaded {
    puzzles: Puzzles,
    /// Each puzzle's line in its file.
    lines: Vec<u64>,
    /// What the reader has to say, such as which column it took.
    pub(crate) notes: Vec<String>,
    pub(crate) malformed: u64,
    /// Its file, line and cause.
    pub(crate) first_malformed: Option<String>,
}

impl Loaded {
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The rules of the first puzzle, if they are not the classic ones.
    pub(crate) fn other_rules(&self) -> Option<&Geometry> {
        self.puzzles.other_rules(0)
    }

    /// A checksum of the puzzles in their order, by which two runs can tell that they had the same.
    pub(super) fn checksum(&self) -> String {
        let mut sum = flate2::Crc::new();
        (0..self.puzzles.len()).for_each(|index| self.puzzles.with_text(index, |text| sum.update(text)));
        format!("crc32:{:08x}", sum.sum())
    }
}

impl Selection {
    pub(crate) fn load(self, mut reader: Reader, options: &ReadOptions) -> Result<Loaded> {
        let mut sample = Reservoir::new(self.sample.unwrap_or(usize::MAX), self.shuffle.unwrap_or(0));
        let (mut puzzles, mut lines, mut records) =
            (Puzzles::Grids(Vec::new()), Vec::new(), Records::default());
        let (mut malformed, mut first_malformed, mut has_grids) = (0, None, false);
        let mut size = None;
        while let Some(chunk) = reader.next_chunk(CHUNK)? {
            chunk.parse(&mut records)?;
            let rules = rules_of(records.part(), options)?;
            records.apply_rules(&rules);
            if puzzles.len() == 0 && !rules.is_classic() {
                let own_regions = matches!(rules, PartRules::OwnRegions { .. });
                puzzles = Puzzles::Others { cells: Vec::new(), geometries: Vec::new(), own_regions };
            }
            if *size.get_or_insert(records.part().size()) != records.part().size() {
                return Err(usage(format!(
                    "{}: one corpus cannot have puzzles of two sizes",
                    records.part().name()
                )));
            }
            has_grids |= !records.batch().grids().is_empty();
            for record in records.iter() {
                let kept = match record.puzzle() {
                    Ok(AnyPuzzle::Marks(marks)) => {
                        sample.next_slot().inspect(|&slot| puzzles.put_marks(slot, marks))
                    }
                    Ok(puzzle @ AnyPuzzle::Cells(geometry, cells)) => {
                        sample.next_slot().inspect(|&slot| match puzzle.to_grid() {
                            Some(grid) => puzzles.put_grid(slot, &grid),
                            None => puzzles.put_other(slot, cells, geometry),
                        })
                    }
                    Err(fault) => {
                        malformed += 1;
                        first_malformed.get_or_insert_with(|| {
                            format!("{}:{}: malformed: {fault}", records.part().name(), record.line())
                        });
                        None
                    }
                };
                if let Some(slot) = kept {
                    lines.resize(puzzles.len(), 0);
                    lines[slot] = record.line();
                }
            }
        }
        let mut notes = reader.finish()?;
        if has_grids && matches!(puzzles, Puzzles::Marks(_)) {
            notes.push("some puzzles are pencil marks, so the solvers get them all as pencil marks".into());
        }
        if let Some(seed) = self.shuffle {
            let rounds = (0..lines.len()).cycle().take(lines.len().max(self.fill.unwrap_or(0)));
            (puzzles, lines) = (puzzles.pick(rounds.clone()), rounds.map(|place| lines[place]).collect());
            puzzles.shuffle(seed);
        }
        Ok(Loaded { puzzles, lines, notes, malformed, first_malformed })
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

    /// Where in the sample the next item goes, if it is kept.
    fn next_slot(&mut self) -> Option<usize> {
        self.seen += 1;
        if self.seen <= self.room {
            return Some(self.seen - 1);
        }
        Some(self.random.below(self.seen.min(u32::MAX as usize))).filter(|&slot| slot < self.room)
    }
}

/// What is known of one puzzle.
#[derive(Clone, Debug)]
pub(super) struct Known {
    /// Its line in its file.
    pub(super) line: u64,
    /// A solution that has passed the rules, if it has one.
    pub(super) solution: Option<Box<[u8]>>,
    /// How many solutions it has, up to the corpus's limit.
    pub(super) count: u64,
}

/// Puzzles, and what their answers are judged against.
#[derive(Clone, Debug)]
pub(super) struct Corpus {
    pub(super) name: String,
    pub(super) puzzles: Puzzles,
    pub(super) known: Vec<Known>,
    /// Where the counting of solutions stopped.
    pub(super) limit: u64,
}

impl Corpus {
    pub(super) fn new(name: String, loaded: Loaded, limit: u64) -> Self {
        Self::of(name, loaded.puzzles, &loaded.lines, limit)
    }

    pub(super) fn of(name: String, puzzles: Puzzles, lines: &[u64], limit: u64) -> Self {
        let mut solvers = Solvers::new(SolverOptions { limit, ..SolverOptions::default() });
        let mut known = Vec::with_capacity(lines.len());
        for first in (0..lines.len()).step_by(CHUNK) {
            puzzles.solve(first..lines.len().min(first + CHUNK), &mut solvers);
            known.extend(solvers.outcomes().zip(first..).map(|(outcome, index)| {
                Known {
                    line: lines[index],
                    solution: outcome
                        .solution()
                        .map(|grid| grid)
                        .filter(|grid| puzzles.flaw(index, grid).is_none())
                        .map(Box::from),
                    count: outcome.solutions(),
                }
            }));
        }
        Self { name, puzzles, known, limit }
    }

    pub(super) fn len(&self) -> usize {
        self.known.len()
    }

    /// The number of rows of its puzzles.
    pub(super) fn size(&self) -> usize {
        self.puzzles.other_rules(0).map_or(9, |geometry| geometry.size())
    }

    /// The places of the puzzles that have a solution, and so need an answer.
    pub(super) fn solvable(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self.known[index].solution.is_some())
    }

    /// `count` evenly spaced places, so that a file sorted by difficulty is still fairly sampled.
    pub(super) fn spaced(&self, count: usize) -> impl Iterator<Item = usize> + Clone {
        (0..count as u64).map(move |step| (step * self.len() as u64 / count as u64) as usize)
    }

    /// The puzzles at [`Self::spaced`] places.
    pub(super) fn spread(&self, count: usize) -> Cow<'_, Self> {
        if count >= self.len() {
            return Cow::Borrowed(self);
        }
        let known = self.spaced(count).map(|place| self.known[place].clone()).collect();
        let puzzles = self.puzzles.pick(self.spaced(count));
        Cow::Owned(Self { name: self.name.clone(), puzzles, known, limit: self.limit })
    }

    /// Whether `answer` solves the puzzle at `index`.
    pub(super) fn accepts(&self, index: usize, answer: &[u8]) -> bool {
        self.known[index].solution.as_deref() == Some(answer) || self.puzzles.flaw(index, answer).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ninefold_core::grid::Grid;

    #[test]
    fn a_sample_draws_from_the_whole_stream() {
        let (mut kept, mut sample) = ([0; 1000], Reservoir::new(1000, 7));
        for item in 0..10_000 {
            sample.next_slot().into_iter().for_each(|slot| kept[slot] = item);
        }
        let late = kept.iter().filter(|&&item| item >= 5000).count();
        assert!((440..560).contains(&late), "{late}");
    }

    #[test]
    fn a_spread_reaches_the_end_of_the_corpus() {
        let corpus =
            Corpus::of(String::new(), Puzzles::Grids(vec![Grid::EMPTY; 9]), &[1, 2, 3, 4, 5, 6, 7, 8, 9], 1);
        let lines = |count| corpus.spread(count).known.iter().map(|known| known.line).collect::<Vec<_>>();
        assert_eq!(lines(3), [1, 4, 7]);
        assert_eq!(lines(20).len(), 9);
    }
}
