//! The search for one puzzle of a list.
//!
//! A hunt makes a fixed sequence of *attempts*, and its puzzle is the first that meets the goal:
//!
//! 1. [`FRESH_ATTEMPTS`] times, dig a newly drawn grid. Common requests end here.
//! 2. Then, in rounds, take the nearest misses so far and dig their neighbours: the same puzzle with a
//!    few clues put back, or with one clue changed or moved.
//! 3. When rounds stop getting nearer, forget everything and start again.
//!
//! Hunts share nothing, and each gives one puzzle, so no two results descend from the same grid.
//! Stored seeds depend on every constant and every draw here.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::dig::{BatchDigger, Dig};
use super::fill::fill;
use super::goal::{Distance, Goal};
use super::solved::SolvedPuzzle;
use super::symmetry::Symmetry;
use crate::engine::Status;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid};
use crate::logic::Interrupt;
use crate::random::Random;

const FRESH_ATTEMPTS: usize = 256;
/// How many misses a round varies.
const PARENTS: usize = 8;
/// How many times a round puts clues back into each of them, and at most how many orbits each time.
const REFILLS: usize = 16;
const MOST_PUT_BACK: usize = 4;
/// How many misses wait to be varied.
const MOST_WAITING: usize = 256;
/// How many rounds may pass with no nearer miss.
const PATIENCE: usize = 100;

/// The search for one puzzle.
#[derive(Debug)]
pub(super) struct Hunt {
    random: Random,
    attempts: u64,
    fresh_left: usize,
    misses: Option<Box<Misses>>,
}

impl Hunt {
    pub(super) fn new(seed: u64, index: u64) -> Self {
        Self { random: Random::new(seed, index), attempts: 0, fresh_left: FRESH_ATTEMPTS, misses: None }
    }

    /// Adds the next attempts to `digs`. Each must be shown to [`Self::judge`], in order, before more
    /// are asked for. Fresh attempts do not depend on each other, so their number changes no result.
    pub(super) fn attempt(&mut self, goal: &Goal, digger: &mut BatchDigger, digs: &mut Vec<Dig>) {
        if self.fresh_left == 0 {
            let parents = self.misses.as_mut().map(|misses| misses.take_nearest()).unwrap_or_default();
            if !parents.is_empty() {
                return self.vary(&parents, goal, digger, digs);
            }
            (self.fresh_left, self.misses) = (FRESH_ATTEMPTS, None);
        }
        // Attempts after a hit are wasted, so run ahead by only a share of those made already.
        let count = self.fresh_left.min(1 + self.attempts.min(1024) as usize / 3);
        self.fresh_left -= count;
        for _ in 0..count {
            let solution = fill(&mut self.random);
            digs.push(self.dig(SolvedPuzzle::full(solution), goal));
        }
    }

    /// Whether the outcome of an attempt meets the goal.
    pub(super) fn judge(&mut self, board: &SolvedPuzzle, goal: &Goal, interrupt: Interrupt) -> bool {
        self.attempts += 1;
        if self.has_seen(board.puzzle()) {
            return false;
        }
        let distance = goal.distance(board, interrupt);
        if distance != Distance::THERE {
            self.misses.get_or_insert_default().add(board, distance, self.attempts);
        }
        distance == Distance::THERE
    }

    fn has_seen(&self, puzzle: &Grid) -> bool {
        self.misses.as_ref().is_some_and(|misses| misses.seen.contains(puzzle))
    }

    fn dig(&mut self, board: SolvedPuzzle, goal: &Goal) -> Dig {
        let floor = goal.draw_floor(&mut self.random);
        Dig::new(board, goal.symmetry, floor, &mut self.random)
    }

    /// Adds one round's attempts to `digs`.
    fn vary(&mut self, parents: &[SolvedPuzzle], goal: &Goal, digger: &mut BatchDigger, digs: &mut Vec<Dig>) {
        let mut edited = Vec::new();
        for parent in parents {
            digs.extend((0..REFILLS).map(|_| self.refill(parent, goal)));
            edit_one_clue(parent, goal.symmetry, &mut edited);
        }
        let mut outcomes = Vec::new();
        digger.solver.solve_batch(&edited, &mut outcomes);
        for (puzzle, outcome) in edited.into_iter().zip(&outcomes) {
            if let (Status::Unique, Some(&solution)) = (outcome.status(), outcome.solution())
                && !self.has_seen(&puzzle)
            {
                digs.push(self.dig(SolvedPuzzle::new(&puzzle, solution), goal));
            }
        }
    }

    /// Puts some clues back, and tries the old ones first, so that new ones take their place.
    fn refill(&mut self, parent: &SolvedPuzzle, goal: &Goal) -> Dig {
        let mut dig = self.dig(parent.clone(), goal);
        for _ in 0..=self.random.below(MOST_PUT_BACK) {
            let blanks: Vec<Cell> = goal.symmetry.leaders(CellSet::ALL - dig.board().clues()).collect();
            if !blanks.is_empty() {
                dig.add_last(blanks[self.random.below(blanks.len())]);
            }
        }
        dig
    }
}

/// Adds each puzzle in which one clue has another digit or, with no symmetry to keep, stands on a peer.
/// Few of them are unique. Moving clues further found so few more that searches took longer.
fn edit_one_clue(parent: &SolvedPuzzle, symmetry: Symmetry, edited: &mut Vec<Grid>) {
    for (cell, digit) in parent.puzzle().givens() {
        let mut board = parent.clone();
        board.hide(cell);
        let mut add = |cell: Cell, digit: Digit| {
            let mut puzzle = *board.puzzle();
            puzzle.set(cell, Some(digit));
            edited.push(puzzle);
        };
        (board.candidates(cell) - DigitSet::only(digit)).iter().for_each(|other| add(cell, other));
        if symmetry == Symmetry::None {
            (board.places(digit) & cell.peers()).iter().for_each(|peer| add(peer, digit));
        }
    }
}

/// The attempts that missed since the hunt last started again.
#[derive(Debug, Default)]
struct Misses {
    seen: HashSet<Grid>,
    /// Those not yet varied, the nearest first, and the newest first among equals.
    waiting: BTreeMap<(Distance, Reverse<u64>), SolvedPuzzle>,
    nearest: Option<Distance>,
    rounds_without_gain: usize,
}

impl Misses {
    fn add(&mut self, board: &SolvedPuzzle, distance: Distance, attempt: u64) {
        if self.nearest.is_none_or(|nearest| distance < nearest) {
            (self.nearest, self.rounds_without_gain) = (Some(distance), 0);
        }
        self.seen.insert(*board.puzzle());
        self.waiting.insert((distance, Reverse(attempt)), board.clone());
        if self.waiting.len() > MOST_WAITING {
            self.waiting.pop_last();
        }
    }

    /// The parents of the next round; none when it is time to start again.
    fn take_nearest(&mut self) -> Vec<SolvedPuzzle> {
        self.rounds_without_gain += 1;
        let count = if self.rounds_without_gain > PATIENCE { 0 } else { PARENTS };
        std::iter::from_fn(|| self.waiting.pop_first()).take(count).map(|(_, board)| board).collect()
    }
}
