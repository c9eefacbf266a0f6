//! `solve`: each puzzle's status, and its solutions.

mod default_rows;
mod row;
mod stats;

mod job;

pub use job::Solve;
pub use stats::{SolveFigures, SolveTally};
