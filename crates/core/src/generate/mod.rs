//! Seeded generation and minimising of puzzles.

// A module imports only from those listed above it.
mod symmetry;

mod board;
mod fill;
mod request;

mod dig;
mod hardness;

mod goal;
mod minimize;

mod hunt;

mod puzzles;

mod generator;

pub use fill::full_grid;
pub use generator::Generator;
pub use minimize::{MinimizeError, Minimizer};
pub use puzzles::{Generated, Puzzles};
pub use request::ImpossibleRequest;
pub use symmetry::{ParseSymmetryError, Symmetry};

#[cfg(test)]
mod tests;
