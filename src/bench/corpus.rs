//! The puzzles that solvers are timed on.

use std::borrow::Cow;

use crate::canon::Transform;
use crate::engine::Solver;
use crate::grid::Grid;
use crate::random::Random;
use crate::read::{InputError, Reader};
use crate::read::{Puzzle, Records};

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
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub(crate) puzzles: Vec<Grid>,
    /// What the reader has to say, such as which column it took.
    pub(crate) notes: Vec<String>,
    pub(crate) malformed: u64,
    /// Its file, line and cause.
    pub(crate) first_malformed: Option<String>,
    /// These are left out, because they do not fit the line that external solvers read.
    pub(crate) pencil_marks: u64,
}

impl Selection {
    pub(crate) fn load(self, mut reader: Reader) -> Result<Loaded, InputError> {
        let mut sample = Reservoir::new(self.sample.unwrap_or(usize::MAX), self.shuffle.unwrap_or(0));
        let (mut records, mut loaded) = (Records::default(), Loaded::default());
        while let Some(chunk) = reader.next_chunk(CHUNK)? {
            chunk.parse(&mut records)?;
            records.grids().iter().for_each(|grid| sample.offer(grid));
            loaded.pencil_marks += records.marks().len() as u64;
            for record in records.iter() {
                if let Puzzle::Malformed(fault) = record.puzzle() {
                    loaded.malformed += 1;
                    loaded.first_malformed.get_or_insert_with(|| {
                        format!("{}:{}: malformed: {fault}", records.part().name(), record.line())
                    });
                }
            }
        }
        loaded.notes = reader.finish()?;
        loaded.puzzles = self.disguise(sample.kept);
        Ok(loaded)
    }

    fn disguise(self, puzzles: Vec<Grid>) -> Vec<Grid> {
        let Some(seed) = self.shuffle else { return puzzles };
        let rounds = puzzles.iter().cycle().take(puzzles.len().max(self.fill.unwrap_or(0)));
        rounds.zip(0..).map(|(puzzle, index)| Transform::seeded(seed, index).apply(puzzle)).collect()
    }
}

/// A uniform sample of a stream whose length is not known.
struct Reservoir {
    kept: Vec<Grid>,
    room: usize,
    seen: usize,
    random: Random,
}

impl Reservoir {
    fn new(room: usize, seed: u64) -> Self {
        // Isomorphs take the seed's streams from 0 up.
        Self { kept: Vec::new(), room, seen: 0, random: Random::new(seed, u64::MAX) }
    }

    fn offer(&mut self, puzzle: &Grid) {
        self.seen += 1;
        if self.kept.len() < self.room {
            self.kept.push(*puzzle);
        } else if let Some(slot) = self.kept.get_mut(self.random.below(self.seen.min(u32::MAX as usize))) {
            *slot = *puzzle;
        }
    }
}

/// Puzzles, each with a solution that has passed the rules if it has one.
#[derive(Clone, Debug)]
pub(crate) struct Corpus {
    pub(super) name: String,
    pub(super) puzzles: Vec<Grid>,
    pub(super) solutions: Vec<Option<Grid>>,
}

impl Corpus {
    pub(crate) fn new(name: String, puzzles: Vec<Grid>) -> Self {
        let (mut solver, mut outcomes) = (Solver::new().with_limit(1), Vec::new());
        let mut solutions = Vec::with_capacity(puzzles.len());
        for chunk in puzzles.chunks(CHUNK) {
            solver.solve_batch(chunk, &mut outcomes);
            let found = outcomes.iter().map(|outcome| outcome.solution().copied());
            solutions.extend(found.zip(chunk).map(|(grid, puzzle)| grid.filter(|grid| grid.solves(puzzle))));
        }
        Self { name, puzzles, solutions }
    }

    pub(super) fn len(&self) -> usize {
        self.puzzles.len()
    }

    /// How many of the puzzles have a solution, and so need an answer.
    pub(super) fn solvable(&self) -> usize {
        self.solutions.iter().flatten().count()
    }

    /// `count` puzzles, evenly spaced, so that a file sorted by difficulty is still fairly sampled.
    pub(super) fn spread(&self, count: usize) -> Cow<'_, Self> {
        if count >= self.len() {
            return Cow::Borrowed(self);
        }
        let places = (0..count as u64).map(|step| (step * self.len() as u64 / count as u64) as usize);
        let (puzzles, solutions) = places.map(|place| (self.puzzles[place], self.solutions[place])).unzip();
        Cow::Owned(Self { name: self.name.clone(), puzzles, solutions })
    }

    /// Whether `answer` solves the puzzle at `index`.
    pub(super) fn accepts(&self, index: usize, answer: &Grid) -> bool {
        self.solutions[index].as_ref() == Some(answer) || answer.solves(&self.puzzles[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Distinct grids, in increasing order.
    fn numbered(count: usize) -> Vec<Grid> {
        (0..count).map(|number| format!("{number:081}").parse().unwrap()).collect()
    }

    #[test]
    fn a_sample_draws_from_the_whole_stream() {
        let (puzzles, mut sample) = (numbered(10_000), Reservoir::new(1000, 7));
        puzzles.iter().for_each(|puzzle| sample.offer(puzzle));
        let late = sample.kept.iter().filter(|&puzzle| puzzle >= &puzzles[5000]).count();
        assert_eq!(sample.kept.len(), 1000);
        assert!((440..560).contains(&late), "{late}");
    }

    #[test]
    fn a_spread_reaches_the_end_of_the_corpus() {
        let puzzles = numbered(9);
        let corpus = Corpus::new(String::new(), puzzles.clone());
        assert_eq!(corpus.spread(3).puzzles, [puzzles[0], puzzles[3], puzzles[6]]);
        assert_eq!(corpus.spread(20).puzzles, puzzles);
    }
}
