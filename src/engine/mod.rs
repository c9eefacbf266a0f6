//! The solvers.

mod bitboard;
mod boxes;
mod dlx;
mod outcome;
#[cfg(test)]
pub(crate) mod reference;
mod simd;
mod solver;

use std::ops::ControlFlow;

pub use outcome::{Outcome, Status};
pub(crate) use simd::Simd;
pub use solver::Solver;

use crate::grid::{Cell, Digit, Grid};

/// A way of searching.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Hundreds of puzzles at once, one in each bit of a vector.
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

/// The question "has `puzzle` a solution in which the blank `cell` is not `digit`?".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub(crate) puzzle: Grid,
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
}

/// Receives solutions one by one, and breaks when it has seen enough.
pub(crate) type Visit<'a> = dyn FnMut(&Grid) -> ControlFlow<()> + 'a;
