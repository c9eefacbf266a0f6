//! Files, streams, archives and arrays, cut into chunks of records.
//!
//! ```text
//! Source ─ item ─ unpack ─┬─ window ─ cursor ─ text ─┬─ Chunk
//!           ▲             ├─ parquet, npy ─── rows ──┘
//!           └─────────────┴─ archive
//! ```

mod archive;
mod chunk;
mod codec;
mod cursor;
mod file;
mod item;
mod npy;
mod npy_array;
mod npy_rows;
mod open;
#[cfg(unix)]
mod os;
mod parquet;
mod reader;
mod rows;
mod small_table;
mod stream;
mod text;
mod unpack;
mod window;

pub(crate) use chunk::Chunk;
pub use item::Source;
pub(crate) use npy_rows::{NpySchema, NpyShape};
#[cfg(unix)]
pub use os::guard_mapped_files;
#[cfg(target_os = "linux")]
pub use os::refuse_huge_pages;
pub use parquet::quiet_parquet_panics;
pub(crate) use parquet::{Metadata, ParquetColumn, ParquetSchema, Units};
pub use reader::Reader;
pub use small_table::{NamedFields, read_small_table};
