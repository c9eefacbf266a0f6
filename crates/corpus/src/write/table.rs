//! Tables. Workers encode [`EncodedRows`] in parallel, and one [`TableWriter`] writes them in order.

use std::io::{self, Write};

use arrow_array::RecordBatch;

use super::backlog::Backlog;
use super::batch::schema_of;
use super::file::{Closed, Output};
use super::format::TableFormat;
use super::headed::HeadedOutput;
use super::npy::{self, ArrayEncoder};
use super::npz::NpzWriter;
use super::parquet::ParquetWriter;
use super::rows::{EncodedRows, RowEncoder};
use super::value::{OutputColumn, OutputValue};
use crate::read::Metadata;

/// A table on its way to an [`Output`], or into memory.
pub struct TableWriter {
    destination: Destination,
    columns: Vec<OutputColumn>,
    /// Always empty.
    blank: EncodedRows,
    /// What [`Self::write_row`] has been given since the last write.
    loose: EncodedRows,
    backlog: Backlog,
}

enum Destination {
    Text(Output),
    Counted { output: HeadedOutput, lines: usize },
    Array { output: HeadedOutput, written: ArrayEncoder },
    Arrays(NpzWriter),
    Parquet(Box<ParquetWriter>),
    Memory(Box<dyn FnMut(RecordBatch) -> io::Result<()> + Send>),
}

impl TableWriter {
    /// Starts a table, and writes its header.
    pub fn new(mut output: Output, format: TableFormat, columns: &[OutputColumn]) -> io::Result<Self> {
        format.check(columns).map_err(io::Error::other)?;
        let backlog = output.backlog();
        if let TableFormat::Csv | TableFormat::Tsv = format {
            let mut header = EncodedRows::new(RowEncoder::new(format, columns));
            header.row(columns.iter().map(|column| OutputValue::Text(&column.name)));
            output.write_all(&header.bytes)?;
        }
        let destination = match format {
            TableFormat::Parquet => return Self::parquet(output, columns, Metadata::new()),
            TableFormat::Counted => {
                Destination::Counted { output: HeadedOutput::new(output, None)?, lines: 0 }
            }
            TableFormat::Npy { offset } => Destination::Array {
                output: HeadedOutput::new(output, Some(npy::HEADER_BYTES))?,
                written: ArrayEncoder::new(columns, offset),
            },
            TableFormat::Npz { offset } => Destination::Arrays(NpzWriter::new(output, columns, offset)),
            _ => Destination::Text(output),
        };
        Ok(Self::of(destination, format, columns, backlog))
    }

    /// Starts a Parquet file with this metadata.
    pub(super) fn parquet(output: Output, columns: &[OutputColumn], metadata: Metadata) -> io::Result<Self> {
        let backlog = output.backlog();
        let writer = ParquetWriter::new(output, columns, metadata)?;
        Ok(Self::of(Destination::Parquet(Box::new(writer)), TableFormat::Parquet, columns, backlog))
    }

    /// A table that hands its rows to `receive`, in order. The first that it hands over are none at all,
    /// so that even an empty table shows its header.
    pub fn in_memory(
        columns: &[OutputColumn],
        mut receive: impl FnMut(RecordBatch) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        receive(RecordBatch::new_empty(schema_of(columns)))?;
        Ok(Self::of(
            Destination::Memory(Box::new(receive)),
            TableFormat::Parquet,
            columns,
            Backlog::default(),
        ))
    }

    fn of(destination: Destination, format: TableFormat, columns: &[OutputColumn], backlog: Backlog) -> Self {
        let blank = EncodedRows::new(RowEncoder::new(format, columns));
        Self { destination, columns: columns.to_vec(), loose: blank.clone(), blank, backlog }
    }

    /// See [`Output::backlog`].
    pub(crate) fn backlog(&self) -> Backlog {
        self.backlog.clone()
    }

    /// An empty buffer for rows of this table.
    pub fn rows(&self) -> EncodedRows {
        self.blank.clone()
    }

    /// Writes `rows` and empties them. A reader at the other end of a pipe sees them at once.
    pub fn write(&mut self, rows: &mut EncodedRows) -> io::Result<()> {
        self.write_loose()?;
        self.destination.write(rows, &self.columns)?;
        match &mut self.destination {
            Destination::Text(output) => output.publish(),
            _ => Ok(()),
        }
    }

    /// Writes one row, buffered.
    pub fn write_row<'a>(&mut self, values: impl IntoIterator<Item = OutputValue<'a>>) -> io::Result<()> {
        self.loose.row(values);
        if self.loose.size() >= 1 << 15 { self.write_loose() } else { Ok(()) }
    }

    fn write_loose(&mut self) -> io::Result<()> {
        self.destination.write(&mut self.loose, &self.columns)
    }

    /// See [`Output::finish`].
    pub fn finish(self) -> io::Result<()> {
        self.close()?.commit()
    }

    /// See [`Output::close`].
    pub fn close(mut self) -> io::Result<Closed> {
        self.write_loose()?;
        match self.destination {
            Destination::Text(output) => output.close(),
            Destination::Counted { output, lines } => output.close(format!("{lines}\n").as_bytes()),
            Destination::Array { output, written } => output.close(&written.header(self.columns.len())),
            Destination::Arrays(writer) => writer.finish(&self.columns)?.close(),
            Destination::Parquet(writer) => writer.finish()?.close(),
            Destination::Memory(_) => Ok(Closed::NOTHING),
        }
    }
}

impl Destination {
    fn write(&mut self, rows: &mut EncodedRows, columns: &[OutputColumn]) -> io::Result<()> {
        match (self, &mut rows.encoder) {
            (Self::Text(output), _) => output.write_out(&mut rows.bytes),
            (Self::Counted { output, lines }, _) => {
                *lines += memchr::memchr_iter(b'\n', &rows.bytes).count();
                output.write_out(&mut rows.bytes)
            }
            (Self::Array { output, written }, RowEncoder::Array(next)) => {
                written.absorb(next, columns).map_err(|misfit| output.explain(io::Error::other(misfit)))?;
                output.write_out(&mut rows.bytes)
            }
            (Self::Arrays(writer), RowEncoder::Arrays(rows)) => writer.append(rows, columns),
            (_, RowEncoder::Arrow(rows)) if rows.is_empty() => Ok(()),
            (Self::Parquet(writer), RowEncoder::Arrow(rows)) => writer.append(&rows.take()),
            (Self::Memory(receive), RowEncoder::Arrow(rows)) => receive(rows.take_batch(columns)?),
            _ => unreachable!("the rows belong to another table"),
        }
    }
}
