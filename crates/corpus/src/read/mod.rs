//! Reading corpora: from a source of bytes, through a layout that is decided once, to chunks of records.

mod arrow;
mod copier;
pub mod harness;
mod layout;
mod records;
mod source;

pub(crate) use arrow::packed;
pub use arrow::{GridColumn, GridEntry, NO_CELL, UNEVEN_ROWS, cell_of_float, is_permuted};
pub(crate) use copier::Copier;
pub use layout::Layout;
pub use layout::{Fault, printable};
pub(crate) use layout::{FaultCause, SolutionUse, spell_out};
pub use layout::{Notation, Reading, Value, grid_of_field, puzzle_of_field};
pub(crate) use records::{KeptAs, Part};
pub use records::{PartRules, Record, Records};
pub use records::{PuzzleRows, RecordStore};
pub use source::Shard;
#[cfg(unix)]
pub use source::guard_mapped_files;
pub use source::quiet_parquet_panics;
#[cfg(target_os = "linux")]
pub use source::refuse_huge_pages;
pub(crate) use source::{Chunk, NpySchema};
pub use source::{InputError, ReadOptions, Reader, Source};
pub(crate) use source::{Metadata, ParquetColumn, ParquetSchema, Units};
pub use source::{NamedFields, read_small_table};
