//! Parquet rows as CSV text, so that columns are found and read just as in any other table.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Once};

use parquet::basic::ConvertedType;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::ColumnDescPtr;

use super::stream::Counter;
type Stream = Box<dyn Read + Send>;
use super::shard::scale;
use crate::read::layout::RECORD_LIMIT;

/// How many rows are decoded at a time.
const BATCH_ROWS: u64 = 256;

/// An open Parquet file.
pub(super) struct Parquet {
    reader: Arc<SerializedFileReader<File>>,
    /// The length of the file as stored, for counting progress.
    size: u64,
}

impl Parquet {
    pub(super) fn open(file: &File, size: u64) -> io::Result<Self> {
        let file = file.try_clone()?;
        Ok(Self { reader: Arc::new(guarded(|| SerializedFileReader::new(file))?), size })
    }

    pub(super) fn rows(&self) -> u64 {
        let groups = self.reader.metadata().row_groups().iter();
        groups.fold(0, |rows, group| rows.saturating_add(group.num_rows().max(0) as u64))
    }

    fn columns(&self) -> &[ColumnDescPtr] {
        self.reader.metadata().file_metadata().schema_descr().columns()
    }

    /// A line of the columns' names.
    pub(super) fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        for column in self.columns() {
            // A list's values lie in `name.list.element`.
            let path = column.path().parts();
            let length = path.len().saturating_sub(2 * column.max_rep_level() as usize).max(1);
            push_quoted(&mut header, path[..length.min(path.len())].join(".").as_bytes());
            header.push(b',');
        }
        header.pop();
        header.push(b'\n');
        header
    }

    /// The first rows as lines, without values that are far too long to be puzzles, such as images.
    pub(super) fn sample(&self) -> Stream {
        Box::new(Text { longest_value: 16 << 10, ..self.rows_as_text(0..64, None, &Counter::default()) })
    }

    /// Some rows as lines. If `only` lists columns, the others are left empty.
    pub(super) fn text(&self, rows: Range<u64>, only: Option<&[usize]>, counter: &Counter) -> Stream {
        Box::new(self.rows_as_text(rows, only, counter))
    }

    fn rows_as_text(&self, rows: Range<u64>, only: Option<&[usize]>, counter: &Counter) -> Text {
        let wanted = (0..self.columns().len()).map(|at| only.is_none_or(|only| only.contains(&at))).collect();
        Text {
            file: Self { reader: self.reader.clone(), size: self.size },
            rows: rows.start..rows.end.min(self.rows()),
            wanted,
            longest_value: usize::MAX,
            next_group: 0,
            group_end: 0,
            columns: Vec::new(),
            lines: io::Cursor::default(),
            counter: counter.clone(),
        }
    }
}

struct Text {
    file: Parquet,
    /// The rows not yet decoded.
    rows: Range<u64>,
    wanted: Vec<bool>,
    /// Any longer is left empty.
    longest_value: usize,
    next_group: usize,
    /// The row after the last of the group that `columns` are reading.
    group_end: u64,
    columns: Vec<Option<Column>>,
    lines: io::Cursor<Vec<u8>>,
    counter: Counter,
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.lines.position() == self.lines.get_ref().len() as u64 && !self.rows.is_empty() {
            let longest = guarded(|| self.decode_batch())?;
            if longest > RECORD_LIMIT {
                return Err(io::Error::other("a row is longer than the limit of 1 MiB"));
            }
            self.counter.store(scale(self.rows.start, self.file.rows(), self.file.size), Relaxed);
        }
        self.lines.read(buffer)
    }
}

impl Text {
    /// Opens the row group that holds the next row, and skips to that row.
    fn enter_group(&mut self) -> Result<()> {
        let mut group_start = self.group_end;
        while self.group_end <= self.rows.start {
            group_start = self.group_end;
            self.group_end += self.file.reader.metadata().row_group(self.next_group).num_rows().max(0) as u64;
            self.next_group += 1;
        }
        let group = self.file.reader.get_row_group(self.next_group - 1)?;
        let open = |(at, about): (usize, &ColumnDescPtr)| {
            let mut column = Column::new(group.get_column_reader(at)?, about.clone());
            column.skip((self.rows.start - group_start) as usize).map(|()| column)
        };
        let columns = self.file.columns().iter().enumerate();
        self.columns = columns
            .map(|column| self.wanted[column.0].then(|| open(column)).transpose())
            .collect::<Result<_>>()?;
        Ok(())
    }

    /// Replaces `lines` with the next rows, and returns the length of the longest.
    fn decode_batch(&mut self) -> Result<usize> {
        if self.rows.start >= self.group_end {
            self.enter_group()?;
        }
        let count = BATCH_ROWS.min(self.group_end.min(self.rows.end) - self.rows.start);
        self.columns.iter_mut().flatten().try_for_each(|column| column.decode(count as usize))?;
        self.rows.start += count;
        self.lines.set_position(0);
        let (lines, mut longest) = (self.lines.get_mut(), 0);
        lines.clear();
        for row in 0..count as usize {
            let start = lines.len();
            for column in &self.columns {
                let value = column.as_ref().map(|column| column.cells.get(row));
                push_quoted(
                    lines,
                    value.filter(|value| value.len() <= self.longest_value).unwrap_or_default(),
                );
                lines.push(b',');
            }
            lines.truncate(start.max(lines.len().saturating_sub(1)));
            longest = longest.max(lines.len() - start);
            lines.push(b'\n');
        }
        Ok(longest)
    }
}

