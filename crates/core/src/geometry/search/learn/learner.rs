//! The search: guess, propagate, learn from each conflict, and restart now and then.

use std::ops::ControlFlow;

use super::analysis::Analysis;
use super::beliefs::Beliefs;
use super::clauses::{Clauses, Conflict, PERMANENT};
use super::formula::{Formula, Literal};
use super::order::Order;
use super::trail::{OPEN, Reason, Trail};
use crate::engine::Deadline;
use crate::geometry::search::network::{Digits, Network};
use crate::geometry::search::singles::write_values;

/// This many solutions are each ruled out by a clause, which leaves the search free to restart.
/// After them it keeps its place instead, so that counting takes no memory.
const BLOCKED_SOLUTIONS: u64 = 32;

/// The conflicts between restarts are this times the Luby sequence.
const RESTART_UNIT: u64 = 100;

/// How many clauses are learned before any is forgotten.
const FIRST_ROOM: usize = 2000;

/// The memory of a search, kept from one puzzle to the next. No result depends on what it held.
#[derive(Default)]
pub(in crate::geometry::search) struct Learner {
    formula: Formula,
    clauses: Clauses,
    trail: Trail,
    order: Order,
    analysis: Analysis,
    beliefs: Beliefs,
    /// The levels up to this one record which solutions were shown, so no jump may undo them.
    floor: usize,
    values: Vec<u8>,
}

impl Learner {
    /// Shows each solution of a board on which singles have run out. Breaks if `found` does, or the
    /// deadline passes.
    pub(in crate::geometry::search) fn search(
        &mut self,
        network: &Network,
        board: &[Digits],
        deadline: &Deadline<'_>,
        guesses: &mut u64,
        found: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.load(network, board);
        let (mut conflicts, mut restarts, mut solutions) = (0, 0u64, 0);
        let mut room = FIRST_ROOM;
        loop {
            let goes_on = if let Err(conflict) = self.clauses.propagate(&self.formula, &mut self.trail) {
                conflicts += 1;
                self.resolve(&conflict)
            } else if conflicts >= RESTART_UNIT * luby(restarts + 1) {
                (conflicts, restarts) = (0, restarts + 1);
                self.undo(self.floor);
                if self.clauses.learned > room {
                    self.clauses.forget(&mut self.trail);
                    room = self.clauses.learned.max(room) + FIRST_ROOM / 10;
                }
                true
            } else if let Some(literal) = self.choose() {
                *guesses += 1;
                if deadline.stops(*guesses) {
                    return ControlFlow::Break(());
                }
                self.trail.guess(literal);
                true
            } else {
                found(self.solution())?;
                solutions += 1;
                if solutions <= BLOCKED_SOLUTIONS { self.block() } else { self.flip() }
            };
            if !goes_on {
                return ControlFlow::Continue(());
            }
        }
    }

    fn load(&mut self, network: &Network, board: &[Digits]) {
        self.formula.load(network, board);
        let variables = self.formula.candidates.len();
        self.clauses.load(&self.formula);
        self.trail.reset(variables);
        self.analysis.reset(variables);
        self.order.reset(self.beliefs.estimate(&self.formula));
        self.floor = 0;
        self.values.resize(network.cells, 0);
        write_values(board, &mut self.values);
    }

    /// The most active open candidate. Placing it tells far more than ruling it out would.
    fn choose(&mut self) -> Option<Literal> {
        if self.trail.literals.len() == self.formula.candidates.len() {
            return None;
        }
        let mut candidates =
            std::iter::from_fn(|| self.order.pop()).map(|variable| Literal::new(variable, true));
        candidates.find(|&literal| self.trail.truth(literal) == OPEN)
    }

    fn undo(&mut self, level: usize) {
        self.trail.undo(level, |literal| self.order.insert(literal.variable()));
    }

    /// Learns from a conflict and jumps back. False if nothing is left to search.
    fn resolve(&mut self, conflict: &Conflict) -> bool {
        if self.trail.level() == self.floor {
            return self.flip();
        }
        let glue = self.analysis.learn(conflict, &self.trail, &mut self.clauses, &mut self.order);
        self.order.age();
        self.assert_clause(glue);
        true
    }

    /// Adds the analysis's clause, and jumps back to where it makes its first literal true.
    fn assert_clause(&mut self, glue: u16) {
        let second = self.analysis.clause.get(1);
        self.undo(second.map_or(0, |&second| self.trail.level_of(second)).max(self.floor));
        let clause = &self.analysis.clause;
        let reason = if clause.len() > 1 { self.clauses.add(clause, glue) } else { Reason::Guess };
        self.trail.set(clause[0], reason);
    }

    /// Rules out the present guesses by a clause. False if there are none.
    fn block(&mut self) -> bool {
        self.analysis.clause.clear();
        self.analysis.clause.extend(self.trail.guesses.iter().rev().map(|&at| !self.trail.literals[at]));
        let has_guesses = !self.analysis.clause.is_empty();
        if has_guesses {
            self.assert_clause(PERMANENT);
        }
        has_guesses
    }

    /// Takes the other side of the last guess, for good. False if there is none.
    fn flip(&mut self) -> bool {
        let Some(&at) = self.trail.guesses.last() else { return false };
        let guess = self.trail.literals[at];
        self.floor = self.trail.level() - 1;
        self.undo(self.floor);
        self.trail.set(!guess, Reason::Guess);
        true
    }

    fn solution(&mut self) -> &[u8] {
        for literal in self.trail.literals.iter().filter(|literal| literal.is_positive()) {
            let (cell, digit) = self.formula.candidates[literal.variable()];
            self.values[usize::from(cell)] = digit;
        }
        &self.values
    }
}

/// The `n`th of 1, 1, 2, 1, 1, 2, 4, 1, …, counting from 1.
fn luby(mut n: u64) -> u64 {
    while !(n + 1).is_power_of_two() {
        n -= (1 << n.ilog2()) - 1;
    }
    n.div_ceil(2)
}
