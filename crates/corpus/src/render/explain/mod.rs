//! Explaining the puzzles of a corpus, or a game in progress.

mod job;
mod player;

pub use job::{Explain, ExplainTally};
pub use player::read_board;
