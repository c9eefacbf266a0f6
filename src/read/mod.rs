//! Reading corpora: from a source of bytes, through a layout that is decided once, to chunks of records.

mod copier;
#[cfg(any(test, feature = "fuzzing"))]
pub mod harness;
mod layout;
mod records;
mod source;

pub(crate) use copier::Copier;
#[cfg(feature = "cli")]
pub(crate) use layout::Layout;
pub(crate) use layout::{Fault, FaultCause, SolutionUse, printable, spell_out};
#[cfg(feature = "python")]
pub(crate) use layout::{Notation, Reading, Value, grid_of_field, puzzle_of_field};
pub(crate) use records::{Part, PartRules, Puzzle, Record, Records, RowSchema, TypedAs};
#[cfg(feature = "python")]
pub(crate) use records::{PuzzleRows, Store};
#[cfg(feature = "cli")]
pub(crate) use source::Shard;
#[cfg(all(unix, feature = "cli"))]
pub(crate) use source::guard_mapped_files;
#[cfg(all(feature = "cli", feature = "parquet"))]
pub(crate) use source::quiet_parquet_panics;
#[cfg(all(target_os = "linux", feature = "cli"))]
pub(crate) use source::refuse_huge_pages;
pub(crate) use source::{Chunk, InputError, NpySchema, ReadOptions, Reader, Source};
#[cfg(feature = "parquet")]
pub(crate) use source::{LeafRows, ParquetSchema};
