//! `generate`: a range of a seed's list of puzzles.

mod odds;
mod rows;

mod draws;
mod job;

#[cfg(feature = "cli")]
pub(crate) use job::{Generate, GenerateTally};
#[cfg(feature = "cli")]
pub(crate) use odds::Odds;
