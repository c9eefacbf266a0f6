//! Copies of the records of binary files, in those files' own format and types.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::arrow::ARROW_SCHEMA_META_KEY;
use tempfile::SpooledTempFile;

use super::file::{Closed, Output};
use super::format::TableFormat;
use super::headed::{HeadedOutput, new_spool, spool_error};
use super::npy::{HEADER_BYTES, header};
use super::npz::write_archive;
use super::table::TableWriter;
use super::value::{ColumnType, OutputColumn, OutputValue};
use crate::read::{NpySchema, NpyShape, ParquetColumn, ParquetSchema, Part};

pub(crate) struct BinaryCopies(Writer);

enum Writer {
    Npy { output: Box<HeadedOutput>, schema: NpySchema, rows: u64, buffer: Vec<u8> },
    Npz { output: Box<Output>, schema: NpySchema, rows: u64, spools: Vec<SpooledTempFile> },
    Parquet(Box<TableWriter>, Vec<ParquetColumn>),
}

impl BinaryCopies {
    /// Whether records of this part can be copied to this format.
    pub(crate) fn suits(format: TableFormat, part: &Part) -> bool {
        match format {
            TableFormat::Npy { .. } => {
                part.schema_as::<NpySchema>().is_some_and(|schema| schema.arrays.len() == 1)
            }
            TableFormat::Npz { .. } => part.schema_as::<NpySchema>().is_some(),
            TableFormat::Parquet => part.schema_as::<ParquetSchema>().is_some(),
            _ => false,
        }
    }

    /// Starts a file like the `first` part, with room for the index and the categories of those `to_come`.
    /// Parquet gets the `added` columns too.
    pub fn new(
        output: Output,
        format: TableFormat,
        first: &Part,
        to_come: &[Arc<Part>],
        added: &[OutputColumn],
    ) -> io::Result<Self> {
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
            let header = if columns.is_empty() { Vec::new() } else { [&row, added].concat() };
            let mut metadata = schema.metadata.clone();
            if !added.is_empty() {
                // A schema that is passed on unread would lack the new columns.
                metadata.remove(ARROW_SCHEMA_META_KEY);
            }
            let table = TableWriter::parquet(output, &header, metadata)?;
            return Ok(Self(Writer::Parquet(Box::new(table), columns)));
        }
        let schema = first.schema_as::<NpySchema>().expect("no other format has a schema").clone();
        if let TableFormat::Npz { .. } = format {
            let spools = schema.arrays.iter().map(|_| new_spool()).collect();
            return Ok(Self(Writer::Npz { output: Box::new(output), schema, rows: 0, spools }));
        }
        Ok(Self(Writer::Npy {
            output: Box::new(HeadedOutput::new(output, Some(HEADER_BYTES))?),
            schema,
            rows: 0,
            buffer: Vec::new(),
        }))
    }

    /// What keeps the records of a part out of this file, if anything does.
    pub(crate) fn misfit(&self, first: &Part, part: &Part) -> Option<String> {
        let columns = match &self.0 {
            Writer::Npy { schema, .. } | Writer::Npz { schema, .. } => {
                return (part.schema_as() != Some(schema)).then(|| "their columns or types differ".into());
            }
            Writer::Parquet(_, columns) => columns,
        };
        let Some(later) = part.schema_as::<ParquetSchema>() else {
            return Some("their formats differ".into());
        };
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

    pub fn record<'a>(
        &mut self,
        mut raw: &'a [u8],
        added: impl Iterator<Item = OutputValue<'a>>,
    ) -> io::Result<()> {
        match &mut self.0 {
            Writer::Npy { output, rows, buffer, .. } => {
                *rows += 1;
                buffer.extend_from_slice(raw);
                output.write_out(buffer)
            }
            Writer::Npz { schema, rows, spools, .. } => {
                *rows += 1;
                schema.arrays.iter().zip(spools).try_for_each(|(array, spool)| {
                    spool.write_all(raw.split_off(..array.row_bytes).unwrap_or_default()).map_err(spool_error)
                })
            }
            Writer::Parquet(table, _) => table.write_row([OutputValue::Kept(raw)].into_iter().chain(added)),
        }
    }

    pub fn close(self) -> io::Result<Closed> {
        let header = |array: &NpyShape, rows| header(&array.dtype, [rows].iter().chain(&array.axes).copied());
        match self.0 {
            Writer::Npy { output, schema, rows, .. } => output.close(&header(&schema.arrays[0], rows)),
            Writer::Npz { output, schema, rows, spools } => {
                let names = schema
                    .arrays
                    .iter()
                    .map(|array| if array.name.is_empty() { "arr_0" } else { &array.name });
                let archive = write_archive(*output, names.zip(spools), |at, values, member| {
                    member.write_all(&header(&schema.arrays[at], rows))?;
                    io::copy(values, member).map(drop)
                });
                archive?.close()
            }
            Writer::Parquet(table, _) => table.close(),
        }
    }
}
