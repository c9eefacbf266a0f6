//! Other sizes, from 4×4 to 25×25, and the common variants.

mod alphabet;
mod canonical;
mod error;
mod make;
mod moves;
mod regions;
mod rules;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod variant;

pub use alphabet::to_text;
pub use alphabet::{count_clues, fill_symbols, symbol, value_of, write_cells};
pub use canonical::Canonicalizer;
pub use error::GeometryError;
pub(crate) use make::RepeatFilter;
pub use make::digs_to_minimal;
pub(crate) use make::{DrawPlan, PuzzleDrawer};
pub use make::{GeneratedPuzzle, GeometryGenerator, GeometryMinimizer};
pub use moves::Shuffler;
pub use regions::{SIZES, size_of_cells};
pub use rules::Place;
pub use rules::{BrokenRule, WrongSolution};
pub use search::{Answer, Answers, GeometrySolver};
pub use shape::Geometry;
pub use variant::{ParseVariantError, Variant};
