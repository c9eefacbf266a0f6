//! Sudoku's symmetries, and the canonical form that tells whether two puzzles are the same in disguise.

mod full;
mod marks;
mod minlex;
#[cfg(test)]
mod tests;
mod transform;

pub use marks::canonical_marks;
pub use minlex::minlex;
pub use transform::Transform;

use crate::grid::Grid;

/// The *minlex* form of a grid: of all its isomorphs, the one with the smallest text, blanks sorting
/// first. `None` if two clues clash.
///
/// The grid may have any number of clues and any number of solutions, including none.
///
/// ```
/// use ninefold::Grid;
/// use ninefold::canon::{Transform, canonical};
///
/// let puzzle: Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// let disguised = Transform::seeded(42, 0).apply(&puzzle);
/// assert_eq!(canonical(&disguised), canonical(&puzzle));
/// assert!(canonical(&puzzle).unwrap().to_string().starts_with("........1"));
///
/// let clashing: Grid = format!("{:.<81}", "11").parse()?;
/// assert_eq!(canonical(&clashing), None);
/// # Ok::<(), ninefold::ParseGridError>(())
/// ```
pub fn canonical(grid: &Grid) -> Option<Grid> {
    (!has_clash(grid)).then(|| minlex(grid))
}

/// Whether [`Grid::clash`] would find anything, without its unpredictable branches.
pub fn has_clash(grid: &Grid) -> bool {
    // A unit's tally counts each digit in four bits of its own; a count over 1 sets one of the upper three.
    const TALLY: [u64; 16] = {
        let mut tally = [0; 16];
        let mut digit = 1;
        while digit <= 9 {
            tally[digit] = 1 << (4 * digit);
            digit += 1;
        }
        tally
    };
    let (mut tallies, mut columns) = (0, [0; 9]);
    for band in grid.values().as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for cells in band.as_chunks::<9>().0 {
            let mut row = 0;
            for (column, &value) in cells.iter().enumerate() {
                let tally = TALLY[usize::from(value & 15)];
                row += tally;
                columns[column] += tally;
                boxes[column / 3] += tally;
            }
            tallies |= row;
        }
        tallies |= boxes[0] | boxes[1] | boxes[2];
    }
    columns.iter().fold(tallies, |all, column| all | column) & 0xeeee_eeee_eeee_eeee != 0
}
