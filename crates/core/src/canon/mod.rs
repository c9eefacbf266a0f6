//! Sudoku's symmetries, and the canonical form that tells whether two puzzles are the same in disguise.

mod full;
mod marks;
mod minlex;
#[cfg(test)]
mod tests;
mod transform;

#[doc(hidden)]
pub use full::full_minlex;
pub(crate) use marks::canonical_marks;
pub(crate) use minlex::minlex;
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
    (!grid.has_clash()).then(|| minlex(grid))
}
