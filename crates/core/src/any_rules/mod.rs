//! One interface over the classic algorithms and the general ones, so that a job is written once.
//!
//! An [`AnyPuzzle`] carries its rules. Each type here takes such puzzles, sends the classic ones to the fast
//! algorithm for 9×9 and the others to the general one, and answers in the same terms for both.
//!
//! | Here | Classic | General |
//! |---|---|---|
//! | [`AnySolver`] | `engine::Solver` | `geometry::GeometrySolver` |
//! | [`AnyGenerator`] | `generate::Puzzles`, `generate::full_grid` | `geometry::PuzzleDrawer` |
//! | [`AnyMinimizer`] | `generate::Minimizer` | `geometry::GeometryMinimizer` |
//! | [`AnyShuffler`] | `canon::Transform` | `geometry::Shuffler` |
//! | [`AnyCanonicalizer`] | `canon::canonical` | `geometry::Canonicalizer` |

// A module imports only from those listed above it.
mod per_geometry;
mod puzzle;

mod batch;

mod generator;
mod isomorphs;
mod minimizer;
mod solver;

pub use batch::{BatchSlot, PuzzleBatch};
pub use generator::AnyGenerator;
pub use isomorphs::{AnyCanonicalizer, AnyShuffler};
pub use minimizer::AnyMinimizer;
pub use puzzle::AnyPuzzle;
pub use solver::AnySolver;

#[cfg(test)]
mod tests;
