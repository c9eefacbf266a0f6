//! Sudoku's symmetries, and the canonical form that they lead to.

mod transform;

pub use transform::Transform;
