//! An open Parquet file: choosing its columns, and cutting its rows into chunks.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use parquet::basic::ConvertedType;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};

use super::batch::RowBatch;
use super::decode::LeafColumn;
use super::field::fields_of;
use super::guard::{Decoded, guarded};
use super::page::Bookmark;
use super::plan::{LeafSet, RowPlan};
use super::schema::ParquetSchema;
use crate::read::layout::{RECORD_LIMIT, SAMPLE_ROWS, SolutionUse, TextFormat};
use crate::read::records::Part;
use crate::read::source::error::Failure;
use crate::read::source::file::OpenFile;
use crate::read::source::item::Item;
use crate::read::source::options::ReadOptions;
use crate::read::source::rows::{Load, RowTable};

/// Longer values that are not marked as text, such as images, are not searched for grids.
const LONGEST_BINARY: u64 = 16 << 10;

const DEEPEST: usize = 64;

/// About the most bytes that the rows of a chunk may expand to.
const CHUNK_BYTES: u64 = 16 << 20;

/// Some leaves of a file, and a place in each that only moves forward.
struct LeafReader {
    metadata: Arc<ParquetMetaData>,
    /// The first row of each row group, and the number of rows in all.
    starts: Vec<u64>,
    leaves: Vec<(Arc<LeafColumn>, Option<Bookmark>)>,
}

impl LeafReader {
    fn new(
        file: &Arc<OpenFile>,
        metadata: &Arc<ParquetMetaData>,
        leaves: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut starts = vec![0_u64];
        for group in metadata.row_groups() {
            starts.push(starts[starts.len() - 1].saturating_add(group.num_rows().max(0) as u64));
        }
        let column =
            |leaf| (Arc::new(LeafColumn { file: file.clone(), metadata: metadata.clone(), leaf }), None);
        Self { metadata: metadata.clone(), starts, leaves: leaves.into_iter().map(column).collect() }
    }

