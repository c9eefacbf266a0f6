//! The pages of one leaf in one row group, as a chain that workers share.
//!
//! A batch of rows holds a [`Bookmark`] at or before its first row. So each page is expanded once, and is freed
//! when no batch can need it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use parquet::basic::{Encoding, Type};

use super::expand::{ColumnChunk, ExpandedPage, PageHeader};
use super::feed::PageFeed;
use super::guard::{Decoded, corrupt};
use crate::read::arrow::packed::split;

struct ChainedPage {
    chunk: Arc<ColumnChunk>,
    header: PageHeader,
    expanded: OnceLock<Decoded<ExpandedPage>>,
    next: OnceLock<Decoded<Option<Arc<ChainedPage>>>>,
}

impl ChainedPage {
    /// The first page from `position` that is not empty.
    fn find(chunk: &Arc<ColumnChunk>, mut position: u64) -> Decoded<Option<Self>> {
        while let Some(header) = chunk.header_from(position)? {
            if header.is_dictionary || header.entries > 0 {
                return Ok(Some(Self {
                    chunk: chunk.clone(),
                    header,
                    expanded: OnceLock::new(),
                    next: OnceLock::new(),
                }));
            }
            position = header.end;
        }
        Ok(None)
    }

    fn next(&self) -> Decoded<Option<Arc<Self>>> {
        self.next.get_or_init(|| Ok(Self::find(&self.chunk, self.header.end)?.map(Arc::new))).clone()
    }

    fn expanded(&self) -> Decoded<&ExpandedPage> {
        self.expanded.get_or_init(|| self.chunk.expand(&self.header)).as_ref().map_err(String::clone)
    }

    /// How many rows start in it. For lists, only expanding it can tell.
    fn rows(&self, may_expand: bool) -> Decoded<Option<u64>> {
        if !self.chunk.is_list() {
            return Ok(Some(self.header.entries));
        }
        Ok(if may_expand || self.expanded.get().is_some() { Some(self.expanded()?.rows) } else { None })
    }
}

impl Drop for ChainedPage {
    /// Frees the chain in a loop, since it may be too long to free by recursion.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut page) = next.and_then(|next| Arc::into_inner(next.ok()??)) {
            next = page.next.take();
        }
    }
}

/// A page of data, and the number in its row group of the first row that starts in it.
#[derive(Clone)]
pub(super) struct Bookmark {
    page: Arc<ChainedPage>,
    first_row: u64,
    /// It stands apart from the chain, which it would otherwise keep whole.
    dictionary: Option<Arc<ChainedPage>>,
}

pub(super) fn ends_early() -> String {
    corrupt("a column ends before its row group does")
}

impl Bookmark {
    /// At the first row.
    pub(super) fn new(chunk: ColumnChunk) -> Decoded<Self> {
        let chunk = Arc::new(chunk);
        let find = |position| ChainedPage::find(&chunk, position)?.map(Arc::new).ok_or_else(ends_early);
        let first = find(0)?;
        Ok(match first.header.is_dictionary {
            true => Self { page: find(first.header.end)?, first_row: 0, dictionary: Some(first) },
            false => Self { page: first, first_row: 0, dictionary: None },
        })
    }

    /// Moves towards the page in which a row starts. Unless it `may_expand` pages, it can stop short.
    pub(super) fn advance(&mut self, row: u64, may_expand: bool) -> Decoded<()> {
        while let Some(rows) = self.page.rows(may_expand)?
            && self.first_row + rows <= row
        {
            self.page = self.page.next()?.ok_or_else(ends_early)?;
            self.first_row += rows;
        }
        Ok(())
    }

    /// The first row after its page, unless it is a page of lists.
    pub(super) fn end(&self) -> Option<u64> {
        (!self.page.chunk.is_list()).then(|| self.first_row + self.page.header.entries)
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.dictionary.iter().chain([&self.page]).any(|page| page.chunk.check_size(&page.header).is_err())
    }

    /// The strings of the dictionary, if there are any. They are stored just as values are packed.
    pub(super) fn dictionary_strings(&self) -> Decoded<Option<&Bytes>> {
        match &self.dictionary {
            Some(page) if page.chunk.about.column_type() == Type::BYTE_ARRAY => {
                Ok(Some(page.expanded()?.page.buffer()))
            }
            _ => Ok(None),
        }
    }

    /// About how many bytes a row takes once decoded. If it `is_copied`, each of its values may be the
    /// dictionary's longest.
    pub(super) fn row_bytes(&self, group_rows: u64, is_copied: bool) -> Decoded<u64> {
        let (chunk, count) = (&self.page.chunk, |number: i64| number.max(0) as u64);
        let mut entry = chunk.entry_bytes();
        if is_copied && let Some(strings) = self.dictionary_strings()? {
            entry += split(strings).flatten().map(<[u8]>::len).max().unwrap_or(0) as u64;
        }
        let entries = count(chunk.about.num_values()).max(group_rows);
        Ok(entries.saturating_mul(entry).saturating_add(count(chunk.about.uncompressed_size())) / group_rows)
    }

    /// Expands the pages that hold some rows.
    pub(super) fn pages_of(mut self, rows: Range<u64>) -> Decoded<PageFeed> {
        self.advance(rows.start, true)?;
        // The crate takes the rest of a list for a row.
        let earlier_rows = self.first_row.saturating_sub(self.page.expanded()?.opens_mid_row.into()) as usize;
        // A list has not ended until the next begins.
        let wanted = rows.end + u64::from(self.page.chunk.is_list());
        let (mut pages, mut growth, mut end, mut next) =
            (VecDeque::new(), 0, self.first_row, Some(self.page));
        while let Some(page) = next {
            let expanded = page.expanded()?;
            (growth, end) = (growth + expanded.growth, end + expanded.rows);
            page.chunk.refuse_over_limit(growth)?;
            pages.push_back(expanded.page.clone());
            next = if end < wanted { page.next()? } else { None };
        }
        if let Some(dictionary) = self.dictionary
            && pages
                .iter()
                .any(|page| matches!(page.encoding(), Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY))
        {
            pages.push_front(dictionary.expanded()?.page.clone());
        }
        Ok(PageFeed { earlier_rows, pages })
    }
}
