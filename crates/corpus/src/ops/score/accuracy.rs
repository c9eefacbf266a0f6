//! How many of an answer's cells are right.

use ninefold_core::geometry::Geometry;

/// What a search for two solutions finds.
pub(super) enum Solutions {
    None,
    One(Vec<u8>),
    Several(Vec<u8>, Vec<u8>),
}

/// The share of the puzzle's blank cells on which `answer` agrees with the closest solution. `None` if there is
/// no solution. `solve` takes the puzzle with more of its cells filled.
pub(super) fn cell_accuracy(
    geometry: &Geometry,
    (puzzle, answer): (&[u8], &[u8]),
    solutions: Solutions,
    solve: impl FnMut(&[u8]) -> Solutions,
) -> Option<f64> {
    if matches!(solutions, Solutions::None) {
        return None;
    }
    // Enough for every 4×4 puzzle, and for 100 solutions up to 9×9. A search of a larger grid is far slower.
    let searches = if geometry.size() <= 9 { 1200 } else { 16 };
    let blanks = puzzle.iter().filter(|&&given| given == 0).count();
    let mut closest =
        Closest { size: geometry.size(), puzzle, answer, solve, searches, most: 0, ceiling: blanks };
    if matches!(solutions, Solutions::Several(..)) {
        closest.start_near_the_answer(geometry);
    }
    closest.explore(&mut puzzle.to_vec(), solutions, blanks);
    Some(closest.most as f64 / blanks.max(1) as f64)
}

/// A branch-and-bound search for the solution that has most in common with the answer.
struct Closest<'a, Solve> {
    size: usize,
    puzzle: &'a [u8],
    answer: &'a [u8],
    solve: Solve,
    /// How many more times `solve` may be called.
    searches: usize,
    /// The most cells in common so far, and the most that there can be.
    most: usize,
    ceiling: usize,
}

impl<Solve: FnMut(&[u8]) -> Solutions> Closest<'_, Solve> {
    fn consider(&mut self, solution: &[u8]) {
        let cells = self.puzzle.iter().zip(self.answer.iter().zip(solution));
        self.most = self.most.max(cells.filter(|&(&given, (a, b))| given == 0 && a == b).count());
    }

    /// An answer with a few slips is completed at once from its cells that repeat no digit of a unit.
    fn start_near_the_answer(&mut self, geometry: &Geometry) {
        let is_digit = |value: u8| (1..=self.size).contains(&usize::from(value));
        let merge = |(&given, &value): (&u8, &u8)| if given == 0 && is_digit(value) { value } else { given };
        let merged: Vec<u8> = self.puzzle.iter().zip(self.answer).map(merge).collect();
        let mut sound = merged.clone();
        for unit in geometry.units() {
            let cells = || unit.iter().map(|&cell| usize::from(cell));
            for cell in
                cells().filter(|&cell| cells().any(|other| other != cell && merged[other] == merged[cell]))
            {
                sound[cell] = self.puzzle[cell];
            }
        }
        self.ceiling -= merged.iter().filter(|&&value| value == 0).count() + usize::from(sound != merged);
        if let Solutions::One(solution) | Solutions::Several(solution, _) = (self.solve)(&sound) {
            self.consider(&solution);
        }
    }

    /// Looks among the `solutions` of `partial`, which have at most `possible` cells in common with the answer.
    fn explore(&mut self, partial: &mut [u8], solutions: Solutions, possible: usize) {
        let (one, other) = match solutions {
            Solutions::None => return,
            Solutions::One(solution) => return self.consider(&solution),
            Solutions::Several(one, other) => (one, other),
        };
        self.consider(&one);
        self.consider(&other);
        let Some(cell) = one.iter().zip(&other).position(|(a, b)| a != b) else { return };
        let (wanted, digits) = (self.answer[cell], 1..=self.size as u8);
        for digit in
            digits.clone().filter(|&digit| digit == wanted).chain(digits.filter(|&digit| digit != wanted))
        {
            let possible = possible - usize::from(digit != wanted);
            if self.searches == 0 || possible.min(self.ceiling) <= self.most {
                break;
            }
            self.searches -= 1;
            partial[cell] = digit;
            let solutions = (self.solve)(partial);
            self.explore(partial, solutions, possible);
        }
        partial[cell] = 0;
    }
}