    fn rows(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// Moves to a row. Returns its row group, and the rows of that from there on.
    fn seek(&mut self, row: u64) -> Decoded<(usize, Range<u64>)> {
        let group = self.starts.partition_point(|&start| start <= row) - 1;
        let left = row - self.starts[group]..self.starts[group + 1] - self.starts[group];
        for (column, bookmark) in &mut self.leaves {
            match bookmark {
                Some(bookmark) => bookmark.advance(group, left.start, false)?,
                None => *bookmark = Some(Bookmark::new(column, group, left.start)?),
            }
        }
        Ok((group, left))
    }

    fn bookmarks(&self) -> impl Iterator<Item = (usize, &Bookmark)> {
        self.leaves.iter().filter_map(|(column, bookmark)| Some((column.leaf, bookmark.as_ref()?)))
    }

    /// About how many bytes a row of a leaf takes in a row group, if each of its values is `shared` bytes more.
    fn row_bytes(&self, group: usize, leaf: usize, shared: u64) -> u64 {
        let (group, count) = (self.metadata.row_group(group), |number: i64| number.max(0) as u64);
        let Some(column) = group.columns().get(leaf) else { return 0 };
        let all = count(column.num_values())
            .saturating_mul(shared)
            .saturating_add(count(column.uncompressed_size()));
        all / count(group.num_rows()).max(1)
    }

    /// Prepares to decode some rows of the row group that it is in, in the leaves that are `wanted`.
    fn loader<Wanted: Fn(usize, &Bookmark) -> bool>(
        &self,
        rows: Range<u64>,
        wanted: Wanted,
    ) -> impl FnOnce() -> Decoded<LeafSet> + Send + use<Wanted> {
        let mut bookmarks = vec![None; self.metadata.file_metadata().schema_descr().num_columns()];
        self.bookmarks()
            .filter(|&(leaf, at)| wanted(leaf, at))
            .for_each(|(leaf, at)| bookmarks[leaf] = Some(at.clone()));
        move || {
            let read =
                |bookmark: Option<Bookmark>| bookmark.map(|bookmark| bookmark.read(rows.clone())).transpose();
            bookmarks.into_iter().map(read).collect::<Decoded<_>>().map(LeafSet)
        }
    }

    /// The first rows of a reader of all leaves, without those that are too bulky to hold puzzles.
    fn sample(&mut self) -> Decoded<Vec<(LeafSet, usize)>> {
        let (mut sets, mut row) = (Vec::new(), 0);
        while row < self.rows().min(SAMPLE_ROWS as u64) {
            let (group, left) = self.seek(row)?;
            let count = (left.end - left.start).min(SAMPLE_ROWS as u64 - row);
            let is_small = |leaf: usize, at: &Bookmark| {
                let is_text = self.leaves[leaf].0.descriptor().converted_type() != ConvertedType::NONE;
                self.row_bytes(group, leaf, 0) <= if is_text { RECORD_LIMIT as u64 } else { LONGEST_BINARY }
                    && !at.is_over_limit()
            };
            sets.push((self.loader(0..count, is_small)()?, count as usize));
            row += count;
        }
        Ok(sets)
    }
}

pub(in crate::read::source) struct ParquetTable {
    reader: LeafReader,
    plan: Arc<RowPlan>,
    /// Whether the caller keeps the text of rows, so that a value shared by many is copied for each.
    keeps_text: bool,
    /// A row group, and the most of its rows that a chunk may have.
    most_rows: Option<(usize, u64)>,
}

impl ParquetTable {
    pub(in crate::read::source) fn open(
        file: &Arc<OpenFile>,
        item: &Item,
        options: &ReadOptions,
    ) -> Result<(Part, Self), Failure> {
        let metadata = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file.file));
        let metadata = Arc::new(metadata.map_err(Failure::Unreadable)?);
        let descriptor = metadata.file_metadata().schema_descr();
        if descriptor.columns().iter().any(|column| column.path().parts().len() > DEEPEST) {
            return Err(Failure::Unreadable(format!("its columns nest more than {DEEPEST} deep")));
        }
        let (mut schema, all) = (ParquetSchema::new(metadata.file_metadata()), 0..descriptor.num_columns());
        let sample = LeafReader::new(file, &metadata, all.clone()).sample().map_err(Failure::Unreadable)?;
        let mut plan = RowPlan::choose(&schema, &sample, options)?;
        let description = format!("Parquet{}", plan.columns.describe("column"));
        let mut part = Part::of_columns(item.name.clone(), item.input, description, &plan.columns);
        if options.keep_types {
            let solution = plan.keep_whole(fields_of(descriptor));
            part = part.with_fields(plan.kept.iter().map(|kept| kept.name.clone()).collect(), solution);
            schema.kept = plan.kept.iter().map(|kept| kept.field.declared.clone()).collect();
        }
        let needed: BTreeSet<usize> =
            plan.needed.iter().flat_map(|&at| plan.selectors[at].field.leaves.clone()).collect();
        let mut leaves: Vec<usize> =
            all.filter(|leaf| !options.puzzles_only || needed.contains(leaf)).collect();
        // Chunks end where the pages of the first do.
        let puzzle =
            plan.selectors.get(plan.columns.puzzle.start).map(|selector| selector.field.leaves.start);
        leaves.sort_by_key(|&leaf| Some(leaf) != puzzle);
        let as_csv = TextFormat::of_csv(schema.csv_header(), plan.columns.clone());
        let keeps_text = !options.puzzles_only
            || options.solutions == SolutionUse::Answers
            || options.region_column.is_some();
        let table = Self {
            reader: LeafReader::new(file, &metadata, leaves),
            plan: Arc::new(plan),
            keeps_text,
            most_rows: None,
        };
        Ok((part.with_schema(Arc::new(schema), as_csv), table))
    }

    fn most_rows(&mut self, group: usize) -> Decoded<u64> {
        if let Some((_, most)) = self.most_rows.filter(|&(known, _)| known == group) {
            return Ok(most);
        }
        let mut bytes = 1_u64;
        for (leaf, bookmark) in self.reader.bookmarks() {
            let shared = if self.keeps_text { bookmark.longest_shared()? } else { 0 };
            bytes = bytes.saturating_add(self.reader.row_bytes(group, leaf, shared + 12));
        }
        Ok(self.most_rows.insert((group, (CHUNK_BYTES / bytes).max(1))).1)
    }
}

impl RowTable for ParquetTable {
    fn rows(&self) -> u64 {
        self.reader.rows()
    }

    fn take(&mut self, rows: &mut Range<u64>) -> Result<Load, Failure> {
        let (group, left) = self.reader.seek(rows.start).map_err(Failure::Unreadable)?;
        let page_end = self
            .reader
            .bookmarks()
            .next()
            .and_then(|(_, at)| at.end())
            .filter(|&end| end >= left.start + 1024);
        let most = self.most_rows(group).map_err(Failure::Unreadable)?;
        let count =
            (rows.end - rows.start).min(most).min(left.end.min(page_end.unwrap_or(u64::MAX)) - left.start);
        rows.end = rows.start + count;
        let load = self.reader.loader(left.start..left.start + count, |_, _| true);
        let (plan, first, rows) = (self.plan.clone(), rows.start, count as usize);
        Ok(Box::new(move || {
            let leaves = load().map_err(Failure::Unreadable)?;
            if let Some(row) = leaves.first_too_long(rows) {
                return Err(Failure::Unreadable(format!(
                    "row {} is longer than the limit of 1 MiB",
                    first + row as u64 + 1
                )));
            }
            Ok((Arc::new(RowBatch { plan, leaves, rows, packed: OnceLock::new() }), 0))
        }))
    }
}
