//! Depth-first search of one puzzle at a time.

mod board;

use board::{Board, Verdict};

use super::boxes::Side;
use super::dlx::Dlx;
use super::simd::Simd;
use super::stop::{Deadline, Visit};
use crate::grid::{Grid, Marks};
use std::ops::ControlFlow;

/// Guesses without a solution before the search asks whether it is in a dead subtree. The hardest
/// known puzzles need about 100, and hardly any over 1,000.
const PATIENCE: u64 = 2048;

pub(super) struct Bitboard {
    simd: Simd,
    /// The untried halves of the open guesses, oldest first. Each guess fills a cell, so 81 suffice.
    waiting: [Board; 82],
    dlx: Dlx,
}

impl Bitboard {
    pub(super) fn new(simd: Simd) -> Self {
        Self { simd, waiting: [Board::DEAD; 82], dlx: Dlx::new() }
    }

    pub(super) fn dlx(&mut self) -> &mut Dlx {
        &mut self.dlx
    }

    /// Shows each solution to `visit` until it breaks, and returns the number of guesses.
    pub(super) fn search_grid(
        &mut self,
        puzzle: &Grid,
        deadline: &Deadline<'_>,
        visit: &mut Visit<'_>,
    ) -> u64 {
        self.simd.enable(
            #[inline(always)]
            || self.search(Board::from_grid(puzzle), deadline, visit),
        )
    }

    /// As [`Self::search_grid`], from pencil marks.
    pub(super) fn search_marks(
        &mut self,
        marks: &Marks,
        deadline: &Deadline<'_>,
        visit: &mut Visit<'_>,
    ) -> u64 {
        self.search_side(marks, None, deadline, visit)
    }

    /// As [`Self::search_marks`]. With a `side`, the marks must be stuck, and only that side of their guess counts.
    pub(super) fn search_side(
        &mut self,
        marks: &Marks,
        side: Option<Side>,
        deadline: &Deadline<'_>,
        visit: &mut Visit<'_>,
    ) -> u64 {
        self.simd.enable(
            #[inline(always)]
            || {
                let mut board = Board::from_marks(marks);
                if let Some(side) = side {
                    let second = board.split();
                    board = if side == Side::Second { second } else { board };
                }
                self.search(board, deadline, visit)
            },
        )
    }

    #[inline(always)]
    fn search(&mut self, mut board: Board, deadline: &Deadline<'_>, visit: &mut Visit<'_>) -> u64 {
        let (mut depth, mut guesses, mut patience) = (0, 0, PATIENCE);
        loop {
            match board.propagate() {
                Verdict::Stuck => {
                    self.waiting[depth] = board.split();
                    (depth, guesses) = (depth + 1, guesses + 1);
                    if deadline.stops(guesses) {
                        return guesses;
                    }
                    continue;
                }
                Verdict::Solved if visit(&board.to_grid()).is_break() => return guesses,
                Verdict::Solved => patience = guesses + PATIENCE,
                Verdict::Dead if guesses > patience => {
                    depth = self.prune(depth, deadline, &mut guesses);
                    patience = guesses + PATIENCE;
                }
                Verdict::Dead => {}
            }
            if depth == 0 {
                return guesses;
            }
            depth -= 1;
            board = self.waiting[depth];
        }
    }

    /// Drops the largest run of newest waiting boards that has no solution, and returns the new depth.
    ///
    /// Conflict-weighted search refutes in a moment what stalls a fixed branching rule. It is asked
    /// only what to skip, so the solutions and their order stay the same.
    #[cold]
    fn prune(&mut self, depth: usize, deadline: &Deadline<'_>, guesses: &mut u64) -> usize {
        let mut witness = None;
        for oldest in 0..depth {
            let all = self.waiting[oldest..depth].iter().copied().fold(Board::DEAD, Board::union);
            if witness.is_some_and(|solution| all.includes(&solution)) {
                continue;
            }
            witness = None;
            *guesses += self.dlx.search(&all.to_marks(), deadline, &mut |solution| {
                witness = Some(Board::from_grid(solution));
                ControlFlow::Break(())
            });
            if deadline.was_missed() {
                return 0;
            }
            if witness.is_none() {
                return oldest;
            }
        }
        depth
    }
}
