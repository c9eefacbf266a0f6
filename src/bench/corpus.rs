//! The puzzles that solvers are timed on, and what their answers are judged against.

use std::borrow::Cow;

use ninefold_core::any_rules::{AnyPuzzle, AnySolver, BatchSlot, PuzzleBatch};
use ninefold_core::engine::SolverOptions;
use ninefold_core::geometry::Geometry;

/// How many puzzles are read, or solved, at a time.
pub(super) const CHUNK: usize = 4096;

/// What is known of one puzzle.
#[derive(Clone, Debug)]
pub(super) struct KnownPuzzle {
    slot: BatchSlot,
    /// Its line in its file.
    pub(super) line: u64,
    /// A solution that has passed the rules, if it has one.
    pub(super) solution: Option<Box<[u8]>>,
    /// How many solutions it has, up to the corpus's limit.
    pub(super) count: u64,
}

/// Puzzles of one size that are all written alike, so that a solver can read them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Corpus {
    pub(super) name: String,
    puzzles: PuzzleBatch,
    /// Whether a solver gets each puzzle's regions after it and a comma.
    has_own_regions: bool,
    pub(super) known: Vec<KnownPuzzle>,
    /// Where the counting of solutions stopped.
    pub(super) limit: u64,
}

impl Corpus {
    pub(super) fn new(name: String, has_own_regions: bool) -> Self {
        Self { name, has_own_regions, ..Self::default() }
    }

    /// Adds a puzzle, whose solutions are not known until [`Self::solve`].
    pub(super) fn push(&mut self, puzzle: AnyPuzzle, line: u64) {
        self.known.push(KnownPuzzle { slot: self.puzzles.push(puzzle), line, solution: None, count: 0 });
    }

    /// Finds each puzzle's first solution, and counts them up to `limit`.
    pub(super) fn solve(&mut self, limit: u64) {
        let mut solver = AnySolver::new(SolverOptions { limit, ..SolverOptions::default() });
        for (batch, chunk) in self.batches(CHUNK).iter().zip(self.known.chunks_mut(CHUNK)) {
            solver.solve_batch(batch);
            for (answer, known) in solver.answers().zip(chunk) {
                let is_right = |grid: &&[u8]| self.puzzles.get(known.slot).check_solution(grid).is_ok();
                known.solution = answer.solution().filter(is_right).map(Box::from);
                known.count = answer.solutions();
            }
        }
        self.limit = limit;
    }

    pub(super) fn len(&self) -> usize {
        self.known.len()
    }

    pub(super) fn puzzle(&self, index: usize) -> AnyPuzzle<'_> {
        self.puzzles.get(self.known[index].slot)
    }

    /// The rules of the first puzzle.
    pub(crate) fn geometry(&self) -> &Geometry {
        self.puzzle(0).geometry()
    }

    /// The puzzles, `size` at a time. They are all of one kind, so a solver answers each batch in order.
    pub(super) fn batches(&self, size: usize) -> Vec<PuzzleBatch> {
        let mut batches = vec![PuzzleBatch::default(); self.len().div_ceil(size)];
        for index in 0..self.len() {
            batches[index / size].push(self.puzzle(index));
        }
        batches
    }

    /// A puzzle as a solver gets it.
    pub(super) fn text(&self, index: usize) -> String {
        let puzzle = self.puzzle(index);
        if self.has_own_regions {
            format!("{puzzle},{}", puzzle.geometry().regions_text())
        } else {
            puzzle.to_string()
        }
    }

    /// A checksum of the puzzles in their order, by which two runs can tell that they had the same.
    pub(super) fn checksum(&self) -> String {
        let mut sum = flate2::Crc::new();
        (0..self.len()).for_each(|index| sum.update(self.text(index).as_bytes()));
        format!("crc32:{:08x}", sum.sum())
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
        let mut part = Self { limit: self.limit, ..Self::new(self.name.clone(), self.has_own_regions) };
        for place in self.spaced(count) {
            part.known.push(KnownPuzzle {
                slot: part.puzzles.push(self.puzzle(place)),
                ..self.known[place].clone()
            });
        }
        Cow::Owned(part)
    }

    /// Whether `answer`, a grid of the puzzles' size, solves the puzzle at `index`.
    pub(super) fn accepts(&self, index: usize, answer: &[u8]) -> bool {
        self.known[index].solution.as_deref() == Some(answer)
            || self.puzzle(index).check_solution(answer).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ninefold_core::grid::Grid;

    #[test]
    fn a_spread_reaches_the_end_of_the_corpus() {
        let mut corpus = Corpus::default();
        (1..=9).for_each(|line| corpus.push((&Grid::EMPTY).into(), line));
        let lines = |count| corpus.spread(count).known.iter().map(|known| known.line).collect::<Vec<_>>();
        assert_eq!(lines(3), [1, 4, 7]);
        assert_eq!(lines(20).len(), 9);
    }
}
