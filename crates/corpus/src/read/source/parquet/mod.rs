//! Parquet files. The `parquet` crate turns pages into Arrow arrays. These files choose the pages, so that all
//! threads can decode one row group, and no page is expanded before its size is known to be within a limit.
//!
//! The crate's own reader of files would do for flat columns, but not for lists in pages of version 1, as DuckDB and
//! older pyarrow write them. On a million grids in one such row group, a single reader is 60% of `solve`'s work,
//! all on one thread, and a reader for each batch costs seven times as much, since it skips by decoding. It also
//! bounds no page, and never ends a skip over damaged levels.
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

pub(crate) use column::{ParquetColumn, Units};
pub(super) use guard::guarded;
pub use guard::quiet_parquet_panics;
pub(crate) use schema::{Metadata, ParquetSchema};
pub(super) use table::ParquetTable;
