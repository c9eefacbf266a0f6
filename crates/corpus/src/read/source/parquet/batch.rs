//! Rows of one row group that are decoded together, as a chain that workers decode between them.
//!
//! Each batch is decoded once, and serves any number of chunks. A worker that finds its batch being decoded
//! takes a later one meanwhile.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use arrow_array::ArrayRef;
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, RowSelector};
use parquet::arrow::{FieldLevels, ProjectionMask, parquet_to_arrow_field_levels};
use parquet::file::metadata::ParquetMetaData;

use super::expand::ColumnChunk;
use super::feed::GroupFeed;
use super::guard::{Decoded, corrupt, guarded};
use super::pages::{Bookmark, ends_early};
use super::schema::ParquetSchema;
use crate::read::source::file::OpenFile;

/// About the most bytes that a batch may expand to.
const BATCH_BYTES: u64 = 16 << 20;

/// How many decoded bytes a worker may get ahead of the batch that it waits for, where each counts for at least
/// [`LEAST_BYTES`].
const LOOK_AHEAD: u64 = 64 << 20;
const LEAST_BYTES: u64 = 1 << 20;

/// A batch ends with a page of its first leaf, unless that leaves it fewer rows than this.
const LEAST_ROWS: u64 = 1024;

/// An open file and its footer.
pub(super) struct ParquetFile {
    file: Arc<OpenFile>,
    pub(super) metadata: ParquetMetaData,
    /// The first row of each row group, and the number of rows in all.
    starts: Vec<u64>,
}

impl ParquetFile {
    pub(super) fn new(file: Arc<OpenFile>, metadata: ParquetMetaData) -> Self {
        let mut starts = vec![0_u64];
        for group in metadata.row_groups() {
            starts.push(starts[starts.len() - 1].saturating_add(group.num_rows().max(0) as u64));
        }
        Self { file, metadata, starts }
    }

    pub(super) fn rows(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// The row group that has a row, and all its rows.
    pub(super) fn group_of(&self, row: u64) -> (usize, Range<u64>) {
        let group = self.starts.partition_point(|&start| start <= row) - 1;
        (group, self.starts[group]..self.starts[group + 1])
    }

    /// At the start of a row group.
    pub(super) fn bookmark(&self, group: usize, leaf: usize) -> Decoded<Bookmark> {
        let about = self
            .metadata
            .row_group(group)
            .columns()
            .get(leaf)
            .ok_or_else(|| corrupt("a column is missing"))?;
        Bookmark::new(ColumnChunk { file: self.file.clone(), about: about.clone() })
    }
}

/// The leaves of a file that are to be decoded.
pub(super) struct Projection {
    file: Arc<ParquetFile>,
    leaves: Vec<usize>,
    levels: FieldLevels,
    /// Whether the caller keeps the text of rows, so that a value shared by many is copied for each.
    is_copied: bool,
}

impl Projection {
    pub(super) fn new(
        file: &Arc<ParquetFile>,
        schema: &ParquetSchema,
        leaves: Vec<usize>,
        is_copied: bool,
    ) -> Decoded<Arc<Self>> {
        let mask = ProjectionMask::leaves(&schema.bare, leaves.iter().copied());
        let levels = guarded(|| parquet_to_arrow_field_levels(&schema.bare, mask, Some(&schema.decoded)))?;
        Ok(Arc::new(Self { file: file.clone(), leaves, levels, is_copied }))
    }
}

pub(super) struct Batch {
    projection: Arc<Projection>,
    /// Counted from the start of the file.
    pub(super) rows: Range<u64>,
    bytes: u64,
    /// One for each leaf.
    bookmarks: Vec<Bookmark>,
    is_claimed: AtomicBool,
    arrays: OnceLock<Decoded<Vec<ArrayRef>>>,
    next: OnceLock<Decoded<Arc<Batch>>>,
}

impl Batch {
    /// The first of some rows, as many as suit a batch. `earlier` has the bookmarks of the batch before, if any.
    pub(super) fn new(
        projection: &Arc<Projection>,
        rows: Range<u64>,
        earlier: Option<&[Bookmark]>,
    ) -> Decoded<Arc<Self>> {
        let Projection { file, leaves, is_copied, .. } = &**projection;
        let (group, all) = file.group_of(rows.start);
        let (first, group_rows) = (rows.start - all.start, all.end - all.start);
        let mut bookmarks = match earlier {
            Some(bookmarks) if first > 0 => bookmarks.to_vec(),
            _ => leaves.iter().map(|&leaf| file.bookmark(group, leaf)).collect::<Decoded<_>>()?,
        };
        let mut row_bytes = 1_u64;
        for bookmark in &mut bookmarks {
            // A shard may start far into a row group, and must not hold all the pages before.
            bookmark.advance(first, earlier.is_none() && first > 0)?;
            row_bytes = row_bytes.saturating_add(bookmark.row_bytes(group_rows, *is_copied)?);
        }
        let mut count = (rows.end.min(all.end) - rows.start).min((BATCH_BYTES / row_bytes).max(1));
        if let Some(page_end) = bookmarks.first().and_then(Bookmark::end)
            && page_end >= first + LEAST_ROWS
        {
            count = count.min(page_end - first);
        }
        Ok(Arc::new(Self {
            projection: projection.clone(),
            rows: rows.start..rows.start + count,
            bytes: count * row_bytes,
            bookmarks,
            is_claimed: AtomicBool::new(false),
            arrays: OnceLock::new(),
            next: OnceLock::new(),
        }))
    }

