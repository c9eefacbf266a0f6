//! Parquet files. The `parquet` crate expands and decodes pages; these files choose the pages, and build rows.
//!
//! ```text
//! table ─ page ─ decode ─ leaf ─ batch ─ Store
//! ```

mod batch;
mod decode;
mod field;
mod guard;
mod header;
mod leaf;
mod page;
mod plain;
mod plan;
mod scalar;
mod schema;
mod table;

pub use guard::quiet_parquet_panics;
pub(crate) use leaf::LeafRows;
pub(crate) use schema::ParquetSchema;
pub(super) use table::ParquetTable;
