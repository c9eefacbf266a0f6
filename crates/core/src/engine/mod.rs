//! The three engines, and the [`Solver`] that runs them.

mod bands;
mod batch;
mod bitboard;
pub(crate) mod boxes;
mod candidates;
mod dlx;
mod fallback;
mod job;
mod method;
mod options;
mod outcome;
#[cfg(test)]
pub(crate) mod reference;
#[cfg(test)]
mod samples;
mod simd;
mod solver;
mod stop;
#[cfg(test)]
mod tests;

pub(crate) use batch::transpose::LaneBytes;
pub(crate) use job::Probe;
pub use method::Engine;
pub use options::SolverOptions;
pub use outcome::{Outcome, Status};
pub use simd::prefetch;
pub use simd::{Simd, Step};
pub(crate) use simd::{WithWord, Word, step};
pub use solver::Solver;
pub(crate) use stop::{Deadline, Limits};
