//! Takes clues away from unique puzzles, many puzzles at once.
//!
//! A *dig* visits the clues once, in a drawn order, and removes each one (with the rest of its orbit)
//! if the puzzle stays unique. A clue that was needed stays needed as others go, so one pass leaves a
//! minimal puzzle. The result depends only on that order, not on how uniqueness is decided.

use super::solved::SolvedPuzzle;
use super::symmetry::Symmetry;
use crate::engine::{Probe, Solver};
use crate::grid::{Cell, CellSet};
use crate::random::Random;

/// One puzzle on its way down.
#[derive(Clone, Debug)]
pub(super) struct Dig {
    board: SolvedPuzzle,
    symmetry: Symmetry,
    /// No removal may leave fewer clues than this.
    floor: usize,
    /// The first `untried` of these lead the orbits still to try, the next one last.
    order: [Cell; 81],
    untried: usize,
    /// The orbit on trial. Its cells go one at a time, and all come back if one is needed.
    trial: CellSet,
}

impl Dig {
    /// The board's clues must have the symmetry.
    pub(super) fn new(board: SolvedPuzzle, symmetry: Symmetry, floor: usize, random: &mut Random) -> Self {
        let (mut order, mut untried) = ([Cell::from_index(0); 81], 0);
        for leader in symmetry.leaders(board.clues()) {
            order[untried] = leader;
            untried += 1;
        }
        random.shuffle(&mut order[..untried]);
        Self { board, symmetry, floor, order, untried, trial: CellSet::EMPTY }
    }

    /// Adds clues, which are tried after all the others.
    pub(super) fn add_last(&mut self, leader: Cell) {
        debug_assert!(!self.board.clues().contains(leader));
        self.board.reveal(self.symmetry.orbit(leader));
        self.order.copy_within(..self.untried, 1);
        self.order[0] = leader;
        self.untried += 1;
    }

    pub(super) fn board(&self) -> &SolvedPuzzle {
        &self.board
    }

    /// Goes on until a removal needs a search, and returns the question. `None` when the dig is done.
    #[inline]
    fn advance(&mut self) -> Option<Probe> {
        loop {
            let Some(cell) = (self.trial & self.board.clues()).first() else {
                self.untried = self.untried.checked_sub(1)?;
                self.trial = self.symmetry.orbit(self.order[self.untried]);
                if self.floor > 0 && (self.board.clues() - self.trial).len() < self.floor {
                    self.trial = CellSet::EMPTY;
                }
                continue;
            };
            self.board.hide(cell);
            if !self.board.is_single(cell) {
                return Some(Probe { puzzle: *self.board.puzzle(), cell, digit: self.board.digit(cell) });
            }
        }
    }

    fn take_back(&mut self) {
        self.board.reveal(std::mem::take(&mut self.trial));
    }
}

/// How many digs advance together. The kernel is at its best with this many questions a batch.
pub(super) const LOCKSTEP: usize = 4096;

/// Runs digs in lockstep, so that the solver gets their questions in batches.
#[derive(Debug, Default)]
pub(super) struct BatchDigger {
    pub(super) solver: Solver,
    /// Which dig asked each of `probes`.
    askers: Vec<usize>,
    probes: Vec<Probe>,
    answers: Vec<bool>,
}

impl BatchDigger {
    pub(super) fn finish(&mut self, digs: &mut [Dig]) {
        digs.chunks_mut(LOCKSTEP).for_each(|digs| self.finish_together(digs));
    }

    fn finish_together(&mut self, digs: &mut [Dig]) {
        self.askers.clear();
        self.askers.extend(0..digs.len());
        self.answers.clear();
        self.answers.resize(digs.len(), false);
        while !self.askers.is_empty() {
            self.probes.clear();
            let mut has_other_solution = self.answers.iter();
            self.askers.retain(|&asker| {
                if has_other_solution.next() == Some(&true) {
                    digs[asker].take_back();
                }
                digs[asker].advance().map(|probe| self.probes.push(probe)).is_some()
            });
            self.solver.probe_batch(&self.probes, &mut self.answers);
        }
    }
}
