//! Files, streams and archives, cut into chunks of records.
//!
//! ```text
//! Source ─ item ─ unpack ─┬─ text ─── window ─ cursor ─ Chunk
//!           ▲             ├─ parquet ───┘
//!           └─────────────┴─ archive
//! ```

mod archive;
mod cursor;
mod error;
mod item;
mod options;
#[cfg(unix)]
mod os;
#[cfg(feature = "parquet")]
mod parquet;
mod reader;
mod shard;
#[cfg(test)]
mod tests;
mod unpack;
mod watch;
mod window;

pub(crate) use error::InputError;
pub(crate) use options::{ReadOptions, Source};
#[cfg(unix)]
pub(crate) use os::guard_mapped_files;
#[cfg(target_os = "linux")]
pub(crate) use os::refuse_huge_pages;
pub(crate) use reader::{Chunk, Reader};
pub(crate) use shard::Shard;
