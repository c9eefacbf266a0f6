//! Handing pages that are already expanded to the `parquet` crate's decoders.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use parquet::arrow::arrow_reader::RowGroups;
use parquet::column::page::{Page, PageIterator, PageMetadata, PageReader};
use parquet::errors::Result;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};

/// Consecutive pages of one leaf, after its dictionary if they need it.
pub(super) struct PageFeed {
    /// The rows of the row group that come before them. They pass for one page, which must be skipped.
    pub(super) earlier_rows: usize,
    pub(super) pages: VecDeque<Page>,
}

impl Iterator for PageFeed {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.pages.pop_front().map(Ok)
    }
}

impl PageReader for PageFeed {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        Ok(self.pages.pop_front())
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        let num_rows = (self.earlier_rows > 0).then_some(self.earlier_rows);
        Ok((!self.pages.is_empty()).then_some(PageMetadata { num_rows, num_levels: None, is_dict: false }))
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.earlier_rows = 0;
        Ok(())
    }
}

/// A part of one row group.
pub(super) struct GroupFeed<'a> {
    pub(super) metadata: &'a ParquetMetaData,
    pub(super) group: &'a RowGroupMetaData,
    pub(super) leaves: RefCell<HashMap<usize, PageFeed>>,
}

impl RowGroups for GroupFeed<'_> {
    fn num_rows(&self) -> usize {
        self.group.num_rows() as usize
    }

    fn column_chunks(&self, leaf: usize) -> Result<Box<dyn PageIterator>> {
        Ok(Box::new(OnlyFeed(self.leaves.borrow_mut().remove(&leaf))))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(std::iter::once(self.group))
    }

    fn metadata(&self) -> &ParquetMetaData {
        self.metadata
    }
}

struct OnlyFeed(Option<PageFeed>);

impl Iterator for OnlyFeed {
    type Item = Result<Box<dyn PageReader>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(Ok(Box::new(self.0.take()?)))
    }
}

impl PageIterator for OnlyFeed {}
