//! Rows that a worker has encoded, and that wait to be written.

use super::batch::{BatchBuilder, Repeats};
use super::escape;
use super::format::TableFormat;
use super::npy::ArrayEncoder;
use super::npz::{self, ColumnRows};
use super::value::{OutputColumn, OutputValue};

/// Rows that are encoded but not yet written. Each thread fills a clone of `TableWriter::rows`.
#[derive(Clone)]
pub struct EncodedRows {
    pub(super) encoder: RowEncoder,
    /// The rows, unless the encoder holds them column by column.
    pub(super) bytes: Vec<u8>,
    /// How many values the unfinished row has.
    filled: usize,
}

#[derive(Clone)]
pub(super) enum RowEncoder {
    /// Fields with this byte between them.
    Separated(u8),
    /// Lines that the job lays out.
    Plain,
    Json(Vec<JsonKey>),
    Array(ArrayEncoder),
    Arrays(Vec<ColumnRows>),
    Arrow(BatchBuilder),
}

impl RowEncoder {
    pub(super) fn new(format: TableFormat, columns: &[OutputColumn]) -> Self {
        match format {
            TableFormat::Csv => Self::Separated(b','),
            TableFormat::Tsv => Self::Separated(b'\t'),
            TableFormat::Plain | TableFormat::Counted => Self::Plain,
            TableFormat::Jsonl => Self::Json(columns.iter().enumerate().map(JsonKey::new).collect()),
            TableFormat::Npy { offset } => Self::Array(ArrayEncoder::new(columns, offset)),
            TableFormat::Npz { offset } => Self::Arrays(npz::no_rows(columns, offset)),
            TableFormat::Parquet => {
                Self::Arrow(BatchBuilder::new(columns.iter().map(|column| column.kind).collect()))
            }
        }
    }
}

impl EncodedRows {
    pub(super) fn new(encoder: RowEncoder) -> Self {
        Self { encoder, bytes: Vec::new(), filled: 0 }
    }

    /// Adds a whole row.
    #[inline]
    pub fn row<'a>(&mut self, values: impl IntoIterator<Item = OutputValue<'a>>) {
        values.into_iter().for_each(|value| self.push(value));
        self.end_row();
    }

    /// Adds the value of the next column.
    #[inline(always)]
    pub fn push(&mut self, value: OutputValue) {
        let (out, column) = (&mut self.bytes, self.filled);
        match &mut self.encoder {
            RowEncoder::Separated(separator) => write_field(out, (column, *separator), value),
            RowEncoder::Plain => write_field(out, (column, b','), value),
            RowEncoder::Json(keys) => write_member(out, &keys[column], value),
            RowEncoder::Array(array) => array.push(value, out),
            RowEncoder::Arrays(arrays) => {
                let (array, out) = &mut arrays[column];
                array.push(value, out);
            }
            RowEncoder::Arrow(rows) => rows.push(column, value),
        }
        self.filled += 1;
    }

    #[inline]
    pub(crate) fn end_row(&mut self) {
        match self.encoder {
            // CSV readers skip an empty line, so a lone empty field is quoted.
            RowEncoder::Separated(_) if matches!(self.bytes.last(), None | Some(b'\n')) => {
                self.bytes.extend(b"\"\"\n")
            }
            RowEncoder::Separated(_) | RowEncoder::Plain => self.bytes.push(b'\n'),
            RowEncoder::Json(_) => self.bytes.extend_from_slice(b"}\n"),
            RowEncoder::Arrow(ref mut rows) => rows.end_row(),
            RowEncoder::Array(_) | RowEncoder::Arrays(_) => {}
        }
        self.filled = 0;
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.encoder, RowEncoder::Separated(_) | RowEncoder::Plain | RowEncoder::Json(_))
    }

    pub(crate) fn is_columns(&self) -> bool {
        matches!(self.encoder, RowEncoder::Arrow(_))
    }

    /// Adds copies of the last row, if the rows [are columns](Self::is_columns), and returns their values in each.
    pub(crate) fn repeat(&mut self, count: usize) -> Vec<Repeats<'_>> {
        if let RowEncoder::Arrow(rows) = &mut self.encoder { rows.repeat(count) } else { Vec::new() }
    }

    /// The bytes themselves, for whole lines of a text format that need no quoting.
    #[inline]
    pub fn text(&mut self) -> &mut Vec<u8> {
        debug_assert!(self.is_text());
        &mut self.bytes
    }

    /// Whether a job whose rows have no bound should now have them written.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.size() >= 2 << 20
    }

    /// About how many bytes the rows take.
    #[inline]
    pub fn size(&self) -> usize {
        match &self.encoder {
            RowEncoder::Arrow(rows) => rows.size(),
            RowEncoder::Arrays(arrays) => arrays.iter().map(|(_, bytes)| bytes.len()).sum(),
            _ => self.bytes.len(),
        }
    }
}

#[inline(always)]
fn write_field(out: &mut Vec<u8>, (column, separator): (usize, u8), value: OutputValue) {
    if column > 0 {
        out.push(separator);
    }
    match value {
        OutputValue::Text(text) => escape::write_csv(out, text, separator),
        OutputValue::Display(text) => escape::write_csv(out, &text.to_string(), separator),
        _ => value.write_bare(out),
    }
}

#[inline(always)]
fn write_member(out: &mut Vec<u8>, key: &JsonKey, value: OutputValue) {
    key.write(out);
    match value {
        OutputValue::Empty => out.extend_from_slice(b"null"),
        OutputValue::Decimal(number, _) if !number.is_finite() => out.extend_from_slice(b"null"),
        OutputValue::Integer(_) | OutputValue::Decimal(..) => value.write_bare(out),
        OutputValue::Kept(json) => escape::write_json_value(out, json),
        OutputValue::Word(_) | OutputValue::Cells(_) | OutputValue::Marks(_) => {
            out.push(b'"');
            value.write_bare(out);
            out.push(b'"');
        }
        OutputValue::Text(text) => escape::write_json(out, text),
        OutputValue::Display(text) => escape::write_json(out, &text.to_string()),
    }
}

/// What precedes a column's value in JSON: `{"line":`, then `,"puzzle":`.
#[derive(Clone)]
pub(super) struct JsonKey {
    /// The text, padded so that it is copied in moves of a fixed size.
    blocks: Vec<[u8; 16]>,
    padding: usize,
}

impl JsonKey {
    fn new((index, column): (usize, &OutputColumn)) -> Self {
        let mut text = vec![if index == 0 { b'{' } else { b',' }];
        escape::write_json(&mut text, &column.name);
        text.push(b':');
        let padding = text.len().next_multiple_of(16) - text.len();
        text.resize(text.len() + padding, 0);
        Self { blocks: text.as_chunks().0.to_vec(), padding }
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        self.blocks.iter().for_each(|block| out.extend_from_slice(block));
        out.truncate(out.len() - self.padding);
    }
}
