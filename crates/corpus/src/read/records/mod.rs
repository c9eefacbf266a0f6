//! The records of a chunk, as jobs see them: typed, and the same whatever they were read from.
//!
//! ```text
//! a text and its layout ── text ──┐
//!                                 ├── RecordStore ── Records ── Record
//! Parquet, .npy, an array ─ rows ─┘
//! ```

mod part;
mod record;
mod rows;
mod rules;
mod store;
mod text;

pub(crate) use part::Part;
pub use record::{Record, Records};
pub use rows::PuzzleRows;
pub(crate) use rows::{KeptAs, RowSchema};
pub use rules::PartRules;
pub use store::RecordStore;
pub use text::Findings;
pub(crate) use text::{Bytes, Piece};
