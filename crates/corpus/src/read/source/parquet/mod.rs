//! Parquet files. The `parquet` crate turns pages into Arrow arrays. These files choose the pages, so that all
//! threads can decode one row group, and no page is expanded before its size is known to be within a limit.
//!
//! ```text
//! table ─ batch ─ pages ─ expand
//!   └──── rows ─ RecordStore
//! ```

mod batch;
mod column;
mod expand;
mod feed;
mod guard;
mod pages;
mod pandas;
mod plan;
mod rows;
mod schema;
mod table;

pub(crate) use column::ParquetColumn;
pub(super) use guard::guarded;
pub use guard::quiet_parquet_panics;
pub(crate) use schema::ParquetSchema;
pub(super) use table::ParquetTable;
