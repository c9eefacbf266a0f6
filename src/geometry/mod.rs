//! Other sizes, from 4×4 to 25×25, and the common variants.
//!
//! A [`Geometry`] holds the rules as data. A grid is a slice of its cells' values in reading order,
//! with 0 for a blank.

mod alphabet;
mod error;
mod regions;
mod rules;
mod shape;
mod variant;

pub use alphabet::to_text;
pub(crate) use alphabet::{symbol, value_of, write_cells};
pub use error::GeometryError;
pub(crate) use regions::{SIZES, size_of_cells};
pub(crate) use rules::{BrokenRule, WrongSolution};
pub use shape::Geometry;
pub use variant::{ParseVariantError, Variant};
