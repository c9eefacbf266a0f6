//! What does not fit in memory: a queue in a temporary file, and a sorter that is built on it.

mod queue;
mod sorter;

pub use queue::SpillError;
pub(crate) use queue::{Queue, pack};
pub(crate) use sorter::{Sorted, SortedReader, Sorter};
