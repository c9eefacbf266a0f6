//! Rows held column by column, for Parquet and for callers in the same process.

use std::ops::Range;
use std::sync::Arc;

use super::value::{Column, ColumnType, Value};

/// A number's entry where there is none. No integer is negative, and as a decimal it is -0.
const NO_NUMBER: i64 = i64::MIN;

const LENGTH_BYTES: usize = size_of::<u32>();

/// The values of one column.
#[derive(Clone)]
pub struct TypedColumn {
    kind: ColumnType,
    /// For each row: the integer, the bits of the decimal, or where its text ends.
    /// A row with no text has the bits of that end inverted, which makes it negative.
    entries: Vec<i64>,
    /// Each text after its length in [`LENGTH_BYTES`], as a page of Parquet holds it.
    text: Vec<u8>,
}

impl TypedColumn {
    #[inline(always)]
    fn push(&mut self, value: Value) {
        self.entries.push(match (self.kind, value) {
            (ColumnType::Integer | ColumnType::Decimal, Value::Empty) => NO_NUMBER,
            (ColumnType::Integer, Value::Integer(number)) => number.try_into().unwrap_or(i64::MAX),
            (ColumnType::Integer, _) => unreachable!("a column of integers got another value"),
            (ColumnType::Decimal, _) => (value.to_decimal() + 0.0).to_bits() as i64,
            (_, Value::Empty) => !(self.text.len() as i64),
            _ => {
                let start = self.text.len() + LENGTH_BYTES;
                self.text.extend_from_slice(&[0; LENGTH_BYTES]);
                value.write_bare(&mut self.text);
                let length = (self.text.len() - start) as u32;
                self.text[start - LENGTH_BYTES..start].copy_from_slice(&length.to_le_bytes());
                self.text.len() as i64
            }
        });
    }

    /// Whether a row has a value.
    #[inline]
    pub fn has(&self, row: usize) -> bool {
        if self.kind.is_text() { self.entries[row] >= 0 } else { self.entries[row] != NO_NUMBER }
    }

    /// The value of a row in a column of integers.
    #[inline]
    pub fn integer(&self, row: usize) -> Option<i64> {
        Some(self.entries[row]).filter(|&entry| entry != NO_NUMBER)
    }

    /// The value of a row in a column of decimals.
    #[inline]
    pub fn decimal(&self, row: usize) -> Option<f64> {
        self.integer(row).map(|bits| f64::from_bits(bits as u64))
    }

    /// The UTF-8 of a row in a column of text, words or grids.
    #[inline]
    pub fn text(&self, row: usize) -> Option<&[u8]> {
        self.span(row).map(|span| &self.text[span])
    }

    /// Where a row's text lies in [`Self::all_text`].
    #[inline]
    pub(super) fn span(&self, row: usize) -> Option<Range<usize>> {
        usize::try_from(self.entries[row]).ok().map(|end| self.text_before(row) + LENGTH_BYTES..end)
    }

    /// The texts of these rows, each after its length.
    pub(super) fn plain_texts(&self, rows: Range<usize>) -> &[u8] {
        &self.text[self.text_before(rows.start)..self.text_before(rows.end)]
    }

    pub(super) fn all_text(&self) -> &[u8] {
        &self.text
    }

    #[inline]
    fn text_before(&self, row: usize) -> usize {
        let entry = if row == 0 || self.text.is_empty() { 0 } else { self.entries[row - 1] };
        entry.max(!entry) as usize
    }
}

/// Consecutive rows of a table.
#[derive(Clone)]
pub struct TypedRows {
    header: Arc<[Column]>,
    columns: Vec<TypedColumn>,
}

impl TypedRows {
    pub(super) fn new(header: &[Column]) -> Self {
        let empty =
            |column: &Column| TypedColumn { kind: column.kind, entries: Vec::new(), text: Vec::new() };
        Self { header: header.into(), columns: header.iter().map(empty).collect() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, column: usize, value: Value) {
        self.columns[column].push(value);
    }

    pub fn header(&self) -> &[Column] {
        &self.header
    }

    pub fn column(&self, index: usize) -> &TypedColumn {
        &self.columns[index]
    }

    /// How many rows are complete.
    pub fn len(&self) -> usize {
        self.columns.last().map_or(0, |column| column.entries.len())
    }

    /// About how many bytes the first `rows` rows take. Each row adds the same wherever it stands.
    pub(super) fn size_of(&self, rows: usize) -> usize {
        self.columns.iter().map(|column| rows * size_of::<i64>() + column.text_before(rows)).sum()
    }

    /// Moves the rows out, and leaves room for a few more than as many again.
    pub(super) fn take(&mut self) -> Self {
        let with_room = |column: &TypedColumn| TypedColumn {
            kind: column.kind,
            entries: Vec::with_capacity(column.entries.len() * 9 / 8),
            text: Vec::with_capacity(column.text.len() * 9 / 8),
        };
        let empty =
            Self { header: self.header.clone(), columns: self.columns.iter().map(with_room).collect() };
        std::mem::replace(self, empty)
    }
}
