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
//! adds the `corpus` module, for jobs on whole files.

pub mod canon;
pub mod generate;
pub mod geometry;
pub mod logic;

#[cfg(feature = "files")]
pub mod corpus;

#[cfg(feature = "cli")]
mod bench;

// Public only for `main.rs`. Like all that is hidden from the docs, it may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use ninefold_core::engine::{Engine, Outcome, Solver, Status};
pub use ninefold_core::grid::{Cell, Digit, Grid, ParseGridError};

/// Runs the Rust examples of the manual as tests.
#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
