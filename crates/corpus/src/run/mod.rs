//! The one ordered, bounded, parallel loop that every job runs on, with cancellation and progress.

mod cancel;
mod error;
mod threads;

mod ordered;

mod feed;
mod totals;

mod pass;

pub use cancel::Cancel;
pub use error::is_usage;
pub use error::{Cancelled, Result, usage};
pub use feed::{ChunkSize, Piece};
pub use ordered::{Runner, Turn};
pub use pass::Pass;
pub use threads::thread_count;
pub use totals::{Progress, Totals};

#[cfg(test)]
mod tests;
