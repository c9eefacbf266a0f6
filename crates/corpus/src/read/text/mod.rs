//! Texts: lines, tables, JSON and typed grids.
//!
//! [`plan`] reads the start of a text and decides once how to read it. Each format has a *step*, which reads on
//! from one record boundary to the next. A step looks ahead a bounded way, and stops with [`Stop::More`] rather
//! than decide on part of what it needs. So the records depend on the bytes alone, and not on where chunks are
//! cut. A [skeleton](skeleton) reads the commonest records far faster than a step, and with the same result.

// A module imports only from those listed above it.
mod vector;
mod view;

mod csv;
mod element;
mod shape;
mod skeleton;

mod lists;
mod plan;

mod document;
mod found;
mod learn;
mod outline;

mod header;
mod typed;

mod step;

mod piece;
mod settle;

mod detect;

pub(super) use detect::{plan, plan_document};
pub(super) use document::{DOCUMENT_LIMIT, Document};
pub(super) use outline::SAMPLE_BYTES;
pub(super) use piece::{Bytes, Findings, LINES_NAMED, Piece};
pub(crate) use plan::Format;
pub(super) use plan::TextPlan;
pub use vector::Cells;
pub(super) use view::{BOM, RECORD_LIMIT, Stop, View, count_lines};
