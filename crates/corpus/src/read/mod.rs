//! Reading corpora: from a source of bytes, through a plan that is made once, to chunks of records.
//!
//! ```text
//! source ─┬─ text: lines, tables, JSON, typed grids ─┬─ fields ─ roles ─ find ─▶ store ─ records
//!         └─ rows: Parquet, NumPy, arrays in memory ─┘
//! ```

// A module imports only from those listed above it.
mod printable;
mod rules;
mod shard;

mod arrow;
mod error;
mod fault;
mod options;

mod find;

mod roles;

mod json;
mod store;

mod attempts;
mod rows;
mod text;

mod part;

mod copier;
mod records;

mod source;

#[cfg(any(test, feature = "fuzzing"))]
pub mod test_harness;
#[cfg(test)]
mod tests;

pub(crate) use arrow::packed;
pub use arrow::{GridColumn, GridEntry, NO_CELL, UNEVEN_ROWS, cell_of_float, is_permuted};
pub use attempts::answers;
pub(crate) use copier::{Copier, line_end};
pub use error::InputError;
pub use fault::Fault;
pub(crate) use find::final_answer;
pub use find::{Notation, Reading, Value};
pub use json::field as json_field;
pub(crate) use json::{encode as json_value, entries as json_entries};
pub use options::{Layout, ReadOptions, SolutionUse, encoding_named};
pub(crate) use part::Part;
pub use printable::printable;
pub(crate) use printable::{is_formula, spell_out};
pub use records::{Record, Records};
pub(crate) use roles::OtherGrid;
pub use roles::{Field, Roles};
pub(crate) use rows::KeptAs;
pub use rows::PuzzleRows;
pub use rules::RuleChoice;
pub use shard::Shard;
#[cfg(unix)]
pub use source::guard_mapped_files;
pub use source::quiet_parquet_panics;
#[cfg(target_os = "linux")]
pub use source::refuse_huge_pages;
pub(crate) use source::{Chunk, Metadata, NpySchema, NpyShape, ParquetColumn, ParquetSchema, Units};
pub use source::{NamedFields, Reader, Source, read_small_table};
pub use store::RecordStore;
pub use text::Cells;
pub(crate) use text::Format as TextFormat;
