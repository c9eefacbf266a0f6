//! Depth-first search of one puzzle, which turns to clause learning if it stalls.
//!
//! After singles and overlaps, it guesses at the first cell with two candidates, else the first with three, else the first that
//! is open, in the network's order. The lowest digit is tried, and then ruled out. The lanes walk the
//! same tree, so they find the same solutions in the same order.

use std::ops::ControlFlow;

use super::learn::Learner;
use super::network::{Digits, Network};
use super::singles::{Singles, is_decided, write_values};
use crate::engine::Deadline;

/// How many guesses in a row may find no solution before clause learning takes over. Generating
/// 16×16 puzzles is as fast with 10 as with 60, and a quarter slower with 200.
pub(super) fn patience(network: &Network) -> u64 {
    if network.size <= 9 { 2000 } else { 60 }
}

/// Receives each solution with the number of solutions that it stands for.
pub(super) type Found<'a> = dyn FnMut(&[u8], u64) -> ControlFlow<()> + 'a;

/// A part of the search that is still to do. Its board is at the same height of the stack of boards.
#[derive(Clone, Copy)]
struct Branch {
    /// The board has yet to be restricted, in this cell, to these digits.
    cell: usize,
    kept: Digits,
    /// Digits that stand nowhere yet. They are interchangeable, so only one of them need be tried.
    unused: Digits,
    weight: u64,
}

/// The memory of a search, kept from one puzzle to the next.
#[derive(Default)]
pub(in crate::geometry) struct Backtracker {
    singles: Singles,
    learner: Learner,
    root: Vec<Digits>,
    boards: Vec<Digits>,
    branches: Vec<Branch>,
    values: Vec<u8>,
    /// The guesses of the last search.
    pub(super) guesses: u64,
}

impl Backtracker {
    /// Applies singles to a puzzle, ready for a search. False if that shows it to have no solution.
    pub(in crate::geometry) fn load(&mut self, network: &Network, puzzle: &[u8]) -> bool {
        self.root.resize(network.cells, 0);
        self.values.resize(network.cells, 0);
        self.guesses = 0;
        self.singles.start(network, puzzle, &mut self.root)
    }

    /// Whether singles alone decide this cell of the loaded puzzle.
    pub(in crate::geometry) fn is_decided(&self, cell: usize) -> bool {
        is_decided(self.root[cell])
    }

    /// Whether the loaded puzzle has a solution without `digit` in `cell`. If it has none, the digit
    /// is placed.
    pub(in crate::geometry) fn can_avoid(
        &mut self,
        network: &Network,
        cell: usize,
        digit: u8,
        deadline: &Deadline<'_>,
    ) -> bool {
        let others = !(1 << (digit - 1));
        if self.root[cell] & others == 0 {
            return false;
        }
        self.start_from_root(Branch { cell, kept: others, unused: 0, weight: 1 });
        let can = self.explore(network, deadline, &mut |_, _| ControlFlow::Break(())).is_break();
        if !can {
            self.singles.restrict(network, &mut self.root, cell, !others);
        }
        can
    }

    /// Shows the solutions of the loaded puzzle to `found`, until it breaks or the deadline passes.
    /// Of those that differ only by a relabelling of the `unused` digits, it may show just one.
    pub(super) fn search(
        &mut self,
        network: &Network,
        unused: Digits,
        deadline: &Deadline<'_>,
        found: &mut Found<'_>,
    ) {
        self.start_from_root(Branch { cell: 0, kept: !0, unused, weight: 1 });
        let _ = self.explore(network, deadline, found);
    }

    /// As [`Self::search`] with no unused digits, for a puzzle that is known to stall before its
    /// first solution.
    pub(in crate::geometry) fn search_stalled(
        &mut self,
        network: &Network,
        deadline: &Deadline<'_>,
        found: &mut Found<'_>,
    ) {
        self.guesses = patience(network);
        self.start_from_root(Branch { cell: 0, kept: !0, unused: 0, weight: 1 });
        let _ = self.learn(network, deadline, found);
    }

    fn start_from_root(&mut self, branch: Branch) {
        self.boards.clone_from(&self.root);
        self.branches.clear();
        self.branches.push(branch);
    }

    fn explore(
        &mut self,
        network: &Network,
        deadline: &Deadline<'_>,
        found: &mut Found<'_>,
    ) -> ControlFlow<()> {
        let (cells, first) = (network.cells, self.branches[0]);
        let (mut fruitless, mut has_found) = (0, false);
        while let Some(branch) = self.branches.pop() {
            let start = self.branches.len() * cells;
            self.boards.truncate(start + cells);
            let board = &mut self.boards[start..];
            if branch.kept != !0 && !self.singles.restrict(network, board, branch.cell, branch.kept) {
                continue;
            }
            if !is_full(board) && !self.singles.deepen(network, board) {
                continue;
            }
            let Some(cell) = choose(network, board) else {
                write_values(board, &mut self.values);
                found(&self.values, branch.weight)?;
                (fruitless, has_found) = (0, true);
                continue;
            };
            if fruitless == patience(network) {
                if has_found || !is_decided(first.unused) {
                    self.branches.push(Branch { kept: !0, ..branch });
                } else {
                    // One search of the whole learns more than one of each part.
                    self.start_from_root(first);
                }
                return self.learn(network, deadline, found);
            }
            (fruitless, self.guesses) = (fruitless + 1, self.guesses + 1);
            if deadline.stops(self.guesses) {
                return ControlFlow::Break(());
            }
            let digit = board[cell] & board[cell].wrapping_neg();
            let alike = if branch.unused & digit != 0 { branch.unused } else { digit };
            let weight = branch.weight.saturating_mul(alike.count_ones().into());
            self.branches.push(Branch { cell, kept: !alike, ..branch });
            self.branches.push(Branch { cell, kept: digit, unused: branch.unused & !digit, weight });
            self.boards.extend_from_within(start..);
        }
        ControlFlow::Continue(())
    }

    /// Finishes each branch by clause learning.
    fn learn(
        &mut self,
        network: &Network,
        deadline: &Deadline<'_>,
        found: &mut Found<'_>,
    ) -> ControlFlow<()> {
        while let Some(Branch { cell, kept, weight, .. }) = self.branches.pop() {
            let board = &mut self.boards[self.branches.len() * network.cells..][..network.cells];
            if self.singles.restrict(network, board, cell, kept) && self.singles.deepen(network, board) {
                self.learner.search(network, board, deadline, &mut self.guesses, &mut |values| {
                    found(values, weight)
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn is_full(board: &[Digits]) -> bool {
    board.iter().all(|&digits| is_decided(digits))
}

/// The cell to guess at, unless all are decided.
fn choose(network: &Network, board: &[Digits]) -> Option<usize> {
    let without_lowest = |digits: Digits| digits & digits.wrapping_sub(1);
    let (mut triple, mut open) = (None, None);
    for cell in network.guess_order.iter().map(|&cell| usize::from(cell)) {
        let others = without_lowest(board[cell]);
        if others != 0 {
            if is_decided(others) {
                return Some(cell);
            }
            triple = triple.or(is_decided(without_lowest(others)).then_some(cell));
            open = open.or(Some(cell));
        }
    }
    triple.or(open)
}
