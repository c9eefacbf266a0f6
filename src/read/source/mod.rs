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

use std::path::PathBuf;

pub(crate) use error::InputError;
#[cfg(target_os = "linux")]
pub(crate) use os::refuse_huge_pages;
pub(crate) use reader::{Chunk, Reader};
pub(crate) use shard::Shard;

use crate::read::layout::Layout;

/// Where puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    File(PathBuf),
    Stdin,
    /// Text from the command line.
    Text(String),
}

impl Source {
    /// The name used in messages.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "stdin".into(),
            Self::Text(_) => "-p".into(),
        }
    }
}

/// How to read. The default suits any command.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) layout: Option<Layout>,
    /// A column's name, or its number from 1.
    pub(crate) puzzle_column: Option<String>,
    pub(crate) no_mmap: bool,
    pub(crate) shard: Option<Shard>,
    /// The caller ignores line numbers, so a shard need not count the lines before it.
    pub(crate) no_line_numbers: bool,
    /// The caller asks for no raw bytes or other fields, so Parquet need not decode them.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    pub(crate) puzzles_only: bool,
}
