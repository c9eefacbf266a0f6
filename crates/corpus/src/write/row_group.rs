//! Encoding and compressing one row group of Parquet, apart from its file.
//!
//! Each column is joined into one array first, so the pages do not depend on how the rows arrived.

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, make_array};
use arrow_data::transform::MutableArrayData;
use arrow_schema::{DataType, Field};
use bytes::Bytes;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;

use super::text_pages::{category_pages, grid_pages};
use super::value::{ColumnType, OutputColumn};
use crate::read::packed::{take, unpack};

/// One leaf of the schema in a row group, ready to be appended to a file.
pub(super) enum EncodedLeaf {
    Arrow(ArrowColumnChunk),
    Direct(Bytes, ColumnCloseResult),
}

pub(super) struct GroupEncoder {
    pub(super) columns: Vec<OutputColumn>,
    pub(super) leaves: Vec<ColumnDescPtr>,
    pub(super) writers: ArrowRowGroupWriterFactory,
}

impl GroupEncoder {
    /// Each of `runs` has an array for each column.
    pub(super) fn encode(&self, runs: &[Vec<ArrayRef>]) -> Result<Vec<EncodedLeaf>> {
        let mut group =
            EncodedGroup { writers: self.writers.create_column_writers(0)?.into_iter(), leaves: Vec::new() };
        for (index, column) in self.columns.iter().enumerate() {
            let texts = || runs.iter().flat_map(|run| run[index].as_binary::<i32>());
            if column.kind == ColumnType::Grid {
                group.add_direct(grid_pages(&self.leaves[group.leaves.len()], &Vec::from_iter(texts()))?);
                continue;
            }
            if column.kept.is_empty() {
                let array = join(runs, index)?;
                group.add_array(&Field::new("", array.data_type().clone(), true), &array)?;
                continue;
            }
            let mut rests: Vec<&[u8]> = texts().map(Option::unwrap_or_default).collect();
            for kept in &column.kept {
                let (values, leaf) =
                    (Vec::from_iter(rests.iter_mut().map(take)), &self.leaves[group.leaves.len()]);
                let kind = kept.decoded.data_type();
                if let Some(categories) = &kept.categories {
                    group.add_direct(category_pages(leaf, categories, &values)?);
                } else if *kind == DataType::BinaryView
                    && values.iter().flatten().all(|text| text.len() == 81)
                {
                    group.add_direct(grid_pages(leaf, &values)?);
                } else {
                    group.add_array(&kept.decoded, &unpack(kind, &values)?)?;
                }
            }
        }
        Ok(group.leaves)
    }
}

fn join(runs: &[Vec<ArrayRef>], column: usize) -> Result<ArrayRef> {
    let parts: Vec<_> = runs.iter().map(|run| run[column].to_data()).collect();
    let mut joined =
        MutableArrayData::new(parts.iter().collect(), false, parts.iter().map(|part| part.len()).sum());
    for (index, part) in parts.iter().enumerate() {
        joined.extend(index, 0, part.len());
    }
    Ok(make_array(joined.freeze()))
}

/// The leaves so far, and the crate's writers for the rest.
struct EncodedGroup {
    leaves: Vec<EncodedLeaf>,
    writers: std::vec::IntoIter<ArrowColumnWriter>,
}

impl EncodedGroup {
    fn add_array(&mut self, field: &Field, array: &ArrayRef) -> Result<()> {
        for (leaf, mut writer) in compute_leaves(field, array)?.iter().zip(&mut self.writers) {
            writer.write(leaf)?;
            self.leaves.push(EncodedLeaf::Arrow(writer.close()?));
        }
        Ok(())
    }

    fn add_direct(&mut self, (pages, summary): (Bytes, ColumnCloseResult)) {
        self.writers.next();
        self.leaves.push(EncodedLeaf::Direct(pages, summary));
    }
}
