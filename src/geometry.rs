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

pub use ninefold_core::geometry::{
    Answer, Answers, Canonicalizer, GeneratedPuzzle, Geometry, GeometryError, GeometryGenerator,
    GeometryMinimizer, GeometrySolver, ParseVariantError, Shuffler, Variant, to_text,
};
