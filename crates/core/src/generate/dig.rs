//! Takes clues away from unique puzzles, many puzzles at once.
//!
//! A *dig* visits the clues once, in a drawn order, and removes each one (with the rest of its orbit)
//! if the puzzle stays unique. A clue that was needed stays needed as others go, so one pass leaves a
//! minimal puzzle. The result depends only on that order, not on how uniqueness is decided. A [`DigWhile`] can put
//! another condition in the place of uniqueness.

use super::solved::SolvedPuzzle;
use super::symmetry::Symmetry;
use crate::engine::{Outcome, Probe, Solver};
use crate::grid::{Cell, CellSet, Grid};
use crate::logic::Interrupt;
use crate::random::Random;

/// What must stay true of a puzzle as its clues go.
#[derive(Clone, Copy, Debug)]
pub(super) enum DigWhile {
    Unique,
    /// It is unique, and rates as easy.
    Easy,
    /// It has no more solutions than its dig allows, which is never over `most`.
    Counted {
        most: u64,
    },
}

impl DigWhile {
    /// How many digs advance together. One step of them all takes a fraction of a second at most.
    pub(super) fn lockstep(self) -> usize {
        match self {
            Self::Counted { most } => (LOCKSTEP * 32 / most as usize).clamp(1, LOCKSTEP),
            _ => LOCKSTEP,
        }
    }
}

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
    pub(super) most_solutions: u64,
    /// How many the puzzle has, once the dig is done.
    pub(super) solutions: u64,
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
        Self {
            board,
            symmetry,
            floor,
            order,
            untried,
            trial: CellSet::EMPTY,
            most_solutions: 1,
            solutions: 1,
        }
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

    /// Removes the next clue, on trial. `None` when the dig is done.
    #[inline]
    fn remove_next(&mut self) -> Option<Cell> {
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
            return Some(cell);
        }
    }

    /// Goes on until a removal needs a search, and returns the question. `None` when the dig is done.
    #[inline]
    fn advance(&mut self) -> Option<Probe> {
        loop {
            let cell = self.remove_next()?;
            if !self.board.is_single(cell) {
                return Some(Probe { puzzle: *self.board.puzzle(), cell, digit: self.board.digit(cell) });
            }
        }
    }

    fn finish_while_easy(&mut self) {
        while self.remove_next().is_some() {
            if !self.board.puzzle().is_solved_by_scanning() {
                self.take_back();
            }
        }
    }

    fn take_back(&mut self) {
        self.board.reveal(std::mem::take(&mut self.trial));
    }
}

/// The most digs that advance together. The kernel is at its best with this many questions a batch.
pub(super) const LOCKSTEP: usize = 4096;

/// Runs digs in lockstep, so that the solver gets their questions in batches.
#[derive(Debug, Default)]
pub(super) struct BatchDigger {
    pub(super) solver: Solver,
    /// Which dig asked each of `probes`.
    askers: Vec<usize>,
    probes: Vec<Probe>,
    /// Whether each of those clues is needed.
    answers: Vec<bool>,
    outcomes: Vec<Outcome>,
}

impl BatchDigger {
    /// If interrupted, it leaves the digs in any state.
    pub(super) fn finish(&mut self, digs: &mut [Dig], dig_while: DigWhile, interrupt: Interrupt) {
        if let DigWhile::Easy = dig_while {
            return digs.iter_mut().for_each(Dig::finish_while_easy);
        }
        for digs in digs.chunks_mut(dig_while.lockstep()) {
            self.finish_together(digs, dig_while, interrupt);
        }
    }

    fn finish_together(&mut self, digs: &mut [Dig], dig_while: DigWhile, interrupt: Interrupt) {
        self.askers.clear();
        self.askers.extend(0..digs.len());
        self.answers.clear();
        self.answers.resize(digs.len(), false);
        while !self.askers.is_empty() {
            if interrupt() {
                return;
            }
            self.probes.clear();
            let mut is_needed = self.answers.iter();
            self.askers.retain(|&asker| {
                if is_needed.next() == Some(&true) {
                    digs[asker].take_back();
                }
                digs[asker].advance().map(|probe| self.probes.push(probe)).is_some()
            });
            if let DigWhile::Counted { most } = dig_while {
                let puzzles: Vec<Grid> = self.probes.iter().map(|probe| probe.puzzle).collect();
                self.solver.count_batch(&puzzles, most + 1, &mut self.outcomes);
                let counts = self.askers.iter().zip(&self.outcomes);
                self.answers =
                    counts.map(|(&asker, it)| it.solutions() > digs[asker].most_solutions).collect();
            } else {
                self.solver.probe_batch(&self.probes, &mut self.answers);
            }
        }
        if let DigWhile::Counted { most } = dig_while {
            let puzzles: Vec<Grid> = digs.iter().map(|dig| *dig.board.puzzle()).collect();
            self.solver.count_batch(&puzzles, most + 1, &mut self.outcomes);
            digs.iter_mut()
                .zip(&self.outcomes)
                .for_each(|(dig, outcome)| dig.solutions = outcome.solutions());
        }
    }
}
