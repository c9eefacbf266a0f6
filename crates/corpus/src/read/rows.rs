//! Puzzles that are values already, and not text to be cut into lines.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::roles::{Field, Roles};
use super::store::RecordStore;
use ninefold_core::grid::Grid;

/// The columns and types of a binary file, which give meaning to the raw bytes of its rows.
pub(crate) trait RowSchema: Any + fmt::Debug + Send + Sync {
    /// The text of each of a row's columns.
    fn texts<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, [u8]>>;
}

/// Appends a row of CSV.
pub(super) fn write_csv(fields: impl IntoIterator<Item = impl AsRef<[u8]>>, out: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
    writer.write_record(fields).expect("writing to memory cannot fail");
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

    /// The names of the columns of a caller's array, whose first is the puzzle. One called `solution` holds the
    /// stated solutions, or the answers to score.
    fn names(&self) -> Vec<String> {
        vec!["puzzle".into()]
    }

    fn field(&self, row: usize, column: usize) -> Field<'_>;

    /// Pushes exactly one record for each of `rows`.
    fn append(&self, rows: Range<usize>, roles: &Roles, store: &mut RecordStore) {
        rows.for_each(|row| self.append_any(row, roles, store));
    }

    /// Pushes a row by the text of its fields, which is slow, and right for any row.
    fn append_any(&self, row: usize, roles: &Roles, store: &mut RecordStore) {
        let fields: Vec<_> = (0..roles.names.len()).map(|column| self.field(row, column)).collect();
        store.push(roles.read(&fields, &[]), store.next_row());
    }

    /// A field other than the puzzle, in the form that it is kept in. Only Parquet has any but text.
    fn kept_field(&self, _row: usize, _field: usize, _form: KeptAs) -> Option<Vec<u8>> {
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

    fn field(&self, row: usize, _: usize) -> Field<'_> {
        Field::new(self[row].to_string().into_bytes())
    }

    fn append(&self, rows: Range<usize>, roles: &Roles, store: &mut RecordStore) {
        match roles.geometry.size() {
            9 => self[rows].iter().for_each(|&grid| store.push_grid(grid, None)),
            _ => rows.for_each(|row| self.append_any(row, roles, store)),
        }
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
