//! Tables as Parquet. The ordered step cuts row groups and writes them; any thread encodes them.

use std::sync::Arc;
use std::{io, mem};

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::backlog::Pending;
use super::file::Output;
use super::row_group::{EncodedColumn, RowGroup};
use super::typed::TypedRows;
use super::value::{Column, ColumnType};

/// A row group ends with the row that brings its values to this size: about 37,000 of `solve`'s rows.
const ROW_GROUP_BYTES: usize = 8 << 20;

pub(super) struct ParquetWriter {
    file: SerializedFileWriter<Output>,
    /// The unfinished row group, and the size of its values.
    group: RowGroup,
    size: usize,
    encoded: Pending<Vec<EncodedColumn>>,
}

impl ParquetWriter {
    pub(super) fn new(output: Output, columns: &[Column]) -> io::Result<Self> {
        let encoded = Pending::new(output.backlog());
        let file = schema(columns)
            .and_then(|schema| SerializedFileWriter::new(output, schema, properties(columns).into()));
        Ok(Self { file: file.map_err(to_io)?, group: RowGroup::default(), size: 0, encoded })
    }

    /// Takes `rows` without copying them, and writes the row groups that are due.
    pub(super) fn append(&mut self, rows: TypedRows) -> io::Result<()> {
        let (rows, mut start) = (Arc::new(rows), 0);
        while start < rows.len() {
            let size_up_to = |end| self.size + rows.size_of(end) - rows.size_of(start);
            let end = first_where(start + 1, rows.len(), |end| size_up_to(end) >= ROW_GROUP_BYTES);
            self.size = size_up_to(end);
            self.group.add(rows.clone(), start..end);
            if self.size >= ROW_GROUP_BYTES {
                self.end_group();
            }
            start = end;
        }
        while let Some(group) = self.encoded.next_due()? {
            self.write_group(group).map_err(to_io)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Output> {
        if self.size > 0 {
            self.end_group();
        }
        while let Some(group) = self.encoded.next_awaited()? {
            self.write_group(group).map_err(to_io)?;
        }
        self.file.into_inner().map_err(to_io)
    }

    fn end_group(&mut self) {
        let (group, properties) = (mem::take(&mut self.group), self.file.properties().clone());
        let columns = self.file.schema_descr().columns().to_vec();
        let encode = move || group.encode(&columns, &properties).map_err(to_io);
        self.encoded.queue(mem::take(&mut self.size), encode);
    }

    fn write_group(&mut self, columns: Vec<EncodedColumn>) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        columns.into_iter().try_for_each(|column| group.append_column(&column.pages, column.summary))?;
        group.close().map(drop)
    }
}

/// The first number from `low` at which `holds` turns true, or `high` if there is none before it.
fn first_where(mut low: usize, mut high: usize, holds: impl Fn(usize) -> bool) -> usize {
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if holds(middle) { (low, middle) } else { (middle + 1, high) };
    }
    low
}

fn schema(columns: &[Column]) -> Result<Arc<Type>> {
    let field = |column: &Column| {
        let (physical, logical) = match column.kind {
            ColumnType::Integer => (Physical::INT64, None),
            ColumnType::Decimal => (Physical::DOUBLE, None),
            ColumnType::Text | ColumnType::Word | ColumnType::Grid => {
                (Physical::BYTE_ARRAY, Some(LogicalType::String))
            }
        };
        let builder = Type::primitive_type_builder(&column.name, physical);
        builder.with_logical_type(logical).with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    };
    let mut fields = Vec::new();
    for column in columns {
        match &column.stored {
            Some(stored) => fields.extend_from_slice(&stored.fields),
            None => fields.push(field(column)?),
        }
    }
    Type::group_type_builder("schema").with_fields(fields).build().map(Arc::new)
}

/// A status or a file name fits a small dictionary. Line numbers overflow it at once, and go plain.
fn properties(columns: &[Column]) -> WriterProperties {
    let metadata = columns.iter().find_map(|column| column.stored.as_ref()?.metadata.clone());
    let builder =
        WriterProperties::builder().set_key_value_metadata(metadata).set_dictionary_page_size_limit(1 << 14);
    // Each column is a page or two of its row group, so an index of pages would tell a reader nothing more.
    builder.set_statistics_enabled(EnabledStatistics::Chunk).set_offset_index_disabled(true).build()
}

/// Unwraps an error of the output, which names the file and may be a closed pipe.
pub(super) fn to_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |error| *error),
        error => io::Error::other(error),
    }
}
