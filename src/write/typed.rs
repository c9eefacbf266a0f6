//! Rows held column by column, for Parquet and for callers in the same process.

use std::ops::Range;

use super::value::{Column, ColumnType, Value};

/// The values of one column, with an entry for every row.
#[derive(Clone)]
pub(crate) struct TypedColumn {
    kind: ColumnType,
    present: Vec<bool>,
    /// The integer, the bits of the decimal, or where the row ends in `text`.
    numbers: Vec<i64>,
    text: Vec<u8>,
}

impl TypedColumn {
    fn new(kind: ColumnType) -> Self {
        Self { kind, present: Vec::new(), numbers: Vec::new(), text: Vec::new() }
    }

    #[inline(always)]
    fn push(&mut self, value: Value) {
        self.present.push(!matches!(value, Value::Empty));
        self.numbers.push(match (self.kind, value) {
            (ColumnType::Text | ColumnType::Word | ColumnType::Grid, _) => {
                value.write_bare(&mut self.text);
                self.text.len() as i64
            }
            (_, Value::Empty) => 0,
            (ColumnType::Integer, Value::Integer(number)) => number.try_into().unwrap_or(i64::MAX),
            (ColumnType::Integer, _) => unreachable!("a column of integers got another value"),
            (ColumnType::Decimal, _) => value.to_decimal().to_bits() as i64,
        });
    }

    /// For each row, whether it has a value.
    pub(crate) fn present(&self) -> &[bool] {
        &self.present
    }

    /// The value of a row in a column of integers.
    pub(crate) fn integer(&self, row: usize) -> Option<i64> {
        self.present[row].then(|| self.numbers[row])
    }

    /// The value of a row in a column of decimals.
    pub(crate) fn decimal(&self, row: usize) -> Option<f64> {
        self.integer(row).map(|bits| f64::from_bits(bits as u64))
    }

    /// The UTF-8 of a row in a column of text, words or grids.
    pub(crate) fn text(&self, row: usize) -> Option<&[u8]> {
        self.span(row).map(|span| &self.text[span])
    }

    /// Where a row's text lies in [`Self::all_text`].
    pub(super) fn span(&self, row: usize) -> Option<Range<usize>> {
        self.present[row].then(|| self.text_before(row)..self.numbers[row] as usize)
    }

    pub(super) fn all_text(&self) -> &[u8] {
        &self.text
    }

    fn text_before(&self, row: usize) -> usize {
        if row == 0 || self.text.is_empty() { 0 } else { self.numbers[row - 1] as usize }
    }
}

/// Consecutive rows of a table.
#[derive(Clone)]
pub(crate) struct TypedRows(Vec<TypedColumn>);

impl TypedRows {
    pub(super) fn new(columns: &[Column]) -> Self {
        Self(columns.iter().map(|column| TypedColumn::new(column.kind)).collect())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, column: usize, value: Value) {
        self.0[column].push(value);
    }

    pub(crate) fn column(&self, index: usize) -> &TypedColumn {
        &self.0[index]
    }

    /// How many rows are complete.
    pub(crate) fn len(&self) -> usize {
        self.0.last().map_or(0, |column| column.present.len())
    }

    /// About how many bytes the first `rows` rows take. Each row adds the same wherever it stands.
    pub(super) fn size_of(&self, rows: usize) -> usize {
        self.0.iter().map(|column| rows * (1 + size_of::<i64>()) + column.text_before(rows)).sum()
    }

    /// Moves the rows out, and leaves room for as many again.
    pub(super) fn take(&mut self) -> Self {
        let with_room = |column: &TypedColumn| TypedColumn {
            kind: column.kind,
            present: Vec::with_capacity(column.present.len()),
            numbers: Vec::with_capacity(column.numbers.len()),
            text: Vec::with_capacity(column.text.len()),
        };
        let empty = Self(self.0.iter().map(with_room).collect());
        std::mem::replace(self, empty)
    }
}

/// What a table in memory has been given.
pub(crate) struct Gathered {
    pub(crate) columns: Vec<Column>,
    /// All the rows, in order.
    pub(crate) parts: Vec<TypedRows>,
}
