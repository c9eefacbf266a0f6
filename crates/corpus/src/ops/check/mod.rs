//! `check`: what is wrong with each record, if anything.

mod problem;
mod tally;

mod inspect;
mod note;

mod job;
mod report;

mod sorting;

pub(crate) use inspect::why_wrong;
pub use job::Check;
pub use problem::Problem;
pub use sorting::Sorting;
