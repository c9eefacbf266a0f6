//! JSON Lines, and JSON documents that hold lists of records.

mod document;
mod fields;
mod records;
mod scan;
mod shape;
mod skeleton;
mod survey;

pub(crate) use document::{Nesting, Surroundings};
pub(crate) use fields::members;
pub(super) use records::Json;
pub(super) use shape::is_json;
pub(super) use survey::detect_json;
