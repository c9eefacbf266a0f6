//! Other sizes, from 4×4 to 25×25, and the common variants.
//!
//! A [`Geometry`] holds the rules as data. A grid is a slice of its cells' values in reading order,
//! with 0 for a blank.
//!
//! ```
//! use ninefold::Status;
//! use ninefold::geometry::{Geometry, GeometryGenerator, GeometrySolver, Variant};
//!
//! let geometry = Geometry::new(6)?.with_variant(Variant::X)?;
//! let mut solver = GeometrySolver::new(&geometry);
//! for made in GeometryGenerator::new(&geometry, 1).puzzles(10)? {
//!     assert_eq!(solver.solve(made?.puzzle())?.status(), Status::Unique);
//! }
//! # Ok::<(), ninefold::geometry::GeometryError>(())
//! ```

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
#[cfg(feature = "files")]
pub(crate) use alphabet::{count_clues, symbol, value_of, write_cells};
pub use canonical::Canonicalizer;
pub use error::GeometryError;
pub use make::{GeneratedPuzzle, GeometryGenerator, GeometryMinimizer};
#[cfg(feature = "files")]
pub(crate) use make::{Maker, Plan, Repeats, digs_to_minimal};
pub use moves::Shuffler;
#[cfg(feature = "files")]
pub(crate) use regions::{SIZES, size_of_cells};
#[cfg(feature = "python")]
pub(crate) use rules::Place;
#[cfg(feature = "files")]
pub(crate) use rules::{BrokenRule, WrongSolution};
pub use search::{Answer, Answers, GeometrySolver};
pub use shape::Geometry;
pub use variant::{ParseVariantError, Variant};
