//! Values in Arrow arrays, from a Parquet file or a caller: as grids, as bytes that can wait in a file, and as text.

mod grids;
pub(crate) mod packed;
pub(super) mod text;

pub use grids::{GridColumn, GridEntry, NO_CELL, UNEVEN_ROWS, cell_of_float, is_permuted};
