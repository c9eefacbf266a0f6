//! `solve`: each puzzle's status, and its solutions.

mod answer;
mod default_rows;
mod stats;

mod job;

pub use job::Solve;
pub use stats::{Figures, SolveTally};
