//! A guess at how hard a very hard puzzle is, in a thousandth of the time that a rating takes.
//!
//! It counts the wrong candidates that survive trial and error. Stored seeds depend on every constant here.

use std::fmt;

use super::solved::SolvedPuzzle;
use super::trials::{Candidate, Trials};
use crate::engine::Simd;
use crate::grid::{Cell, DigitSet, Marks};
use crate::logic::{Rater, Rating, Scale};

/// A whole share.
const ALL: usize = 10_000;
/// Only a puzzle that trials do not solve measures more.
pub(super) const BEYOND_TRIALS: usize = ALL;
/// Shares are of at least this many candidates, or a puzzle that is nearly solved could seem hard.
const FEWEST_CANDIDATES: usize = 160;
/// Trials end once a smaller share is left.
const HOPELESS: usize = 4000;
/// How many passes of trials count toward the mean.
const PASSES: usize = 4;
/// How many pairs of candidates are tried at a time, and how often at most.
const PAIRS: usize = 256;
const SAMPLES: usize = 8;

pub(super) struct ResistanceGauge {
    trials: Box<dyn Trials>,
}

impl ResistanceGauge {
    pub(super) fn new(simd: Simd) -> Self {
        Self { trials: simd.build::<Box<dyn Trials>>() }
    }

    /// The share of wrong candidates that survive one short trial. It takes a quarter of the time of [`Self::measure`].
    pub(super) fn glance(&mut self, board: &SolvedPuzzle) -> usize {
        let digits = |cell| board.puzzle().get(cell).map_or_else(|| board.candidates(cell), DigitSet::only);
        let mut marks = Marks::new(std::array::from_fn(|index| digits(Cell::from_index(index))));
        let mut wrong = wrong_candidates(&marks, board);
        let all = wrong.len().max(FEWEST_CANDIDATES);
        self.eliminate(&mut marks, &mut wrong, 3);
        ALL * wrong.len() / all
    }

    /// Starts where the scale's patterns run out, and adds up to three shares:
    ///
    /// 1. The wrong candidates that are left after each of the first few passes of trials, on average.
    /// 2. If trials do not solve the puzzle, those that are left in the end. Such puzzles rate about 9.5 or more.
    /// 3. The pairs of those that survive being tried together. Puzzles that rate 11 have about four in five.
    pub(super) fn measure(&mut self, board: &SolvedPuzzle, scale: Scale) -> usize {
        let patterns = Rater::new().with_scale(scale).with_ceiling(Rating::from_tenths(46));
        let mut marks = patterns.marks_left(board.puzzle());
        let mut wrong = wrong_candidates(&marks, board);
        let (all, mut sum, mut passes) = (wrong.len().max(FEWEST_CANDIDATES), 0, 0);
        loop {
            let before = wrong.len();
            self.eliminate(&mut marks, &mut wrong, 6);
            let share = ALL * wrong.len() / all;
            if passes < PASSES {
                (sum, passes) = (sum + share, passes + 1);
            }
            if share < HOPELESS {
                return sum / PASSES;
            } else if wrong.len() == before {
                let mean = (sum + share * (PASSES - passes)) / PASSES;
                return mean + share + self.surviving_pairs(&marks, &wrong);
            }
        }
    }

    /// Tries each of the `wrong` candidates, and removes those that fail.
    fn eliminate(&mut self, marks: &mut Marks, wrong: &mut Vec<Candidate>, sweeps: usize) {
        let alone: Vec<_> = wrong.iter().map(|&candidate| [candidate; 2]).collect();
        let mut refuted = self.trials.refute(marks, &alone, sweeps).into_iter();
        wrong.retain(|&(cell, digit)| {
            let fails = refuted.next() == Some(true);
            if fails {
                marks[cell].remove(digit);
            }
            !fails
        });
    }

    /// The share in a sample, which grows for as long as the share is high.
    fn surviving_pairs(&mut self, marks: &Marks, wrong: &[Candidate]) -> usize {
        let (count, mut survivors, mut share) = (wrong.len(), 0, 0);
        // A partner is at least eight candidates away, and so in another cell.
        let pair =
            |at: usize| [at, at + 8 + (at * at / 7 + at * 31) % (count - 16)].map(|at| wrong[at % count]);
        for sample in 1..=SAMPLES {
            let pairs: Vec<_> = ((sample - 1) * PAIRS..sample * PAIRS).map(pair).collect();
            survivors += self.trials.refute(marks, &pairs, 6).into_iter().filter(|&fails| !fails).count();
            share = ALL * survivors / (sample * PAIRS);
            if share < 6000 + 200 * sample {
                break;
            }
        }
        share
    }
}

fn wrong_candidates(marks: &Marks, board: &SolvedPuzzle) -> Vec<Candidate> {
    let mut wrong = Vec::with_capacity(256);
    for cell in Cell::all() {
        wrong.extend((marks[cell] - DigitSet::only(board.digit(cell))).iter().map(|digit| (cell, digit)));
    }
    wrong
}

impl fmt::Debug for ResistanceGauge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ResistanceGauge").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Solver;
    use crate::generate::Generator;
    use crate::grid::Grid;

    #[test]
    fn harder_puzzles_resist_more_with_any_instruction_set() {
        let inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
        let typical = Generator::new(5).puzzles(0..50).unwrap().map(|made| *made.puzzle());
        let puzzles: Vec<Grid> = typical.chain(inkala.parse()).collect();
        let readings = Simd::ALL.map(|simd| {
            let mut gauge = ResistanceGauge::new(simd);
            let read = |puzzle: &Grid| {
                let board = SolvedPuzzle::new(puzzle, *Solver::new().solve(puzzle).solution().unwrap());
                (gauge.measure(&board, Scale::Classic), gauge.glance(&board))
            };
            puzzles.iter().map(read).collect::<Vec<_>>()
        });
        assert!(readings.iter().all(|reading| *reading == readings[0]));
        let (hardest, others) = readings[0].split_last().unwrap();
        assert!(hardest.0 > 2 * ALL && others.iter().all(|other| other.0 < ALL && other.1 < hardest.1));
    }
}
