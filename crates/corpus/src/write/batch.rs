//! Rows held column by column as Arrow arrays, for Parquet and for callers in the same process.

use std::io;
use std::sync::Arc;

use arrow_array::builder::{ArrayBuilder, BinaryBuilder, Float64Builder, Int64Builder};
use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch, StringArray};
use arrow_schema::Schema;

use super::value::{ColumnType, OutputColumn, OutputValue};

/// Any text is held as bytes, which need no check.
enum ColumnBuilder {
    Integers(Int64Builder),
    Decimals(Float64Builder),
    Bytes(BinaryBuilder),
}

impl ColumnBuilder {
    fn new(kind: ColumnType, rows: usize, bytes: usize) -> Self {
        match kind {
            ColumnType::Integer => Self::Integers(Int64Builder::with_capacity(rows)),
            ColumnType::Decimal => Self::Decimals(Float64Builder::with_capacity(rows)),
            _ => Self::Bytes(BinaryBuilder::with_capacity(rows, bytes)),
        }
    }

    fn bytes(&self) -> usize {
        if let Self::Bytes(texts) = self { texts.values_slice().len() } else { 0 }
    }
}

/// Consecutive rows of a table.
pub(super) struct BatchBuilder {
    kinds: Vec<ColumnType>,
    columns: Vec<ColumnBuilder>,
    rows: usize,
    scratch: Vec<u8>,
}

/// Only an empty one is cloned.
impl Clone for BatchBuilder {
    fn clone(&self) -> Self {
        debug_assert!(self.is_empty());
        Self::new(self.kinds.clone())
    }
}

impl BatchBuilder {
    pub(super) fn new(kinds: Vec<ColumnType>) -> Self {
        let columns = kinds.iter().map(|&kind| ColumnBuilder::new(kind, 0, 0)).collect();
        Self { kinds, columns, rows: 0, scratch: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, column: usize, value: OutputValue) {
        match (&mut self.columns[column], value) {
            (ColumnBuilder::Integers(numbers), OutputValue::Integer(number)) => {
                numbers.append_value(number.try_into().unwrap_or(i64::MAX))
            }
            (ColumnBuilder::Integers(numbers), OutputValue::Empty) => numbers.append_null(),
            (ColumnBuilder::Integers(_), _) => unreachable!("a column of integers got another value"),
            (ColumnBuilder::Decimals(numbers), OutputValue::Empty) => numbers.append_null(),
            // Adding 0 turns -0 into 0.
            (ColumnBuilder::Decimals(numbers), _) => numbers.append_value(value.to_decimal() + 0.0),
            (ColumnBuilder::Bytes(texts), OutputValue::Empty) => texts.append_null(),
            (ColumnBuilder::Bytes(texts), _) => {
                self.scratch.clear();
                value.write_bare(&mut self.scratch);
                texts.append_value(&self.scratch);
            }
        }
    }

    #[inline]
    pub(super) fn end_row(&mut self) {
        self.rows += 1;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// About how many bytes the rows take.
    pub(super) fn size(&self) -> usize {
        self.columns.iter().map(|column| self.rows * size_of::<i64>() + column.bytes()).sum()
    }

    /// Moves the rows out, and leaves room for a few more than as many again.
    pub(super) fn take(&mut self) -> Vec<ArrayRef> {
        let rows = std::mem::take(&mut self.rows);
        let take = |(column, &kind): (&mut ColumnBuilder, &ColumnType)| match &mut std::mem::replace(
            column,
            ColumnBuilder::new(kind, rows * 9 / 8, column.bytes() * 9 / 8),
        ) {
            ColumnBuilder::Integers(numbers) => ArrayBuilder::finish(numbers),
            ColumnBuilder::Decimals(numbers) => ArrayBuilder::finish(numbers),
            ColumnBuilder::Bytes(texts) => ArrayBuilder::finish(texts),
        };
        self.columns.iter_mut().zip(&self.kinds).map(take).collect()
    }

    /// As [`Self::take`], with bytes as strings.
    pub(super) fn take_batch(&mut self, columns: &[OutputColumn]) -> io::Result<RecordBatch> {
        let mut arrays = self.take();
        for array in &mut arrays {
            if let Some(bytes) = array.as_binary_opt::<i32>() {
                *array = Arc::new(StringArray::try_from_binary(bytes.clone()).map_err(io::Error::other)?);
            }
        }
        RecordBatch::try_new(schema_of(columns), arrays).map_err(io::Error::other)
    }
}

pub(super) fn schema_of(columns: &[OutputColumn]) -> Arc<Schema> {
    Arc::new(Schema::new(Vec::from_iter(columns.iter().map(OutputColumn::field))))
}
