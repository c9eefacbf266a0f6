//! The records of a chunk, as jobs see them: typed, and the same whatever they were read from.
//!
//! ```text
//! a text and its layout ── text ──┐
//!                                 ├── Store ── Records ── Record
//! Parquet, .npy, an array ─ rows ─┘
//! ```

mod part;
mod record;
mod rows;
mod rules;
mod store;
mod text;

pub(crate) use part::Part;
pub(crate) use record::{Record, Records};
pub(crate) use rows::{PuzzleRows, RowSchema, TypedAs};
pub(crate) use rules::PartRules;
pub(crate) use store::{Puzzle, Store};
pub(crate) use text::{Bytes, Findings, Piece};
