//! `generate`: a range of a seed's list of puzzles.

mod odds;
mod rows;

mod draws;
mod job;

pub(crate) use job::{Generate, GenerateTally};
pub(crate) use odds::Odds;
