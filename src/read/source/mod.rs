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
mod error;
mod file;
mod item;
mod npy;
mod npy_rows;
mod open;
mod options;
#[cfg(unix)]
mod os;
#[cfg(feature = "parquet")]
mod parquet;
mod reader;
mod rows;
mod shard;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
mod window;

pub(crate) use chunk::Chunk;
pub(crate) use error::InputError;
pub(crate) use npy_rows::NpySchema;
pub(crate) use options::{ReadOptions, Source};
#[cfg(all(unix, feature = "cli"))]
pub(crate) use os::guard_mapped_files;
#[cfg(all(target_os = "linux", feature = "cli"))]
pub(crate) use os::refuse_huge_pages;
#[cfg(all(feature = "cli", feature = "parquet"))]
pub(crate) use parquet::quiet_parquet_panics;
#[cfg(feature = "parquet")]
pub(crate) use parquet::{LeafRows, ParquetSchema};
pub(crate) use reader::Reader;
#[cfg(feature = "cli")]
pub(crate) use shard::Shard;
