//! An open Parquet file: choosing its columns, and cutting its rows into chunks.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use parquet::basic::ConvertedType;
use parquet::file::metadata::ParquetMetaDataReader;

use super::batch::{Batch, ParquetFile, Projection};
use super::column::CATEGORY_BYTES;
use super::guard::{Decoded, guarded};
use super::plan::{ArrayPlace, DecodedRows, RowPlan};
use super::rows::ParquetRows;
use super::schema::ParquetSchema;
use crate::read::error::Failure;
use crate::read::options::{ReadOptions, SolutionUse};
use crate::read::part::Part;
use crate::read::roles::SAMPLE_ROWS;
use crate::read::source::file::OpenFile;
use crate::read::source::item::Item;
use crate::read::source::rows::{Load, RowTable};
use crate::read::text::{RECORD_LIMIT, TextPlan};

/// Longer values that are not marked as text, such as images, are not searched for grids.
const LONGEST_BINARY: u64 = 16 << 10;

const DEEPEST: usize = 64;

pub(in crate::read::source) struct ParquetTable {
    rows: u64,
    schema: Arc<ParquetSchema>,
    plan: Arc<RowPlan>,
    /// Whether each of the flat columns is decoded.
    wanted: Arc<[bool]>,
    projection: Arc<Projection>,
    /// The batch that the last chunk was cut from.
    batch: Option<Arc<Batch>>,
}

impl ParquetTable {
    pub(in crate::read::source) fn open(
        file: &Arc<OpenFile>,
        item: &Item,
        options: &ReadOptions,
    ) -> Result<(Part, Self), Failure> {
        let (file, mut schema) = read_footer(file).map_err(Failure::Unreadable)?;
        let first_rows = sample(&file, &schema).map_err(Failure::Unreadable)?;
        if !options.puzzles_only && file.rows() > 0 {
            read_categories(&file, &mut schema).map_err(Failure::Unreadable)?;
        }
        let plan = RowPlan::choose(&mut schema, &first_rows, options)?;

        let (mut wanted, mut puzzle_leaf) = (vec![!options.puzzles_only; schema.flat.len()], None);
        for &at in &plan.needed {
            let ArrayPlace::Flat(column) = plan.selectors[at].place else { continue };
            wanted[column] = true;
            if at == plan.roles.puzzle.start {
                puzzle_leaf = Some(schema.flat[column].leaves.start);
            }
        }
        // Batches end where the pages of the first do.
        let mut leaves = leaves_of(&schema, &wanted);
        leaves.sort_by_key(|&leaf| Some(leaf) != puzzle_leaf);
        let is_copied =
            !options.puzzles_only || options.solutions == SolutionUse::Answers || plan.roles.has_own_rules();
        let projection = Projection::new(&file, &schema, leaves, is_copied).map_err(Failure::Unreadable)?;

        let (as_csv, schema) = (TextPlan::of_csv(plan.roles.clone(), schema.csv_header()), Arc::new(schema));
        let part = Part::of_rows(&item.name, item.input, "Parquet", as_csv, Some(schema.clone()));
        Ok((
            part,
            Self {
                rows: file.rows(),
                schema,
                plan: plan.into(),
                wanted: wanted.into(),
                projection,
                batch: None,
            },
        ))
    }
}

fn read_footer(file: &Arc<OpenFile>) -> Decoded<(Arc<ParquetFile>, ParquetSchema)> {
    let file = ParquetFile::new(
        file.clone(),
        guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file.file))?,
    );
    let about = file.metadata.file_metadata();
    if about.schema_descr().columns().iter().any(|column| column.path().parts().len() > DEEPEST) {
        return Err(format!("its columns nest more than {DEEPEST} deep"));
    }
    let schema = guarded(|| ParquetSchema::new(about, file.rows()))?;
    Ok((Arc::new(file), schema))
}

fn leaves_of(schema: &ParquetSchema, wanted: &[bool]) -> Vec<usize> {
    let columns = schema.flat.iter().zip(wanted).filter(|(_, is_wanted)| **is_wanted);
    columns.flat_map(|(column, _)| column.leaves.clone()).collect()
}

/// The first rows, without the columns that are too bulky to hold puzzles.
fn sample(file: &Arc<ParquetFile>, schema: &ParquetSchema) -> Decoded<Vec<DecodedRows>> {
    let (mut sets, mut left) = (Vec::new(), 0..file.rows().min(SAMPLE_ROWS as u64));
    while !left.is_empty() {
        let (group, rows) = file.group_of(left.start);
        let mut wanted = vec![true; schema.flat.len()];
        for (is_wanted, column) in wanted.iter_mut().zip(&schema.flat) {
            for leaf in column.leaves.clone() {
                let kind = file.metadata.file_metadata().schema_descr().column(leaf).converted_type();
                let longest = if kind == ConvertedType::NONE { LONGEST_BINARY } else { RECORD_LIMIT as u64 };
                let start = file.bookmark(group, leaf)?;
                *is_wanted &=
                    start.row_bytes(rows.end - rows.start, false)? <= longest && !start.is_over_limit();
            }
        }
        let batch = Batch::new(
            &Projection::new(file, schema, leaves_of(schema, &wanted), false)?,
            left.clone(),
            None,
        )?;
        sets.push(DecodedRows::new(schema, &wanted, (batch.arrays()?, left.start), batch.rows.clone())?);
        left.start = batch.rows.end;
    }
    Ok(sets)
}

/// Only the dictionary has the order of a column's categories, and those that no row uses.
fn read_categories(file: &ParquetFile, schema: &mut ParquetSchema) -> Decoded<()> {
    for flat in &mut schema.flat {
        let column = &mut schema.columns[flat.top];
        if column.is_categorical() {
            let start = file.bookmark(file.group_of(0).0, flat.leaves.start)?;
            column.categories =
                start.dictionary_strings()?.filter(|names| names.len() <= CATEGORY_BYTES).cloned();
            flat.column.categories = column.categories.clone();
        }
    }
    Ok(())
}

impl RowTable for ParquetTable {
    fn rows(&self) -> u64 {
        self.rows
    }

    fn take(&mut self, rows: &mut Range<u64>) -> Result<Load, Failure> {
        let batch = match self.batch.take() {
            Some(batch) if batch.rows.contains(&rows.start) => Ok(batch),
            Some(batch) => batch.next(),
            None => Batch::new(&self.projection, rows.start..self.rows, None),
        };
        let batch = self.batch.insert(batch.map_err(Failure::Unreadable)?).clone();
        rows.end = rows.end.min(batch.rows.end);
        let (schema, plan, wanted, rows) =
            (self.schema.clone(), self.plan.clone(), self.wanted.clone(), rows.clone());
        Ok(Box::new(move || {
            let arrays = (batch.arrays().map_err(Failure::Unreadable)?, batch.rows.start);
            let decoded =
                DecodedRows::new(&schema, &wanted, arrays, rows.clone()).map_err(Failure::Unreadable)?;
            if let Some(row) = decoded.first_too_long(0..decoded.count) {
                let row = rows.start + row as u64 + 1;
                return Err(Failure::Unreadable(format!("row {row} is longer than the limit of 1 MiB")));
            }
            Ok((Arc::new(ParquetRows { plan, decoded, packed: OnceLock::new() }), 0))
        }))
    }
}
