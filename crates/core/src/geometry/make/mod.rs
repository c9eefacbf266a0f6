//! Generating and minimising. What a seed gives never changes: it depends on the random numbers, on
//! singles, and on facts such as whether a puzzle is unique, but not on how the solver finds them.

mod census;
mod dig;
mod drawer;
mod fill;
mod generator;
mod minimizer;
mod plan;
mod repeats;

pub use dig::digs_to_minimal;
pub use drawer::GeneratedPuzzle;
pub(crate) use drawer::PuzzleDrawer;
pub use generator::GeometryGenerator;
pub use minimizer::GeometryMinimizer;
pub(crate) use plan::DrawPlan;
pub(crate) use repeats::RepeatFilter;
