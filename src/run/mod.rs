//! The ordered, bounded, parallel loop that every batch command runs on.

mod answers;
mod feed;
mod ordered;
mod threads;

pub(crate) use answers::{Answers, MALFORMED, givens};
pub(crate) use feed::{ChunkSize, Feed};
pub(crate) use ordered::{Source, Turn, run};
pub(crate) use threads::thread_count;
