//! Writing results: atomic files, compression, and tables in every format.
//!
//! ```text
//! in each worker                in the ordered step                    in any worker
//! OutputValue -> EncodedRows -> TableWriter -> Output -> file
//!                                 cuts blocks and row groups -> Backlog -> compresses them
//! ```

mod atomic;
mod backlog;
mod batch;
mod codec;
mod compress;
mod copies;
mod escape;
mod file;
mod format;
mod headed;
mod huffman;
mod npy;
mod npz;
mod parquet;
mod picture;
mod row_group;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod text_pages;
#[cfg(unix)]
mod unix;
mod value;

pub(crate) use backlog::Backlog;
pub use batch::Repeats;
pub(crate) use copies::BinaryCopies;
pub use file::{Closed, Output};
pub use format::{TableFormat, document_format, format_extension};
pub(crate) use picture::write_boxed;
pub(crate) use rows::EncodedRows;
pub use table::TableWriter;
pub use value::{ColumnType, OutputColumn, OutputValue};

pub use crate::read::printable;

/// Has fatal signals remove unfinished files, and a write past `ulimit -f` fail like any other.
/// It changes the whole process, so only a program's entry point may call it.
pub fn install_signal_handlers() {
    #[cfg(unix)]
    unix::install_signal_handlers();
}
