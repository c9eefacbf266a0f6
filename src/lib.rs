//! Solve, rate, generate and canonicalise Sudoku puzzles, millions at a time.
//!
//! ```
//! use ninefold::{Grid, Solver, Status};
//!
//! let puzzle: Grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let outcome = Solver::new().solve(&puzzle);
//! assert_eq!(outcome.status(), Status::Unique);
//! assert!(outcome.solution().unwrap().to_string().starts_with("812753649"));
//! # Ok::<(), ninefold::ParseGridError>(())
//! ```
//!
//! Depend on this crate with `default-features = false` to leave out the command. The feature `files` then
//! adds the `corpus` module, for jobs on whole files, and `parquet` lets it read and write Parquet.

// A module imports only from those listed above it.
mod grid;

mod random;

mod engine;

pub mod canon;
pub mod logic;

pub mod generate;

pub mod geometry;

#[cfg(feature = "files")]
mod read;

#[cfg(feature = "files")]
mod write;

#[cfg(feature = "files")]
mod run;

#[cfg(feature = "files")]
mod ops;

#[cfg(feature = "files")]
mod render;

#[cfg(feature = "cli")]
mod bench;

#[cfg(feature = "files")]
pub mod corpus;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing {
    pub use crate::read::harness::{Read, assert_cuts_do_not_matter, assert_reads_alike};
}

#[cfg(feature = "python")]
mod python;

pub use engine::{Engine, Outcome, Solver, Status};
pub use grid::{Cell, Digit, Grid, ParseGridError};

/// Runs the Rust examples of the manual as tests.
#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/duplicates.md")]
#[doc = include_str!("../docs/rate.md")]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
