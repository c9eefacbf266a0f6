//! Reading a small table that holds no puzzles, such as the results of a benchmark, whole and as text.

use std::collections::HashMap;
use std::io;

use anyhow::{Result, bail};
use arrow_array::RecordBatch;
use arrow_array::cast::AsArray;
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use serde_json::{Deserializer, Map, Value as Json};

use super::file::OpenFile;
use super::item::{Item, Source};
use super::parquet::guarded;
use super::stream::Counter;
use super::unpack::{Unpacked, unpack};
use crate::read::arrow::packed::{Contents, contents};
use crate::read::arrow::text::text;
use crate::read::printable::decode;

/// A row's values, by the names of their columns. A null is empty.
pub type NamedFields = HashMap<String, String>;

/// The rows of a table in CSV, TSV, JSON Lines or Parquet, compressed or not.
pub fn read_small_table(source: &Source) -> Result<Vec<NamedFields>> {
    match unpack(Item::of_source(source, 0)?.open(&Counter::default())?, None)? {
        Unpacked::Text(stream, _) => match io::read_to_string(stream.bytes)? {
            text if text.starts_with('{') => json_rows(&text),
            text => csv_rows(&text),
        },
        Unpacked::Parquet(file) => parquet_rows(&file),
        Unpacked::Zip(_) | Unpacked::Npy(_) => bail!("it is not a table"),
    }
}

fn json_rows(text: &str) -> Result<Vec<NamedFields>> {
    let field = |(name, value)| match value {
        Json::Null => (name, String::new()),
        Json::String(text) => (name, text),
        number => (name, number.to_string()),
    };
    let objects = Deserializer::from_str(text).into_iter::<Map<_, _>>();
    objects.map(|object| Ok(object?.into_iter().map(field).collect())).collect()
}

fn csv_rows(text: &str) -> Result<Vec<NamedFields>> {
    let separator = text.bytes().find(|byte| b",\t;".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes());
    let names = reader.headers()?.clone();
    // The writer puts an apostrophe before what a spreadsheet would take for a formula.
    let field = |(name, value): (&str, &str)| {
        let bare = value.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        (name.into(), bare.unwrap_or(value).into())
    };
    reader.records().map(|record| Ok(names.iter().zip(&record?).map(field).collect())).collect()
}

fn parquet_rows(file: &OpenFile) -> Result<Vec<NamedFields>> {
    let batches = guarded(|| {
        // Without the types that Arrow noted, every column of text is a plain string array.
        let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let reader = ParquetRecordBatchReaderBuilder::try_new_with_options(file.file.try_clone()?, options)?;
        Ok(reader.build()?.collect::<Result<Vec<RecordBatch>, _>>()?)
    });
    let mut rows = Vec::new();
    for batch in batches.map_err(anyhow::Error::msg)? {
        rows.extend((0..batch.num_rows()).map(|row| arrow_row(&batch, row)));
    }
    Ok(rows)
}

fn arrow_row(batch: &RecordBatch, row: usize) -> NamedFields {
    let mut fields = NamedFields::new();
    for (field, array) in batch.schema_ref().fields().iter().zip(batch.columns()) {
        let value = match (array.as_string_opt::<i32>(), contents(array, row)) {
            (Some(strings), _) if array.is_valid(row) => strings.value(row).into(),
            (_, Contents::Bytes(bytes)) => decode(&text(field, Some(bytes))),
            _ => String::new(),
        };
        fields.insert(field.name().clone(), value);
    }
    fields
}
