//! Solving any geometry.
//!
//! Batches go to the [`lanes`]. A handful of puzzles, the largest sizes and whatever the lanes leave go
//! to [`backtrack`], which walks the same tree one puzzle at a time. Where that stalls, [`learn`] takes over.

mod answers;
pub(super) mod backtrack;
mod lanes;
mod learn;
pub(super) mod network;
mod overlaps;
pub(super) mod singles;
mod solver;

pub use answers::{Answer, Answers};
pub use solver::GeometrySolver;
