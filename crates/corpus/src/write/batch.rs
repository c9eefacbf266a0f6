//! Rows held column by column as Arrow arrays, for Parquet and for callers in the same process.

use std::io;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, BinaryArray, Float64Array, Int64Array, RecordBatch, StringArray};
use arrow_buffer::{NullBufferBuilder, OffsetBuffer};
use arrow_schema::Schema;

use super::value::{ColumnType, OutputColumn, OutputValue};

struct ColumnBuilder {
    values: Values,
    nulls: NullBufferBuilder,
}

enum Values {
    Integers(Vec<i64>),
    Decimals(Vec<f64>),
    /// Where each text starts, and the bytes of all, which need no check.
    Texts(Vec<i32>, Vec<u8>),
}

/// Some values of a column that are all the same, and may be changed in place.
pub enum Repeats<'a> {
    Integers(&'a mut [i64]),
    /// Texts of one length, end to end.
    Texts(&'a mut [u8]),
    Other,
}

impl ColumnBuilder {
    fn new(kind: ColumnType, rows: usize, bytes: usize) -> Self {
        let values = match kind {
            ColumnType::Integer => Values::Integers(Vec::with_capacity(rows)),
            ColumnType::Decimal => Values::Decimals(Vec::with_capacity(rows)),
            _ => Values::Texts(Vec::with_capacity(rows + 1), Vec::with_capacity(bytes)),
        };
        Self { values, nulls: NullBufferBuilder::new(rows) }
    }

    fn bytes(&self) -> usize {
        if let Values::Texts(_, bytes) = &self.values { bytes.len() } else { 0 }
    }

    #[inline(always)]
    fn push(&mut self, value: OutputValue) {
        self.nulls.append(!matches!(value, OutputValue::Empty));
        match (&mut self.values, value) {
            (Values::Integers(all), OutputValue::Integer(number)) => {
                all.push(number.try_into().unwrap_or(i64::MAX))
            }
            (Values::Integers(all), OutputValue::Empty) => all.push(0),
            (Values::Integers(_), _) => unreachable!("a column of integers got another value"),
            // Adding 0 turns -0 into 0.
            (Values::Decimals(all), _) => all.push(value.to_decimal() + 0.0),
            (Values::Texts(starts, bytes), _) => {
                starts.push(bytes.len() as i32);
                value.write_bare(bytes);
            }
        }
    }

    /// Adds copies of the last value.
    fn repeat(&mut self, count: usize) -> Repeats<'_> {
        let last = self.nulls.len() - 1;
        if self.nulls.is_valid(last) {
            self.nulls.append_n_non_nulls(count)
        } else {
            self.nulls.append_n_nulls(count)
        }
        match &mut self.values {
            Values::Integers(all) => {
                all.resize(last + 1 + count, all[last]);
                Repeats::Integers(&mut all[last + 1..])
            }
            Values::Decimals(all) => {
                all.resize(last + 1 + count, all[last]);
                Repeats::Other
            }
            Values::Texts(starts, bytes) => {
                let (start, end) = (starts[last] as usize, bytes.len());
                starts.extend((0..count).map(|copy| (end + copy * (end - start)) as i32));
                // The copies double, so that each move is a long one.
                while let missing @ 1.. = end + count * (end - start) - bytes.len() {
                    bytes.extend_from_within(start..bytes.len().min(start + missing));
                }
                Repeats::Texts(&mut bytes[end..])
            }
        }
    }

    fn finish(mut self) -> ArrayRef {
        let nulls = self.nulls.finish();
        match self.values {
            Values::Integers(all) => Arc::new(Int64Array::new(all.into(), nulls)),
            Values::Decimals(all) => Arc::new(Float64Array::new(all.into(), nulls)),
            Values::Texts(mut starts, bytes) => {
                starts.push(bytes.len().try_into().expect("a chunk's rows take under 2 GiB"));
                Arc::new(BinaryArray::new(OffsetBuffer::new(starts.into()), bytes.into(), nulls))
            }
        }
    }
}

/// Consecutive rows of a table.
pub(super) struct BatchBuilder {
    kinds: Vec<ColumnType>,
    columns: Vec<ColumnBuilder>,
    rows: usize,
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
        Self { kinds, columns, rows: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, column: usize, value: OutputValue) {
        self.columns[column].push(value);
    }

    /// Adds copies of the last row, and returns their values in each column.
    pub(super) fn repeat(&mut self, count: usize) -> Vec<Repeats<'_>> {
        self.rows += count;
        self.columns.iter_mut().map(|column| column.repeat(count)).collect()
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
        let take = |(column, &kind): (&mut ColumnBuilder, &ColumnType)| {
            let empty = ColumnBuilder::new(kind, rows * 9 / 8, column.bytes() * 9 / 8);
            std::mem::replace(column, empty).finish()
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
