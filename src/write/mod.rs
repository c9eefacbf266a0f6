//! Writing results: atomic files, and tables as CSV, JSON Lines or Parquet.

mod atomic;
mod escape;
mod file;
#[cfg(feature = "parquet")]
mod parquet;
mod picture;
mod table;
#[cfg(unix)]
mod unix;
mod value;

pub(crate) use escape::{csv_field, escape_markup};
pub(crate) use file::{Closed, Output, format_extension};
pub(crate) use picture::write_grids;
pub(crate) use table::{Rows, Table, TableFormat};
pub(crate) use value::{Column, ColumnType, Value};

pub(crate) use crate::read::printable;

/// Why writing to a file would lose data.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("it is also an input; choose another name")]
    AlsoInput,
    #[error("two outputs have this name")]
    AlsoOutput,
}
