//! The layouts that puzzles are saved in.
//!
//! [`detect`] reads the start of a text and settles on one of three families: [`free`] text (a puzzle
//! a line, and typed grids), a [`table`], or [`json`]. Each family has a *step*, which reads on from
//! one record boundary to the next. A step looks ahead a bounded way, and stops with [`Stop::More`]
//! rather than decide on part of what it needs. So the records depend on the bytes alone: not on how
//! they arrive, nor on where chunks are cut.

mod columns;
mod copier;
mod detect;
mod fault;
mod field;
mod free;
mod json;
mod part;
mod plain;
mod printable;
mod records;
mod table;
mod text;

pub(crate) use copier::Copier;
pub(crate) use detect::{Hints, Origin, Refusal, detect};
pub(crate) use fault::Fault;
#[cfg(feature = "python")]
pub(crate) use field::grid_of_field;
pub(crate) use json::Nesting;
pub(crate) use part::{Encoding, Format, Layout, Part};
pub(crate) use printable::{printable, spell_out};
pub(crate) use records::{Bytes, Piece, Puzzle, Record, Records};
pub(crate) use text::{RECORD_LIMIT, Stop, View, count_lines};
