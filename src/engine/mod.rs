//! The three engines, and the [`Solver`] that runs them.

mod batch;
mod bitboard;
mod boxes;
mod dlx;
mod job;
mod method;
mod outcome;
#[cfg(test)]
pub(crate) mod reference;
mod simd;
mod solver;
mod stop;
#[cfg(test)]
mod tests;

pub(crate) use job::Probe;
pub use method::Engine;
pub use outcome::{Outcome, Status};
pub(crate) use simd::Simd;
pub use solver::Solver;
