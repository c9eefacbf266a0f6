//! `generate`: a range of a seed's list of puzzles.

mod odds;
mod rows;

mod job;

pub use job::{Generate, GenerateTally};
pub use odds::Odds;
