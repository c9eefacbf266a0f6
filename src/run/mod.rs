//! The one ordered, bounded, parallel loop that every job runs on, with cancellation and progress.

mod cancel;
mod error;
mod threads;

mod ordered;

mod feed;
mod totals;

mod pass;

pub use cancel::Cancel;
#[cfg(feature = "cli")]
pub(crate) use error::is_usage;
pub(crate) use error::{Cancelled, Result, usage};
pub(crate) use feed::ChunkSize;
pub(crate) use ordered::{Runner, Turn};
pub(crate) use pass::Pass;
#[cfg(feature = "cli")]
pub(crate) use pass::rules_of;
pub(crate) use threads::thread_count;
pub use totals::{Progress, Totals};

#[cfg(test)]
mod tests;
