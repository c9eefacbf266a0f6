//! A batch of puzzles on its way to outcomes.

use std::ops::ControlFlow;

use super::bands::{Bands, TriadGuess};
use super::bitboard::{self, Bitboard};
use super::fallback::Fallback;
use super::method::Engine;
use super::outcome::Outcome;
use super::stop::{Deadline, Limits};
use crate::grid::{Cell, Digit, Grid, Marks};

/// Up to this limit, counting one puzzle's solutions is too little work to spread over lanes.
pub(super) const SMALL_LIMIT: u64 = 32;

/// A search of this many guesses is likely to go on long enough to be worth spreading over lanes.
pub(super) const LONG_SEARCH: u64 = 512;

/// The question "has `puzzle` a solution in which the blank `cell` is not `digit`?".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub(crate) puzzle: Grid,
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
}

#[derive(Clone, Copy)]
pub(super) enum Puzzles<'a> {
    Grids(&'a [Grid]),
    Marks(&'a [Marks]),
    /// Only whether each has a solution matters, so their outcomes may lack the solution itself.
    Probes(&'a [Probe]),
}

impl Puzzles<'_> {
    pub(super) fn marks(self, index: usize) -> Marks {
        match self {
            Self::Grids(grids) => Marks::from(&grids[index]),
            Self::Marks(marks) => marks[index],
            Self::Probes(probes) => {
                let Probe { puzzle, cell, digit } = &probes[index];
                let mut marks = Marks::from(puzzle);
                marks[*cell].remove(*digit);
                marks
            }
        }
    }

    #[inline(always)]
    pub(super) fn fallback(self, index: usize) -> Fallback {
        match self {
            Self::Grids(grids) => Fallback::of_grid(&grids[index]),
            Self::Marks(marks) => Fallback::of_marks(&marks[index]),
            Self::Probes(_) => Fallback::FewestPlaces,
        }
    }

    /// The guess to make in a stuck state of a puzzle, if no cell is a pair.
    #[inline(always)]
    pub(super) fn guess_without_pair(self, index: usize, bands: &Bands) -> TriadGuess {
        self.fallback(index).guess(
            bands,
            #[inline(always)]
            || bitboard::fewest_places(bands, &self.marks(index)),
        )
    }

    /// The guesses after which a puzzle may have stalled. The hardest known grids need about 100, and
    /// minimal pencil marks about 2,000.
    #[inline(always)]
    pub(super) fn patience(self) -> u64 {
        if let Self::Marks(_) = self { 65_536 } else { 4096 }
    }

    pub(super) fn givens_clash(self, index: usize) -> bool {
        match self {
            Self::Grids(grids) => grids[index].has_clash(),
            Self::Marks(marks) => marks[index].givens().has_clash(),
            Self::Probes(_) => false,
        }
    }
}

pub(super) struct Job<'a> {
    pub(super) puzzles: Puzzles<'a>,
    /// One for each puzzle. They start out holding anything.
    pub(super) outcomes: &'a mut [Outcome],
    pub(super) limit: u64,
    /// How many solutions of each puzzle its outcome must hold: 0, 1 or 2.
    pub(super) wanted: usize,
    pub(super) engine: Engine,
    pub(super) bitboard: &'a mut Bitboard,
    pub(super) limits: Limits<'a>,
    /// The bitboard has already given up on one of the puzzles.
    pub(super) is_long: bool,
}

impl Job<'_> {
    pub(super) fn has_small_limit(&self) -> bool {
        self.limit <= SMALL_LIMIT
    }

    /// Answers one puzzle with an engine that takes them one at a time.
    pub(super) fn solve_singly(&mut self, index: usize, deadline: &Deadline<'_>) {
        let (outcome, limit) = (&mut self.outcomes[index], self.limit);
        outcome.reset(false);
        let mut count = |solution: &Grid| {
            if let Some(slot) = outcome.found.get_mut(outcome.solutions.min(2) as usize) {
                *slot = *solution;
            }
            outcome.set(outcome.solutions + 1, 0, limit);
            if outcome.solutions == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let guesses = match (self.engine, self.puzzles) {
            (Engine::Dlx, puzzles) => self.bitboard.dlx().search(&puzzles.marks(index), deadline, &mut count),
            (_, Puzzles::Grids(grids)) => self.bitboard.search_grid(&grids[index], deadline, &mut count),
            (_, puzzles) => self.bitboard.search_marks(
                &puzzles.marks(index),
                puzzles.fallback(index),
                deadline,
                &mut count,
            ),
        };
        if deadline.was_missed() {
            outcome.time_out();
        } else if outcome.solutions == 0 {
            outcome.reset(self.puzzles.givens_clash(index));
        }
        outcome.guesses = guesses;
    }
}