fn push_quoted(line: &mut Vec<u8>, text: &[u8]) {
    // With no early exit, this compiles to vectors.
    if !text.iter().fold(false, |any, byte| any | matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        return line.extend_from_slice(text);
    }
    line.push(b'"');
    for &byte in text {
        line.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"')));
    }
    line.push(b'"');
}

/// One column's text for a batch of rows.
#[derive(Default)]
struct Cells {
    text: Vec<u8>,
    starts: Vec<usize>,
}

impl Cells {
    fn get(&self, row: usize) -> &[u8] {
        &self.text[self.starts[row]..self.starts.get(row + 1).copied().unwrap_or(self.text.len())]
    }

    /// Decodes some rows. A null is empty, and a list, however nested, is one flat `[a,b,…]`.
    fn decode<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        about: &ColumnDescPtr,
        rows: usize,
        write: impl Fn(&mut Vec<u8>, &T::T) -> io::Result<()>,
    ) -> Result<()> {
        let (mut defined, mut repeated, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let (read, _, levels) =
            reader.read_records(rows, Some(&mut defined), Some(&mut repeated), &mut values)?;
        if read != rows {
            return Err(ParquetError::EOF("a column ends before its row group does".into()));
        }
        self.text.clear();
        self.starts.clear();
        let (mut values, is_list) = (values.iter(), about.max_rep_level() > 0);
        let starts_row = |level: usize| repeated.get(level).is_none_or(|&depth| depth == 0);
        for level in 0..levels {
            let depth = defined.get(level).copied().unwrap_or(about.max_def_level());
            let is_item = is_list && depth >= about.repeated_ancestor_def_level();
            if starts_row(level) {
                self.starts.push(self.text.len());
            }
            self.text.extend(is_item.then_some(if starts_row(level) { b'[' } else { b',' }));
            match (depth == about.max_def_level()).then(|| values.next()).flatten() {
                Some(value) => write(&mut self.text, value)?,
                None if is_item => self.text.extend_from_slice(b"null"),
                None => {}
            }
            self.text.extend((is_item && starts_row(level + 1)).then_some(b']'));
        }
        Ok(())
    }
}

struct Column {
    reader: ColumnReader,
    about: ColumnDescPtr,
    cells: Cells,
}

impl Column {
    fn new(reader: ColumnReader, about: ColumnDescPtr) -> Self {
        Self { reader, about, cells: Cells::default() }
    }

    fn skip(&mut self, rows: usize) -> Result<()> {
        use ColumnReader::*;
        match &mut self.reader {
            BoolColumnReader(reader) => reader.skip_records(rows),
            Int32ColumnReader(reader) => reader.skip_records(rows),
            Int64ColumnReader(reader) => reader.skip_records(rows),
            Int96ColumnReader(reader) => reader.skip_records(rows),
            FloatColumnReader(reader) => reader.skip_records(rows),
            DoubleColumnReader(reader) => reader.skip_records(rows),
            ByteArrayColumnReader(reader) => reader.skip_records(rows),
            FixedLenByteArrayColumnReader(reader) => reader.skip_records(rows),
        }
        .map(drop)
    }

    fn decode(&mut self, rows: usize) -> Result<()> {
        use ColumnReader::*;
        let Self { reader, about, cells } = self;
        let about = &*about;
        let bytes = |text: &mut Vec<u8>, value: &parquet::data_type::ByteArray| match about.converted_type() {
            ConvertedType::DECIMAL => write!(text, "{}", Field::convert_byte_array(about, value.clone())?),
            _ => text.write_all(value.data()),
        };
        match reader {
            BoolColumnReader(reader) => {
                cells.decode(reader, about, rows, |text, value| write!(text, "{value}"))
            }
            FloatColumnReader(reader) => {
                cells.decode(reader, about, rows, |text, value| write!(text, "{value:?}"))
            }
            DoubleColumnReader(reader) => {
                cells.decode(reader, about, rows, |text, value| write!(text, "{value:?}"))
            }
            Int32ColumnReader(reader) => cells.decode(reader, about, rows, |text, &value| {
                write!(text, "{}", Field::convert_int32(about, value))
            }),
            Int64ColumnReader(reader) => cells.decode(reader, about, rows, |text, &value| {
                write!(text, "{}", Field::convert_int64(about, value))
            }),
            Int96ColumnReader(reader) => cells.decode(reader, about, rows, |text, &value| {
                write!(text, "{}", Field::convert_int96(about, value))
            }),
            ByteArrayColumnReader(reader) => cells.decode(reader, about, rows, bytes),
            FixedLenByteArrayColumnReader(reader) => {
                cells.decode(reader, about, rows, |text, value| bytes(text, value))
            }
        }
    }
}

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Runs the `parquet` crate, which panics on some corrupt files, and turns any failure into one message.
fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> io::Result<T> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_DECODING.get() {
                report(info);
            }
        }));
    });
    IS_DECODING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(false);
    match outcome {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(error)) if error.to_string().contains("Disabled feature") => {
            Err(io::Error::other("its Parquet compression is not supported; use snappy, zstd, gzip or lz4"))
        }
        Ok(Err(error)) => {
            Err(io::Error::other(format!("the Parquet data is cut short or corrupt ({error})")))
        }
        Err(_) => Err(io::Error::other("the Parquet data is corrupt")),
    }
}
