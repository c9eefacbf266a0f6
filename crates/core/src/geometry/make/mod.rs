//! Generating and minimising. What a seed gives never changes: it depends on the random numbers, on
//! singles, and on facts such as whether a puzzle is unique, but not on how the solver finds them.

mod census;
mod dig;
mod fill;
mod generator;
mod maker;
mod minimizer;
mod plan;

pub use dig::digs_to_minimal;
pub use generator::GeometryGenerator;
pub use maker::GeneratedPuzzle;
pub use maker::{Maker, Repeats};
pub use minimizer::GeometryMinimizer;
pub use plan::Plan;
