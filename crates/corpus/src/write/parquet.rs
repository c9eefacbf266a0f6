//! Tables as Parquet. The ordered step cuts row groups and writes them; any thread encodes them.

use std::sync::Arc;
use std::{io, mem};

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_schema::{DataType, Field, Fields, Schema};
use parquet::arrow::arrow_writer::ArrowRowGroupWriterFactory;
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ArrowSchemaConverter, encode_arrow_schema};
use parquet::basic::Compression;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use serde_json::{Map, Value as Json, json};

use super::backlog::Pending;
use super::file::Output;
use super::row_group::{EncodedLeaf, GroupEncoder};
use super::value::OutputColumn;
use crate::read::{Metadata, ParquetColumn};

/// A row group ends with the row that brings its values to this size: about 39,000 of `solve`'s rows.
const ROW_GROUP_BYTES: usize = 8 << 20;

pub(super) struct ParquetWriter {
    output: Output,
    /// It writes to memory, which is emptied after each row group, so that errors of the output stay our own.
    file: SerializedFileWriter<Vec<u8>>,
    encoder: Arc<GroupEncoder>,
    /// The unfinished row group as it came, a few rows at a time, and the size of its values.
    group: Vec<Vec<ArrayRef>>,
    size: usize,
    encoded: Pending<Vec<EncodedLeaf>>,
}

impl ParquetWriter {
    pub(super) fn new(output: Output, columns: &[OutputColumn], metadata: Metadata) -> io::Result<Self> {
        let stored = Schema::new(fields(columns, DataType::Utf8, |kept| &kept.stored));
        let descriptor = ArrowSchemaConverter::new().convert(&stored)?;
        let file = SerializedFileWriter::new(
            Vec::new(),
            descriptor.root_schema_ptr(),
            properties(columns, with_notes_on(columns, metadata)).into(),
        )?;
        let held = Schema::new(fields(columns, DataType::Binary, |kept| &kept.decoded));
        let writers = ArrowRowGroupWriterFactory::new(&file, held.into());
        let encoder = Arc::new(GroupEncoder {
            columns: columns.to_vec(),
            leaves: file.schema_descr().columns().to_vec(),
            writers,
        });
        Ok(Self {
            encoded: Pending::new(output.backlog()),
            output,
            file,
            encoder,
            group: Vec::new(),
            size: 0,
        })
    }

    /// Takes some rows, an array for each column, and writes the row groups that are due.
    pub(super) fn append(&mut self, arrays: &[ArrayRef]) -> io::Result<()> {
        let offsets: Vec<_> =
            arrays.iter().filter_map(|array| Some(array.as_binary_opt::<i32>()?.offsets())).collect();
        // Each row adds the same wherever it stands.
        let size_of_first = |rows: usize| {
            rows * arrays.len() * size_of::<i64>()
                + offsets.iter().map(|offsets| offsets[rows] as usize).sum::<usize>()
        };
        let (rows, mut start) = (arrays[0].len(), 0);
        while start < rows {
            let size_up_to = |end| self.size + size_of_first(end) - size_of_first(start);
            let end = first_where(start + 1, rows, |end| size_up_to(end) >= ROW_GROUP_BYTES);
            self.size = size_up_to(end);
            self.group.push(arrays.iter().map(|array| array.slice(start, end - start)).collect());
            if self.size >= ROW_GROUP_BYTES {
                self.end_group();
            }
            start = end;
        }
        while let Some(group) = self.encoded.next_due()? {
            self.write_group(group)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Output> {
        if self.size > 0 {
            self.end_group();
        }
        while let Some(group) = self.encoded.next_awaited()? {
            self.write_group(group)?;
        }
        self.output.write_out(&mut self.file.into_inner()?)?;
        Ok(self.output)
    }

    fn end_group(&mut self) {
        let (group, encoder) = (mem::take(&mut self.group), self.encoder.clone());
        self.encoded.queue(mem::take(&mut self.size), move || Ok(encoder.encode(&group)?));
    }

    fn write_group(&mut self, leaves: Vec<EncodedLeaf>) -> io::Result<()> {
        let mut group = self.file.next_row_group()?;
        for leaf in leaves {
            match leaf {
                EncodedLeaf::Arrow(chunk) => chunk.append_to_row_group(&mut group)?,
                EncodedLeaf::Direct(pages, summary) => group.append_column(&pages, summary)?,
            }
        }
        group.close()?;
        self.output.write_out(self.file.inner_mut())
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

/// The fields of the file, with the table's own text as `text`, and one of the types of each kept column.
fn fields(columns: &[OutputColumn], text: DataType, choose: fn(&ParquetColumn) -> &Field) -> Fields {
    let mut fields = Vec::new();
    for column in columns {
        match column.field() {
            _ if !column.kept.is_empty() => fields.extend(column.kept.iter().map(choose).cloned()),
            own if *own.data_type() == DataType::Utf8 => fields.push(own.with_data_type(text.clone())),
            own => fields.push(own),
        }
    }
    fields.into()
}

fn properties(columns: &[OutputColumn], metadata: Metadata) -> WriterProperties {
    let mut pairs: Vec<_> =
        metadata.iter().map(|(key, value)| KeyValue::new(key.clone(), value.clone())).collect();
    if columns.iter().any(|column| !column.kept.is_empty()) && !metadata.contains_key(ARROW_SCHEMA_META_KEY) {
        let declared = Schema::new_with_metadata(
            fields(columns, DataType::Utf8, |kept| &kept.declared),
            metadata.into_iter().collect(),
        );
        pairs.push(KeyValue::new(ARROW_SCHEMA_META_KEY.into(), encode_arrow_schema(&declared)));
    }
    WriterProperties::builder()
        .set_key_value_metadata(Some(pairs))
        .set_compression(Compression::ZSTD(Default::default()))
        // A status or a file name fits a small dictionary. Line numbers overflow it at once, and go plain.
        .set_dictionary_page_size_limit(1 << 14)
        // Each column is a page or two of its row group, so an index of pages would tell a reader nothing more.
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
        .build()
}

/// Adds what pandas and Hugging Face noted of the kept columns, under the names that those have in the table.
fn with_notes_on(columns: &[OutputColumn], mut metadata: Metadata) -> Metadata {
    let kept = columns.iter().flat_map(|column| &column.kept);
    let described: Vec<&Json> = kept.clone().filter_map(|column| column.pandas.as_ref()).collect();
    if !described.is_empty() {
        let mut index: Vec<_> = kept.clone().filter(|column| column.index_level.is_some()).collect();
        index.sort_by_key(|column| column.index_level);
        let index: Vec<&String> = index.iter().map(|column| column.stored.name()).collect();
        let mut notes: Map<_, _> =
            metadata.get("pandas").and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        notes.extend([("index_columns".into(), json!(index)), ("columns".into(), json!(described))]);
        metadata.insert("pandas".into(), Json::from(notes).to_string());
    }
    let features: Map<_, _> =
        kept.filter_map(|column| Some((column.stored.name().clone(), column.feature.clone()?))).collect();
    if !features.is_empty() {
        metadata.entry("huggingface".into()).or_insert(json!({"info": {"features": features}}).to_string());
    }
    metadata
}
