//! Seeded generation and minimising of puzzles.

// A module imports only from those listed above it.
mod pattern;
mod symmetry;
mod trials;

mod fill;
mod request;
mod solved;

mod descent;
mod dig;
mod hardness;
mod resistance;

mod goal;
mod minimize;

mod search;

mod puzzles;

mod generator;

pub use fill::full_grid;
pub use generator::Generator;
pub(crate) use goal::Goal;
pub use minimize::{MinimizeError, Minimizer};
pub use pattern::{ParsePatternError, Pattern};
pub use puzzles::{Generated, Puzzles};
pub use request::{ImpossibleRequest, PuzzleRequest};
pub(crate) use request::{count_patterns, require};
pub use symmetry::{ParseSymmetryError, Symmetry};

#[cfg(test)]
mod tests;
