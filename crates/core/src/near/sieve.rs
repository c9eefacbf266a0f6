//! Finds the last clues that make grids unique, and solves few of the grids to do it.
//!
//! A *stem* is a grid that lacks one clue. Most clues leave it several solutions, and the solver shows two.
//! Those differ in only a few cells, and no clue that they share can tell them apart. So one answer rules out
//! about fifty clues.
//!
//! *Siblings* are the stems that add one clue to the same grid. The two solutions also solve each sibling
//! whose clue they share, so there one answer rules out over a thousand pairs of clues.

use super::clue_set::{CLUES, ClueSet, with_clue};
use crate::engine::{Outcome, Solver};
use crate::grid::Grid;

/// How many grids are solved together. More fill the lanes better, and fewer learn sooner.
const BATCH: usize = 512;

/// A unique puzzle that a move has made.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub puzzle: Grid,
    pub solution: Grid,
}

#[derive(Debug)]
struct Stem {
    grid: Grid,
    /// The last clues that may yet make it unique.
    untried: ClueSet,
}

#[derive(Debug, Default)]
pub(super) struct Sieve {
    solver: Solver,
    stems: Vec<Stem>,
    /// If the stems are siblings, their own clues, and for each clue the position of its stem.
    siblings: ClueSet,
    stem_of: Vec<usize>,
    grids: Vec<Grid>,
    outcomes: Vec<Outcome>,
}

impl Sieve {
    pub(super) fn stems(&self) -> usize {
        self.stems.len()
    }

    pub(super) fn add(&mut self, grid: Grid, untried: ClueSet) {
        self.stems.push(Stem { grid, untried });
    }

    /// Says that the stems are siblings, with these clues in order.
    pub(super) fn set_siblings(&mut self, clues: ClueSet) {
        self.siblings = clues;
        self.stem_of.resize(CLUES, 0);
        clues.iter().enumerate().for_each(|(stem, clue)| self.stem_of[clue] = stem);
    }

    /// Uses up the stems. The neighbours are in the order of their stems, and then of their last clues.
    pub(super) fn finish(&mut self) -> Vec<Neighbour> {
        self.solve_stems();
        let (mut found, mut tried, mut turn) = (Vec::new(), Vec::new(), 0);
        let mut unfinished: Vec<usize> = (0..self.stems.len()).collect();
        while !unfinished.is_empty() {
            tried.clear();
            while tried.len() < BATCH && !unfinished.is_empty() {
                unfinished.retain(|&stem| {
                    turn += 1;
                    let clue = self.stems[stem].untried.take_any(turn);
                    tried.extend(clue.map(|clue| (stem, clue)));
                    clue.is_some()
                });
            }
            self.grids.clear();
            self.grids.extend(tried.iter().map(|&(stem, clue)| with_clue(self.stems[stem].grid, clue)));
            self.solver.solve_batch(&self.grids, &mut self.outcomes);
            for (at, &(stem, clue)) in tried.iter().enumerate() {
                match (self.outcomes[at].solution(), self.outcomes[at].other_solution()) {
                    (Some(one), Some(other)) => self.rule_out(stem, ClueSet::shared(one, other)),
                    (Some(&solution), None) => {
                        found.push(((stem, clue), Neighbour { puzzle: self.grids[at], solution }))
                    }
                    (None, _) => {}
                }
            }
        }
        self.stems.clear();
        self.siblings = ClueSet::default();
        found.sort_unstable_by_key(|&(order, _)| order);
        found.into_iter().map(|(_, neighbour)| neighbour).collect()
    }

    /// Rules out what the stems themselves show. A sibling with no solution has a clue that none can take.
    fn solve_stems(&mut self) {
        self.grids.clear();
        self.grids.extend(self.stems.iter().map(|stem| stem.grid));
        self.solver.solve_batch(&self.grids, &mut self.outcomes);
        let mut impossible = ClueSet::default();
        for clue in self.siblings.iter().filter(|&clue| self.outcomes[self.stem_of[clue]].solutions() == 0) {
            impossible.insert(clue);
        }
        for stem in 0..self.stems.len() {
            self.stems[stem].untried.remove_all(&impossible);
            match (self.outcomes[stem].solution(), self.outcomes[stem].other_solution()) {
                (Some(one), Some(other)) => self.rule_out(stem, ClueSet::shared(one, other)),
                (Some(only), None) => self.stems[stem].untried.keep(&ClueSet::of(only)),
                (None, _) => self.stems[stem].untried = ClueSet::default(),
            }
        }
    }

    /// Takes in the clues that two solutions of a stem share.
    #[inline]
    fn rule_out(&mut self, stem: usize, shared: ClueSet) {
        self.stems[stem].untried.remove_all(&shared);
        let mut solved = shared;
        solved.keep(&self.siblings);
        solved.iter().for_each(|clue| self.stems[self.stem_of[clue]].untried.remove_all(&shared));
    }
}
