//! Depth-first search of one puzzle at a time.

mod board;
mod branch;
mod fields;
mod scanning;

use std::ops::ControlFlow;

use board::{PackedBoard, Verdict};

use super::bands::{Bands, TriadGuess};
use super::boxes::DEEPEST;
use super::dlx::{Dlx, budget_after};
use super::fallback::Fallback;
use super::simd::Simd;
use super::stop::{Deadline, Visit};
use crate::grid::{Grid, Marks};

/// Guesses without a solution before the search asks whether it is in a dead subtree. The hardest
/// known puzzles need about 100, and hardly any over 1,000.
const PATIENCE: u64 = 2048;

/// The guess of [`Fallback::FewestPlaces`] in a stuck state.
#[inline(always)]
pub(super) fn fewest_places(bands: &Bands, marks: &Marks) -> TriadGuess {
    let mut board = PackedBoard::from_marks(marks).within(bands);
    board.propagate();
    board.fewest_places()
}

/// The candidates that `bands` and `marks` leave.
pub(super) fn candidates(bands: &Bands, marks: &Marks) -> Marks {
    PackedBoard::from_marks(marks).within(bands).to_marks()
}

pub(super) struct Bitboard {
    simd: Simd,
    /// The untried halves of the open guesses, oldest first.
    waiting: [PackedBoard; DEEPEST],
    dlx: Dlx,
}

impl Bitboard {
    pub(super) fn new(simd: Simd) -> Self {
        Self { simd, waiting: [PackedBoard::DEAD; DEEPEST], dlx: Dlx::new() }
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
            || self.search(PackedBoard::from_grid(puzzle), Fallback::of_grid(puzzle), deadline, visit),
        )
    }

    /// As [`Self::search_grid`], from pencil marks. They may be a node in the search of a puzzle that has this `fallback`.
    pub(super) fn search_marks(
        &mut self,
        marks: &Marks,
        fallback: Fallback,
        deadline: &Deadline<'_>,
        visit: &mut Visit<'_>,
    ) -> u64 {
        self.simd.enable(
            #[inline(always)]
            || self.search(PackedBoard::from_marks(marks), fallback, deadline, visit),
        )
    }

    #[inline(always)]
    fn search(
        &mut self,
        mut board: PackedBoard,
        fallback: Fallback,
        deadline: &Deadline<'_>,
        visit: &mut Visit<'_>,
    ) -> u64 {
        let (mut depth, mut guesses, mut rescue_guesses) = (0, 0, 0);
        // The guesses at the last solution, and how many more may pass before the next look for dead subtrees.
        let (mut last_found, mut patience) = (0, PATIENCE);
        loop {
            match board.propagate() {
                Verdict::Stuck => {
                    self.waiting[depth] = board.split(fallback);
                    (depth, guesses) = (depth + 1, guesses + 1);
                    if deadline.stops(guesses) {
                        break;
                    }
                    continue;
                }
                Verdict::Solved if visit(&board.to_grid()).is_break() => break,
                Verdict::Solved => (last_found, patience) = (guesses, PATIENCE),
                Verdict::Dead if guesses - last_found > patience => {
                    depth =
                        self.prune(depth, &deadline.with_budget(budget_after(patience)), &mut rescue_guesses);
                    patience *= 2;
                }
                Verdict::Dead => {}
            }
            if depth == 0 {
                break;
            }
            depth -= 1;
            board = self.waiting[depth];
        }
        guesses + rescue_guesses
    }

    /// Drops the largest run of newest waiting boards that has no solution, and returns the new depth.
    ///
    /// Conflict-weighted search refutes in a moment what stalls a fixed branching rule. It is asked
    /// only what to skip, so the solutions and their order stay the same.
    #[cold]
    fn prune(&mut self, depth: usize, deadline: &Deadline<'_>, guesses: &mut u64) -> usize {
        let mut witness = None;
        for oldest in 0..depth {
            let all = self.waiting[oldest..depth].iter().copied().fold(PackedBoard::DEAD, PackedBoard::union);
            if witness.is_some_and(|solution| all.includes(&solution)) {
                continue;
            }
            witness = None;
            *guesses += self.dlx.search(&all.to_marks(), deadline, &mut |solution| {
                witness = Some(PackedBoard::from_grid(solution));
                ControlFlow::Break(())
            });
            if deadline.was_missed() {
                break;
            }
            if witness.is_none() {
                return oldest;
            }
        }
        depth
    }
}
