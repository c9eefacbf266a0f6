//! Tables. Workers encode [`Rows`] in parallel, and one [`Table`] writes them in order.

use std::io::{self, Seek, Write};
use std::sync::Arc;

use tempfile::SpooledTempFile;

#[cfg(feature = "parquet")]
use super::parquet;
use super::{Closed, Column, Output, Value, escape};

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Csv,
    Jsonl,
    #[cfg(feature = "parquet")]
    Parquet,
    /// Whatever the command writes to [`Rows::text`]. There is no header.
    Plain,
    /// As [`Self::Plain`], after a line that counts the lines.
    Counted,
}

/// Rows that are encoded but not yet written. Each thread fills a clone of [`Table::rows`].
#[derive(Clone)]
pub(crate) struct Rows {
    encoding: TableFormat,
    bytes: Vec<u8>,
    /// How many values the unfinished row has.
    filled: usize,
    /// For JSON, what precedes each column's value: `{"line":`, then `,"puzzle":`.
    keys: Arc<[Vec<u8>]>,
    #[cfg(feature = "parquet")]
    columns: parquet::Columns,
}

impl Rows {
    /// Adds a whole row.
    #[inline]
    pub(crate) fn row<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>) {
        values.into_iter().for_each(|value| self.push(value));
        self.end_row();
    }

    /// Adds the value of the next column.
    #[inline(always)]
    pub(crate) fn push(&mut self, value: Value) {
        match self.encoding {
            TableFormat::Csv | TableFormat::Plain | TableFormat::Counted => self.push_csv(value),
            TableFormat::Jsonl => self.push_json(value),
            #[cfg(feature = "parquet")]
            TableFormat::Parquet => self.columns.push(self.filled, value),
        }
        self.filled += 1;
    }

    #[inline(always)]
    fn push_csv(&mut self, value: Value) {
        if self.filled > 0 {
            self.bytes.push(b',');
        }
        match value {
            Value::Text(text) => escape::write_csv(&mut self.bytes, text),
            Value::Display(text) => escape::write_csv(&mut self.bytes, &text.to_string()),
            _ => value.write_bare(&mut self.bytes),
        }
    }

    fn push_json(&mut self, value: Value) {
        let out = &mut self.bytes;
        out.extend_from_slice(&self.keys[self.filled]);
        match value {
            Value::Empty => out.extend_from_slice(b"null"),
            Value::Decimal(number, _) if !number.is_finite() => out.extend_from_slice(b"null"),
            Value::Integer(_) | Value::Decimal(..) => value.write_bare(out),
            Value::Word(_) | Value::Grid(_) | Value::Marks(_) => {
                out.push(b'"');
                value.write_bare(out);
                out.push(b'"');
            }
            Value::Text(text) => escape::write_json(out, text),
            Value::Display(text) => escape::write_json(out, &text.to_string()),
        }
    }

    #[inline]
    pub(crate) fn end_row(&mut self) {
        match self.encoding {
            // CSV readers skip an empty line, so a lone empty field is quoted.
            TableFormat::Csv if matches!(self.bytes.last(), None | Some(b'\n')) => {
                self.bytes.extend(b"\"\"\n")
            }
            TableFormat::Csv | TableFormat::Plain | TableFormat::Counted => self.bytes.push(b'\n'),
            TableFormat::Jsonl => self.bytes.extend_from_slice(b"}\n"),
            #[cfg(feature = "parquet")]
            TableFormat::Parquet => {}
        }
        self.filled = 0;
    }

    /// The bytes themselves, for a plain format or for CSV rows that need no quoting.
    #[inline]
    pub(crate) fn text(&mut self) -> &mut Vec<u8> {
        debug_assert!(matches!(self.encoding, TableFormat::Csv | TableFormat::Plain | TableFormat::Counted));
        &mut self.bytes
    }

    /// Whether a job whose rows have no bound should now have them written.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.size() >= 2 << 20
    }

    /// About how many bytes the rows take.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        #[cfg(feature = "parquet")]
        return self.bytes.len() + self.columns.size();
        #[cfg(not(feature = "parquet"))]
        self.bytes.len()
    }
}

/// A table on its way to an [`Output`].
pub(crate) struct Table {
    writer: Writer,
    /// Always empty.
    blank: Rows,
}

enum Writer {
    Text(Output),
    /// The count comes first, so the lines wait in memory or in a nameless temporary file.
    Counted {
        output: Output,
        spool: SpooledTempFile,
        lines: usize,
    },
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::Writer>),
}

impl Table {
    /// Starts a table, and writes its header.
    pub(crate) fn new(output: Output, encoding: TableFormat, columns: &[Column]) -> io::Result<Self> {
        let key = |(index, column): (usize, &Column)| {
            let mut key = vec![if index == 0 { b'{' } else { b',' }];
            escape::write_json(&mut key, &column.name);
            key.push(b':');
            key
        };
        let blank = Rows {
            encoding,
            bytes: Vec::new(),
            filled: 0,
            keys: columns.iter().enumerate().map(key).collect(),
            #[cfg(feature = "parquet")]
            columns: parquet::Columns::new(columns),
        };
        let writer = match encoding {
            #[cfg(feature = "parquet")]
            TableFormat::Parquet => Writer::Parquet(Box::new(parquet::Writer::new(output, columns)?)),
            TableFormat::Counted => {
                Writer::Counted { output, spool: SpooledTempFile::new(16 << 20), lines: 0 }
            }
            _ => Writer::Text(output),
        };
        let mut table = Self { writer, blank };
        if encoding == TableFormat::Csv {
            table.write_row(columns.iter().map(|column| Value::Text(&column.name)))?;
        }
        Ok(table)
    }

    /// An empty buffer for rows of this table.
    pub(crate) fn rows(&self) -> Rows {
        self.blank.clone()
    }

    /// Writes `rows` and empties them. A reader at the other end of a pipe sees them at once.
    pub(crate) fn write(&mut self, rows: &mut Rows) -> io::Result<()> {
        self.writer.write(rows)?;
        match &mut self.writer {
            Writer::Text(output) => output.publish(),
            _ => Ok(()),
        }
    }

    /// Writes one row, buffered.
    pub(crate) fn write_row<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>) -> io::Result<()> {
        self.blank.row(values);
        self.writer.write(&mut self.blank)
    }

    /// See [`Output::finish`].
    pub(crate) fn finish(self) -> io::Result<()> {
        self.close()?.commit()
    }

    /// See [`Output::close`].
    pub(crate) fn close(self) -> io::Result<Closed> {
        match self.writer {
            Writer::Text(output) => output.close(),
            Writer::Counted { mut output, mut spool, lines } => {
                writeln!(output, "{lines}")?;
                spool.rewind()?;
                io::copy(&mut spool, &mut output)?;
                output.close()
            }
            #[cfg(feature = "parquet")]
            Writer::Parquet(writer) => writer.finish()?.close(),
        }
    }
}

impl Writer {
    fn write(&mut self, rows: &mut Rows) -> io::Result<()> {
        match self {
            Self::Text(output) => output.write_all(&rows.bytes).map(|()| rows.bytes.clear()),
            Self::Counted { spool, lines, .. } => {
                *lines += memchr::memchr_iter(b'\n', &rows.bytes).count();
                spool.write_all(&rows.bytes).map(|()| rows.bytes.clear()).map_err(|error| {
                    let folder = std::env::temp_dir();
                    io::Error::other(format!(
                        "cannot write a temporary file in {}: {error}",
                        folder.display()
                    ))
                })
            }
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.append(&mut rows.columns),
        }
    }
}
