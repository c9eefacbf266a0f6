//! The changes that turn a puzzle into an equivalent one.

use crate::grid::{Cell, Digit, Grid, Marks};
use crate::random::Random;

/// One of the 3,359,232 cell symmetries of Sudoku, with a relabelling of the digits.
///
/// A symmetry may transpose the grid, and reorders the bands, the stacks, the rows within each band and
/// the columns within each stack. The result is an *isomorph*: it has as many solutions as the original,
/// and they are the original's solutions under the same transform.
///
/// ```
/// use ninefold::canon::Transform;
/// use ninefold::{Grid, Solver};
///
/// let puzzle: Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// let solution = *Solver::new().solve(&puzzle).solution().unwrap();
/// let transform = Transform::seeded(42, 0);
/// assert_ne!(transform.apply(&puzzle), puzzle);
/// assert!(transform.apply(&solution).solves(&transform.apply(&puzzle)));
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Whether the source is transposed first.
    transposed: bool,
    /// The source row, from 0, of each row of the result.
    rows: [u8; 9],
    /// The source column, from 0, of each column of the result.
    columns: [u8; 9],
    /// The new value of each value. A blank, 0, stays blank.
    labels: [u8; 10],
}

impl Transform {
    /// Transform number `index` of the uniformly random sequence that `seed` names. The same two
    /// numbers give the same transform on every platform and in every release.
    ///
    /// ```
    /// use ninefold::canon::Transform;
    ///
    /// assert_eq!(Transform::seeded(7, 0), Transform::seeded(7, 0));
    /// assert_ne!(Transform::seeded(7, 0), Transform::seeded(7, 1));
    /// ```
    pub fn seeded(seed: u64, index: u64) -> Self {
        Self::random(&mut Random::new(seed, index))
    }

    /// A uniform draw. Stored seeds depend on the order of the steps.
    pub(crate) fn random(random: &mut Random) -> Self {
        let transposed = random.below(2) == 1;
        let rows = random_lines(random);
        let columns = random_lines(random);
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut labels[1..]);
        Self { transposed, rows, columns, labels }
    }

    /// The isomorph of `grid` under this transform.
    ///
    /// ```
    /// use ninefold::Grid;
    /// use ninefold::canon::Transform;
    ///
    /// let grid: Grid = format!("{:.<81}", "123").parse()?;
    /// assert_eq!(Transform::seeded(1, 0).apply(&grid).clues(), 3);
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn apply(&self, grid: &Grid) -> Grid {
        Grid::from_valid_values(self.rearrange(|source| self.labels[usize::from(grid.values()[source])]))
    }

    /// As [`Self::apply`], for pencil marks.
    pub(crate) fn apply_to_marks(&self, marks: &Marks) -> Marks {
        let relabel = |digit: Digit| Digit::from_index(usize::from(self.labels[digit.index() + 1] - 1));
        Marks::new(self.rearrange(|source| marks[Cell::from_index(source)].iter().map(relabel).collect()))
    }

    /// The cells of the result, each made from the position of its source cell.
    #[inline]
    fn rearrange<T: Copy + Default>(&self, from_source: impl Fn(usize) -> T) -> [T; 81] {
        let (row_step, column_step) = if self.transposed { (1, 9) } else { (9, 1) };
        let mut cells = [T::default(); 81];
        for (line, &row) in cells.chunks_exact_mut(9).zip(&self.rows) {
            for (cell, &column) in line.iter_mut().zip(&self.columns) {
                *cell = from_source(usize::from(row * row_step + column * column_step));
            }
        }
        cells
    }
}

/// An order of the nine rows (or columns) that keeps each band (or stack) together.
fn random_lines(random: &mut Random) -> [u8; 9] {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut bands);
    for band in &mut bands {
        random.shuffle(band);
    }
    std::array::from_fn(|line| bands[line / 3][line % 3])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    const PUZZLE: &str = "26...31..8...7..5.17..963......3...5.8.12..6.79..6...2.......7.32..1..9.9.6......";
    const SOLUTION: &str =
        "269583147834271956175496328642739815583124769791865432418952673327618594956347281";

    #[test]
    fn seeds_keep_their_meaning() {
        let shuffled = |seed, index| Transform::seeded(seed, index).apply(&PUZZLE.parse().unwrap());
        let found = [shuffled(0, 0), shuffled(42, 1), shuffled(u64::MAX, u64::MAX)];
        assert_eq!(
            found.map(|grid| grid.to_string()),
            [
                "2....71.613...25.7.5..8...4.1.6..3.5.67.1.4...2.8......7..3.6.2.......13....5....",
                ".294..57357...............43415.2.9......7...79.3...21......63...629...745.......",
                ".89.37..6..5.8..2..74..6..9.5.94..7..38.7.4......6.2...46.9..3........8.7.3......"
            ]
        );
    }

    #[test]
    fn a_transformed_solution_solves_the_transformed_puzzle() {
        let (puzzle, solution): (Grid, Grid) = (PUZZLE.parse().unwrap(), SOLUTION.parse().unwrap());
        for transform in (0..200).map(|index| Transform::seeded(1, index)) {
            let isomorph = transform.apply(&puzzle);
            assert_eq!(isomorph.clues(), puzzle.clues());
            assert!(transform.apply(&solution).solves(&isomorph));
            assert_eq!(transform.apply_to_marks(&Marks::from(&puzzle)), Marks::from(&isomorph));
        }
    }

    #[test]
    fn every_order_of_rows_and_columns_is_drawn() {
        let drawn: Vec<_> = (0..50_000).map(|index| Transform::seeded(2, index)).collect();
        assert_eq!(drawn.iter().map(|t| (t.transposed, t.rows)).collect::<HashSet<_>>().len(), 2 * 1296);
        assert_eq!(drawn.iter().map(|t| t.columns).collect::<HashSet<_>>().len(), 1296);
    }
}
