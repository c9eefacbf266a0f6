//! The depth of trial and error that a puzzle needs.

use super::board::Board;
use super::chains::trial_depth;
use super::rater::{NEVER, Rater};
use super::technique::Technique;
use super::walk::Walk;
use crate::engine::{Solver, Status};
use crate::grid::{Grid, Marks};

/// How deeply trial and error with singles must nest to solve a puzzle. `None` unless it is unique.
///
/// | Depth | The puzzle falls to |
/// |---|---|
/// | 0 | Singles |
/// | 1 | Singles, and eliminating each candidate from which singles reach a contradiction |
/// | 2 | Singles, and eliminating each candidate from which depth 1 reaches a contradiction |
/// | 3 | Nothing less |
///
/// It is the same for every isomorph, and takes milliseconds where a rating can take seconds.
///
/// ```
/// let puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// assert_eq!(ninefold::logic::depth(&puzzle), Some(2));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn depth(puzzle: &Grid) -> Option<u8> {
    let outcome = Solver::new().solve(puzzle);
    let solution = outcome.solution().filter(|_| outcome.status() == Status::Unique)?;
    Some(depth_of_unique(&Marks::from(puzzle), solution))
}

/// As [`depth`], for a puzzle that is proved to have only this solution.
pub(crate) fn depth_of_unique(marks: &Marks, solution: &Grid) -> u8 {
    let singles = Rater::new().with_techniques(&[Technique::HiddenSingle, Technique::NakedSingle]);
    let mut walk = Walk::new(Board::from_marks(marks), singles, NEVER);
    while let Some(single) = walk.find() {
        single.effect.apply(&mut walk.board);
    }
    if walk.board.is_full() { 0 } else { trial_depth(&walk.board, solution) }
}
