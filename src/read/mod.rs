//! Reading corpora: from a source of bytes, through a layout that is decided once, to chunks of records.

mod layout;
mod source;

#[cfg(feature = "python")]
pub(crate) use layout::grid_of_field;
pub(crate) use layout::{Copier, Fault, Layout, Part, Puzzle, Record, Records, printable, spell_out};
#[cfg(target_os = "linux")]
pub(crate) use source::refuse_huge_pages;
pub(crate) use source::{Chunk, InputError, ReadOptions, Reader, Shard, Source};
