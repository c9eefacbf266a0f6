//! The layouts that puzzles are saved in.
//!
//! [`detect`] reads the start of a text and settles on one of three families: [`free`] text (a puzzle
//! a line, and typed grids), a [`table`], or [`json`]. Each family has a *step*, which reads on from
//! one record boundary to the next. A step looks ahead a bounded way, and stops with [`Stop::More`]
//! rather than decide on part of what it needs. So the records depend on the bytes alone: not on how
//! they arrive, nor on where chunks are cut.

mod columns;
mod detect;
mod fault;
mod field;
mod free;
mod json;
mod part;
mod plain;
mod printable;
mod sink;
mod table;
mod text;

pub(crate) use columns::read_solution;
pub(crate) use detect::{Hints, Origin, Refusal, SolutionUse, detect};
pub(crate) use fault::Fault;
#[cfg(feature = "python")]
pub(crate) use field::grid_of_field;
pub(crate) use field::{Reading, Value};
pub(crate) use json::{Nesting, Surroundings};
pub(crate) use part::{Format, Layout};
pub(crate) use plain::Cells;
pub(crate) use printable::{printable, spell_out};
pub(crate) use sink::Sink;
pub(crate) use text::{RECORD_LIMIT, Stop, View, count_lines, decode};
