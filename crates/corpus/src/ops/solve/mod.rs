//! `solve`: each puzzle's status, and its solutions.

mod row;
mod stats;
mod template;

mod candidates;

mod job;

pub use job::Solve;
pub use stats::{SolveFigures, SolveTally};
