//! Tables: a record a row, in delimited columns.

mod header;
mod rows;
mod split;

pub(super) use header::{Header, has_puzzle_column, is_wide_header};
pub(super) use rows::Table;
