//! Copies of the records of binary files, in those files' own format and types.

use std::io;
use std::sync::Arc;

use super::file::{Closed, Output};
use super::format::TableFormat;
use super::headed::HeadedOutput;
use super::npy::{HEADER_BYTES, header};
use super::table::TableWriter;
use super::value::{ColumnType, OutputColumn, OutputValue};
use crate::read::{NpySchema, ParquetColumn, ParquetSchema, Part};

pub(crate) struct BinaryCopies(Writer);

enum Writer {
    Npy { output: Box<HeadedOutput>, schema: NpySchema, rows: u64, buffer: Vec<u8> },
    Parquet(Box<TableWriter>, Vec<ParquetColumn>),
}

impl BinaryCopies {
    /// Whether records of this part can be copied to this format.
    pub(crate) fn suits(format: TableFormat, part: &Part) -> bool {
        match format {
            TableFormat::Npy { .. } => {
                part.schema_as::<NpySchema>().is_some_and(|schema| schema.axes.is_some())
            }
            TableFormat::Parquet => part.schema_as::<ParquetSchema>().is_some(),
            _ => false,
        }
    }

    /// Starts a file like the `first` part, with room for the index and the categories of those `to_come`.
    pub fn new(output: Output, first: &Part, to_come: &[Arc<Part>]) -> io::Result<Self> {
        if let Some(schema) = first.schema_as::<ParquetSchema>() {
            let mut columns = schema.columns[..schema.needed].to_vec();
            for later in to_come.iter().filter_map(|part| part.schema_as::<ParquetSchema>()) {
                if let [index] = later.columns[..later.needed].get(columns.len()..).unwrap_or_default()
                    && index.index_level == Some(0)
                    && schema.columns.get(columns.len()).is_none_or(|own| index.agrees_with(own))
                {
                    columns.push(index.renamed(index.stored.name()));
                }
                for (own, later) in columns.iter_mut().zip(&later.columns) {
                    if own.agrees_with(later) {
                        own.add_categories_of(later);
                    }
                }
            }
            let row = [OutputColumn { kept: columns.clone(), ..OutputColumn::new("", ColumnType::Text) }];
            let header: &[_] = if columns.is_empty() { &[] } else { &row };
            let table = TableWriter::parquet(output, header, schema.metadata.clone())?;
            return Ok(Self(Writer::Parquet(Box::new(table), columns)));
        }
        let schema = first.schema_as::<NpySchema>().expect("no other format has a schema").clone();
        Ok(Self(Writer::Npy {
            output: Box::new(HeadedOutput::new(output, Some(HEADER_BYTES))?),
            schema,
            rows: 0,
            buffer: Vec::new(),
        }))
    }

    /// What keeps the records of a part that [suits](Self::suits) out of this file, if anything does.
    pub(crate) fn misfit(&self, first: &Part, part: &Part) -> Option<String> {
        let columns = match &self.0 {
            Writer::Npy { schema, .. } => {
                return (part.schema_as() != Some(schema)).then(|| "their columns or types differ".into());
            }
            Writer::Parquet(_, columns) => columns,
        };
        let later: &ParquetSchema = part.schema_as()?;
        if first.schema_as::<ParquetSchema>()?.unread_types() != later.unread_types() {
            return Some("their columns or types differ".into());
        }
        let is_index = |column: &ParquetColumn| column.index_level == Some(0);
        let misfit = (0..columns.len().max(later.needed)).find_map(|at| {
            let Some(own) = columns.get(at) else { return later.columns.get(at) };
            let fits = match later.columns.get(at) {
                None => is_index(own) && own.stored.is_nullable(),
                Some(later) => {
                    let is_same = own.stored.name() == later.stored.name()
                        || own.is_unnamed_index() && is_index(later)
                        || later.is_unnamed_index() && is_index(own);
                    is_same
                        && own.agrees_with(later)
                        && (own.stored.is_nullable() || !later.stored.is_nullable())
                }
            };
            (!fits).then_some(own)
        })?;
        Some(format!(
            "their columns or types differ at {:?}; give it the same place, type, units and labels in each",
            misfit.stored.name()
        ))
    }

    pub fn record(&mut self, raw: &[u8]) -> io::Result<()> {
        match &mut self.0 {
            Writer::Npy { output, rows, buffer, .. } => {
                *rows += 1;
                buffer.extend_from_slice(raw);
                output.write_out(buffer)
            }
            Writer::Parquet(table, _) => table.write_row([OutputValue::Kept(raw)]),
        }
    }

    pub fn close(self) -> io::Result<Closed> {
        match self.0 {
            Writer::Npy { output, schema, rows, .. } => output
                .close(&header(schema.dtype(), [rows].iter().chain(schema.axes.iter().flatten()).copied())),
            Writer::Parquet(table, _) => table.close(),
        }
    }
}
