//! What all the solutions of a puzzle have between them, without listing them.

use super::outcome::Status;
use super::solver::Solver;
use crate::grid::{Cell, Digit, DigitSet, Grid, Marks};

impl Solver {
    /// The digits that each cell takes in some solution, or `None` if time ran out. Each candidate is a
    /// puzzle of its own, with the whole time limit.
    #[doc(hidden)]
    pub fn candidates(&mut self, puzzle: &Marks) -> Option<Marks> {
        let all: Vec<(Cell, Digit)> =
            Cell::all().flat_map(|cell| puzzle[cell].iter().map(move |digit| (cell, digit))).collect();
        let (givens, mut outcomes) = (puzzle.givens(), Vec::new());
        // Grids reach the lanes several times as fast as pencil marks.
        if Marks::from(&givens) == *puzzle {
            let assume = |&(cell, digit): &(Cell, Digit)| {
                let mut grid = givens;
                grid.set(cell, Some(digit));
                grid
            };
            self.solve_batch(&all.iter().map(assume).collect::<Vec<Grid>>(), &mut outcomes);
        } else {
            let assume = |&(cell, digit): &(Cell, Digit)| {
                let mut marks = *puzzle;
                marks[cell] = DigitSet::only(digit);
                marks
            };
            self.solve_marks_batch(&all.iter().map(assume).collect::<Vec<Marks>>(), &mut outcomes);
        }
        let mut candidates = *puzzle;
        for ((cell, digit), outcome) in all.into_iter().zip(outcomes) {
            match outcome.status() {
                Status::Timeout => return None,
                Status::Unsolvable | Status::Invalid => candidates[cell].remove(digit),
                _ => {}
            }
        }
        Some(candidates)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::reference;
    use crate::generate::Generator;

    #[test]
    fn candidates_are_the_digits_of_all_solutions() {
        let mut solver = Solver::new().with_limit(1);
        assert_eq!(solver.candidates(&Marks::from(&Grid::EMPTY)), Some(Marks::from(&Grid::EMPTY)));
        for made in Generator::new(3).with_clues(30..=30).puzzles(0..20).unwrap() {
            let mut puzzle = *made.puzzle();
            made.puzzle().givens().take(3).for_each(|(cell, _)| puzzle.set(cell, None));
            let (cell, digit) = made.puzzle().givens().next().unwrap();
            let mut marks = Marks::from(&puzzle);
            let mut solutions = reference::solutions(&puzzle, 100_000);
            if made.index() % 2 == 0 {
                marks[cell].remove(digit);
                solutions.retain(|solution| solution.get(cell) != Some(digit));
            }
            let digits = |at| solutions.iter().filter_map(|grid| grid.get(Cell::from_index(at))).collect();
            assert_eq!(solver.candidates(&marks), Some(Marks::new(std::array::from_fn(digits))));
        }
    }
}
