//! Explaining the puzzles of a corpus, or a game in progress.

mod job;
mod player;

pub use job::Explain;
pub use player::read_board;
