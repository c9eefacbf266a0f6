//! Puzzles that are values already, and not text to be cut into lines.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::store::RecordStore;
use crate::read::layout::Fault;
use ninefold_core::grid::Grid;

/// The columns and types of a binary file, which give meaning to the raw bytes of its rows.
pub(crate) trait RowSchema: Any + fmt::Debug + Send + Sync {
    /// Appends a row as a line of text.
    fn write_line(&self, raw: &[u8], out: &mut Vec<u8>);
}

/// The form in which a kept field goes to the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeptAs {
    Text,
    Json,
    /// A packed value of its Parquet column.
    Packed,
}

/// A table in memory with a puzzle in each row: a caller's array, or rows decoded from a binary file.
/// Workers read different ranges of it at the same time. Rows count from 0.
#[expect(clippy::len_without_is_empty, reason = "nothing asks")]
pub trait PuzzleRows: Send + Sync {
    fn len(&self) -> usize;

    /// What stands for a file's name in messages and in the `file` column.
    fn name(&self) -> &str {
        "array"
    }

    /// The number of rows in each of its grids.
    fn size(&self) -> usize {
        9
    }

    /// Pushes exactly one puzzle, or fault, for each of `rows`.
    fn append(&self, rows: Range<usize>, store: &mut RecordStore);

    /// The names of the columns other than the puzzle.
    fn field_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The position among [`Self::field_names`] of the stated solutions, or of the answers to score.
    fn solution_field(&self) -> Option<usize> {
        None
    }

    /// One of a row's other values, as text. A missing value is empty.
    fn field(&self, _row: usize, _field: usize) -> Cow<'_, str> {
        Cow::Borrowed("")
    }

    /// The same value in the form that it is kept in. Only Parquet has any but text.
    fn kept_field(&self, row: usize, field: usize, _form: KeptAs) -> Vec<u8> {
        self.field(row, field).into_owned().into_bytes()
    }

    /// The cells of the solution that a row states, if [`Self::append`] did not push them with its puzzle.
    fn solution_cells(&self, _row: usize) -> Option<Result<Vec<u8>, Fault>> {
        None
    }

    /// The row as a file of copies holds it.
    fn raw(&self, _row: usize) -> &[u8] {
        &[]
    }
}

impl PuzzleRows for Vec<Grid> {
    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn append(&self, rows: Range<usize>, store: &mut RecordStore) {
        self[rows].iter().for_each(|&grid| store.push_grid(grid));
    }
}

impl fmt::Debug for dyn PuzzleRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rows", self.len())
    }
}

/// An array is equal only to itself.
impl PartialEq for dyn PuzzleRows {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other)
    }
}

impl Eq for dyn PuzzleRows {}
