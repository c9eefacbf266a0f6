//! The layouts that puzzles are saved in.
#![allow(dead_code, unused_imports)]

mod copier;
mod part;
mod records;

pub(crate) use copier::Copier;
pub(crate) use part::{Layout, Part};
pub(crate) use records::{Fault, Puzzle, Record, Records};