    pub(super) fn next(&self) -> Decoded<Arc<Self>> {
        let left = self.rows.end..self.projection.file.rows();
        if left.is_empty() {
            return Err(ends_early());
        }
        self.next.get_or_init(|| Self::new(&self.projection, left, Some(&self.bookmarks))).clone()
    }

    /// An array for each field at the top of the schema that has any of the leaves.
    pub(super) fn arrays(&self) -> Decoded<&[ArrayRef]> {
        if self.is_claimed.swap(true, Relaxed) && self.arrays.get().is_none() {
            let mut ahead = 0_u64;
            for later in std::iter::successors(self.next().ok(), |batch| batch.next().ok()) {
                ahead = ahead.saturating_add(later.bytes.max(LEAST_BYTES));
                if self.arrays.get().is_some() || ahead > LOOK_AHEAD {
                    break;
                }
                if !later.is_claimed.swap(true, Relaxed) {
                    later.arrays.get_or_init(|| later.decode());
                }
            }
        }
        self.arrays.get_or_init(|| self.decode()).as_deref().map_err(String::clone)
    }

    fn decode(&self) -> Decoded<Vec<ArrayRef>> {
        let Projection { file, leaves, levels, .. } = &*self.projection;
        if leaves.is_empty() {
            return Ok(Vec::new());
        }
        let (group, all) = file.group_of(self.rows.start);
        let rows = self.rows.start - all.start..self.rows.end - all.start;
        let pages =
            |(&leaf, bookmark): (&usize, &Bookmark)| Ok((leaf, bookmark.clone().pages_of(rows.clone())?));
        let leaves = leaves.iter().zip(&self.bookmarks).map(pages).collect::<Decoded<_>>()?;
        let feed = GroupFeed {
            metadata: &file.metadata,
            group: file.metadata.row_group(group),
            leaves: std::cell::RefCell::new(leaves),
        };
        let count = (rows.end - rows.start) as usize;
        let selection = vec![RowSelector::skip(rows.start as usize), RowSelector::select(count)];
        let batch = guarded(|| {
            let mut reader = ParquetRecordBatchReader::try_new_with_row_groups(
                levels,
                &feed,
                count,
                Some(selection.into()),
            )?;
            Ok(reader.next().transpose()?)
        })?;
        batch
            .filter(|batch| batch.num_rows() == count)
            .map(|batch| batch.columns().to_vec())
            .ok_or_else(ends_early)
    }
}
