//! Copies of the records of binary files, in those files' own format and types.

use std::any::Any;
use std::io;
use std::sync::Arc;

use super::file::{Closed, Output};
use super::format::TableFormat;
use super::headed::HeadedOutput;
use super::npy::{HEADER_BYTES, header};
use super::table::TableWriter;
use super::value::{ColumnType, OutputColumn, OutputValue};
use crate::read::{NpySchema, ParquetSchema, RowSchema};

pub(crate) struct BinaryCopies(Writer);

enum Writer {
    Npy { output: Box<HeadedOutput>, schema: NpySchema, rows: u64, buffer: Vec<u8> },
    Parquet(Box<TableWriter>),
}

impl BinaryCopies {
    /// Whether rows of this schema can be copied to this format.
    pub(crate) fn suits(format: TableFormat, schema: &Arc<dyn RowSchema>) -> bool {
        matches!(format, TableFormat::Npy { .. }) == (&**schema as &dyn Any).is::<NpySchema>()
    }

    /// Starts a file of the format that the schema came from.
    pub fn new(output: Output, schema: &Arc<dyn RowSchema>) -> io::Result<Self> {
        let schema: &dyn Any = &**schema;
        if let Some(schema) = schema.downcast_ref::<ParquetSchema>() {
            let row =
                OutputColumn { kept: schema.columns.clone(), ..OutputColumn::new("", ColumnType::Text) };
            return Ok(Self(Writer::Parquet(Box::new(TableWriter::parquet(
                output,
                &[row],
                schema.metadata.clone(),
            )?))));
        }
        let schema = schema.downcast_ref::<NpySchema>().expect("no other format has a schema").clone();
        Ok(Self(Writer::Npy {
            output: Box::new(HeadedOutput::new(output, Some(HEADER_BYTES))?),
            schema,
            rows: 0,
            buffer: Vec::new(),
        }))
    }

    pub fn record(&mut self, raw: &[u8]) -> io::Result<()> {
        match &mut self.0 {
            Writer::Npy { output, rows, buffer, .. } => {
                *rows += 1;
                buffer.extend_from_slice(raw);
                output.write_out(buffer)
            }
            Writer::Parquet(table) => table.write_row([OutputValue::Kept(raw)]),
        }
    }

    pub fn close(self) -> io::Result<Closed> {
        match self.0 {
            Writer::Npy { output, schema, rows, .. } => {
                output.close(&header(&schema.dtype, [rows].into_iter().chain(schema.axes)))
            }
            Writer::Parquet(table) => table.close(),
        }
    }
}
