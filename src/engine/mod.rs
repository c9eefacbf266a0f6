//! The three engines, and the [`Solver`] that runs them.

mod batch;
mod bitboard;
mod boxes;
mod dlx;
mod job;
mod outcome;
#[cfg(test)]
pub(crate) mod reference;
mod simd;
mod solver;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub(crate) use job::Probe;
use job::Puzzles;
pub use outcome::{Outcome, Status};
pub(crate) use simd::Simd;
pub use solver::Solver;

use crate::grid::Grid;

/// Receives solutions one by one, and breaks when it has seen enough.
pub(crate) type Visit<'a> = dyn FnMut(&Grid) -> ControlFlow<()> + 'a;

/// A way of searching. All give the same statuses and counts.
///
/// ```
/// use ninefold::{Engine, Grid, Solver, Status};
///
/// for engine in [Engine::Batch, Engine::Bitboard, Engine::Dlx] {
///     assert_eq!(Solver::new().with_engine(engine).solve(&Grid::EMPTY).status(), Status::Multiple);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Hundreds of puzzles at once, one in each bit of a vector. A handful go to the bitboard.
    #[default]
    Batch,
    /// One puzzle at a time, on bit masks.
    Bitboard,
    /// One puzzle at a time, by dancing links.
    Dlx,
}

impl Engine {
    pub(crate) const ALL: [Self; 3] = [Self::Batch, Self::Bitboard, Self::Dlx];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Bitboard => "bitboard",
            Self::Dlx => "dlx",
        }
    }
}
