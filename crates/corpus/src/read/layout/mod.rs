//! The layouts that puzzles are saved in.
//!
//! [`detect`] reads the start of a text and decides its layout once: [`free`] text (a puzzle a line, and
//! typed grids), a [`table`], or [`json`]. Every record is then held to it. Tables, JSON and Parquet
//! share one way to choose columns ([`Sample`]) and to read a row ([`Columns`]).
//!
//! Each layout has a *step*, which reads on from one record boundary to the next. A step looks ahead a
//! bounded way, and stops with [`Stop::More`] rather than decide on part of what it needs. So the records
//! depend on the bytes alone: not on how they arrive, nor on where chunks are cut. A layout's
//! `read_plain` reads the commonest records far faster than its step, and with the same result.

mod columns;
mod detect;
mod fault;
mod format;
mod free;
mod hints;
mod json;
mod names;
mod printable;
mod programs;
mod sample;
mod search;
mod sink;
mod sizes;
mod symbols;
mod table;
mod text;
mod value;
mod variants;
mod vector;
mod wide;

pub use columns::Columns;
pub(crate) use detect::detect;
pub use fault::Fault;
pub(crate) use fault::FaultCause;
pub(crate) use format::TextFormat;
pub(crate) use hints::{Hints, Refusal, SolutionUse};
pub use hints::{Layout, Origin};
pub(crate) use json::members;
pub(crate) use json::{Nesting, Surroundings};
pub(crate) use names::names_solutions;
pub use printable::printable;
pub(crate) use printable::spell_out;
pub(crate) use sample::{SAMPLE_ROWS, Sample};
pub use search::puzzle_of_field;
pub(crate) use sink::{LateColumn, Parsed, Sink};
pub use sizes::Notation;
pub(crate) use text::{RECORD_LIMIT, Stop, View, count_lines, decode};
pub use value::grid_of_field;
pub use value::{Reading, Value};
pub(crate) use vector::Cells;
