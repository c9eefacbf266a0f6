//! Seeded generation and minimising of puzzles.
//!
//! A seed stands for an endless list of puzzles, each proved unique unless other numbers of solutions are asked for.
//! Puzzle number `k` depends only on
//! the seed, the options and `k`: it is the same on any machine and in every later release. So any part
//! of the list can be made by itself, and threads or machines can share the work by ranges.
//!
//! ```
//! use ninefold::generate::{Generator, Symmetry};
//! use ninefold::logic::{self, Difficulty};
//!
//! let generator = Generator::new(7).with_symmetry(Symmetry::Rotate180).with_difficulty(Difficulty::Hard);
//! for made in generator.puzzles(0..3)? {
//!     assert!(made.solution().solves(made.puzzle()));
//!     assert_eq!(logic::rate(made.puzzle()).difficulty(), Some(Difficulty::Hard));
//! }
//! # Ok::<(), ninefold::generate::ImpossibleRequest>(())
//! ```

pub use ninefold_core::generate::{
    Generated, Generator, ImpossibleRequest, MinimizeError, Minimizer, ParsePatternError, ParseSymmetryError,
    Pattern, Puzzles, Symmetry, full_grid,
};
