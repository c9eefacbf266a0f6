//! Tables as Parquet, a row group at a time.

use std::sync::Arc;
use std::{io, mem};

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::{Column, ColumnType, Output, Value};

/// A row group ends once its values take this many bytes: about 37,000 of `solve`'s rows.
const ROW_GROUP_BYTES: usize = 8 << 20;

/// Rows, held column by column.
#[derive(Clone)]
pub(super) struct Columns {
    columns: Vec<Values>,
    size: usize,
}

#[derive(Clone)]
struct Values {
    kind: ColumnType,
    /// For each row, 1 if it has a value and 0 for null.
    levels: Vec<i16>,
    /// For each value: the integer, the bits of the decimal, or the length of the text.
    numbers: Vec<i64>,
    text: Vec<u8>,
}

impl Columns {
    pub(super) fn new(columns: &[Column]) -> Self {
        let empty = |kind| Values { kind, levels: Vec::new(), numbers: Vec::new(), text: Vec::new() };
        Self { columns: columns.iter().map(|column| empty(column.kind)).collect(), size: 0 }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn push(&mut self, column: usize, value: Value) {
        let values = &mut self.columns[column];
        let start = values.text.len();
        let number = match (values.kind, value) {
            (_, Value::Empty) => None,
            (ColumnType::Integer, Value::Integer(number)) => Some(number.try_into().unwrap_or(i64::MAX)),
            (ColumnType::Decimal, Value::Integer(number)) => Some((number as f64).to_bits() as i64),
            (ColumnType::Decimal, Value::Decimal(number, places)) => {
                let scale = 10f64.powi(places.into());
                Some(((number * scale).round() / scale).to_bits() as i64)
            }
            (ColumnType::Text, _) => {
                value.write_bare(&mut values.text);
                Some((values.text.len() - start) as i64)
            }
            (kind, _) => unreachable!("column {column} takes values of kind {kind:?}"),
        };
        values.levels.push(number.is_some().into());
        values.numbers.extend(number);
        self.size += size_of::<i16>() + size_of::<i64>() + values.text.len() - start;
    }
}

impl Values {
    fn append(&mut self, other: &mut Self) {
        self.levels.append(&mut other.levels);
        self.numbers.append(&mut other.numbers);
        self.text.append(&mut other.text);
    }

    /// Writes the values and forgets them.
    fn drain_into(&mut self, column: &mut SerializedColumnWriter) -> Result<()> {
        let levels = Some(self.levels.as_slice());
        let numbers = self.numbers.iter().copied();
        let mut text = Bytes::from(mem::take(&mut self.text));
        match self.kind {
            ColumnType::Integer => column.typed::<Int64Type>().write_batch(&self.numbers, levels, None),
            ColumnType::Decimal => {
                let values: Vec<f64> = numbers.map(|bits| f64::from_bits(bits as u64)).collect();
                column.typed::<DoubleType>().write_batch(&values, levels, None)
            }
            ColumnType::Text => {
                let values: Vec<ByteArray> = numbers.map(|len| text.split_to(len as usize).into()).collect();
                column.typed::<ByteArrayType>().write_batch(&values, levels, None)
            }
        }?;
        self.levels.clear();
        self.numbers.clear();
        Ok(())
    }
}

pub(super) struct Writer {
    file: SerializedFileWriter<Output>,
    group: Columns,
}

impl Writer {
    pub(super) fn new(output: Output, columns: &[Column]) -> io::Result<Self> {
        // A status or a file name fits a small dictionary; grids overflow it at once, and go plain.
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(Default::default()))
            .set_dictionary_page_size_limit(1 << 14)
            .build();
        let file =
            schema(columns).and_then(|schema| SerializedFileWriter::new(output, schema, properties.into()));
        Ok(Self { file: file.map_err(to_io)?, group: Columns::new(columns) })
    }

    /// Takes all of `rows`.
    pub(super) fn append(&mut self, rows: &mut Columns) -> io::Result<()> {
        self.group.columns.iter_mut().zip(&mut rows.columns).for_each(|(values, more)| values.append(more));
        self.group.size += mem::take(&mut rows.size);
        if self.group.size >= ROW_GROUP_BYTES { self.write_group().map_err(to_io) } else { Ok(()) }
    }

    fn write_group(&mut self) -> Result<()> {
        if mem::take(&mut self.group.size) > 0 {
            let mut group = self.file.next_row_group()?;
            for values in &mut self.group.columns {
                let mut column = group.next_column()?.expect("the schema has every column");
                values.drain_into(&mut column)?;
                column.close()?;
            }
            group.close()?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Output> {
        self.write_group().and_then(|()| self.file.into_inner()).map_err(to_io)
    }
}

fn schema(columns: &[Column]) -> Result<Arc<Type>> {
    let field = |column: &Column| {
        let (physical, logical) = match column.kind {
            ColumnType::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            ColumnType::Integer => (Physical::INT64, None),
            ColumnType::Decimal => (Physical::DOUBLE, None),
        };
        let builder = Type::primitive_type_builder(&column.name, physical);
        builder.with_logical_type(logical).with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    };
    let fields = columns.iter().map(field).collect::<Result<_>>()?;
    Type::group_type_builder("schema").with_fields(fields).build().map(Arc::new)
}

/// Unwraps an error of the output, which names the file and may be a closed pipe.
fn to_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |error| *error),
        error => io::Error::other(error),
    }
}
