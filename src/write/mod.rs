//! Writing results: atomic files, compression, and tables in every format.
//!
//! ```text
//! in each worker            in the ordered step                    in any worker
//! Value -> Rows (encoded) -> Table -> Output -> file
//!                              cuts blocks and row groups -> Backlog -> compresses them
//! ```

mod atomic;
mod backlog;
mod codec;
mod compress;
mod copies;
mod escape;
mod file;
mod format;
#[cfg(feature = "parquet")]
mod grid_pages;
mod headed;
mod huffman;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod picture;
#[cfg(feature = "parquet")]
mod row_group;
mod rows;
#[cfg(feature = "parquet")]
mod stored;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "parquet")]
mod typed;
#[cfg(unix)]
mod unix;
mod value;

pub(crate) use backlog::Backlog;
pub(crate) use copies::BinaryCopies;
#[cfg(feature = "cli")]
pub(crate) use escape::escape_markup;
pub(crate) use escape::{csv_field, json_string};
pub(crate) use file::{Closed, Output};
pub(crate) use format::{TableFormat, format_extension};
pub(crate) use picture::{write_boxed, write_grids};
pub(crate) use rows::Rows;
#[cfg(feature = "parquet")]
pub(crate) use stored::StoredType;
pub(crate) use table::Table;
#[cfg(feature = "python")]
pub(crate) use typed::{TypedColumn, TypedRows};
pub(crate) use value::{Column, ColumnType, Value};

pub(crate) use crate::read::printable;

/// Has fatal signals remove unfinished files, and a write past `ulimit -f` fail like any other.
/// It changes the whole process, so only a program's entry point may call it.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) fn install_signal_handlers() {
    #[cfg(unix)]
    unix::install_signal_handlers();
}
