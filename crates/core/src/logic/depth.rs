//! The depth of trial and error that a puzzle needs.

use super::board::LogicBoard;
use super::chains::trial_depth;
use super::rater::{Interrupt, NEVER, Rater};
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
    if outcome.status() != Status::Unique {
        return None;
    }
    Some(depth_of_unique(&Marks::from(puzzle), outcome.solution()?, NEVER))
}

/// As [`depth`], for a puzzle that is proved to have only this solution. If interrupted, it gives 3.
pub fn depth_of_unique(marks: &Marks, solution: &Grid, interrupt: Interrupt) -> u8 {
    let singles = Rater::new().with_techniques(&[Technique::HiddenSingle, Technique::NakedSingle]);
    let mut walk = Walk::new(LogicBoard::from_marks(marks), singles, NEVER);
    walk.finish(|_, _, _| {});
    if walk.board.is_full() { 0 } else { trial_depth(&walk.board, solution, interrupt) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;
    use crate::grid::{Cell, CellSet, DigitSet, Unit};

    /// Applies trial and error of this depth by the definition. `None` at a contradiction.
    fn plainly(mut board: LogicBoard, depth: u8) -> Option<LogicBoard> {
        let singles = Rater::new().with_techniques(&[Technique::HiddenSingle, Technique::NakedSingle]);
        loop {
            let mut walk = Walk::new(board, singles, NEVER);
            while let Some(single) = walk.find() {
                single.effect.apply(&mut walk.board);
            }
            board = walk.board;
            let options = |cell: Cell| board.candidates(cell) | board.grid().get(cell).into_iter().collect();
            let is_whole = |unit: Unit| {
                unit.cells().iter().fold(DigitSet::EMPTY, |all, cell| all | options(cell)) == DigitSet::ALL
            };
            if Cell::all().any(|cell| options(cell).is_empty()) || !Unit::all().all(is_whole) {
                return None;
            }
            if depth == 0 {
                return Some(board);
            }
            let fails = |&(cell, digit): &_| {
                let mut trial = board.clone();
                trial.place(cell, digit);
                plainly(trial, depth - 1).is_none()
            };
            let Some((cell, digit)) = board.all_candidates().iter().find(fails) else {
                return Some(board);
            };
            board.eliminate(CellSet::only(cell), DigitSet::only(digit));
        }
    }

    #[test]
    fn the_depth_is_the_least_that_solves_the_puzzle() {
        let rated = include_str!("../../../../tests/fixtures/rated-steps.txt").lines();
        let rated = rated.filter_map(|line| line.strip_prefix("puzzle ")?[..81].parse().ok());
        let made = Generator::new(8).puzzles(0..30).unwrap().map(|made| *made.puzzle());
        let mut seen = [false; 3];
        for puzzle in made.chain(rated) {
            let least = (0..2)
                .find(|&depth| plainly(LogicBoard::new(&puzzle), depth).unwrap().is_full())
                .unwrap_or(2);
            assert_eq!(depth(&puzzle), Some(least), "{puzzle}");
            seen[usize::from(least)] = true;
        }
        assert_eq!(seen, [true; 3]);
    }

    /// "Loki", from the Enjoy Sudoku forum.
    #[test]
    fn loki_has_depth_3_and_an_ambiguous_puzzle_none() {
        let loki = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
        assert_eq!(depth(&loki.parse().unwrap()), Some(3));
        assert_eq!(depth(&Grid::EMPTY), None);
    }
}
