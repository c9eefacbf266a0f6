//! The pages of one leaf, as a chain that workers decode between them.
//!
//! A chunk holds a [`Bookmark`] at or before its first row, so a page is freed when no chunk can need it.
//! Each page is decoded once. A worker that finds its page being decoded takes a later one meanwhile.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::decode::LeafColumn;
use super::guard::{Decoded, corrupt};
use super::header::PageHeader;
use super::leaf::LeafRows;

/// How many decoded bytes a worker may get ahead of the page that it waits for.
const LOOK_AHEAD: u64 = 64 << 20;

struct Dictionary {
    header: PageHeader,
    expanded: OnceLock<Decoded<parquet::column::page::Page>>,
}

struct Page {
    column: Arc<LeafColumn>,
    group: usize,
    header: PageHeader,
    dictionary: Option<Arc<Dictionary>>,
    is_claimed: AtomicBool,
    decoded: OnceLock<Decoded<Arc<LeafRows>>>,
    next: OnceLock<Decoded<Option<Arc<Page>>>>,
}

impl Page {
    /// The first page of data from `position` in a row group, or in a later group.
    fn find(
        column: &Arc<LeafColumn>,
        mut group: usize,
        mut position: u64,
        mut dictionary: Option<Arc<Dictionary>>,
    ) -> Decoded<Option<Arc<Self>>> {
        while group < column.groups() {
            let Some(header) = column.header_from(group, position)? else {
                (group, position, dictionary) = (group + 1, 0, None);
                continue;
            };
            position = header.end;
            if header.is_dictionary {
                dictionary = Some(Arc::new(Dictionary { header, expanded: OnceLock::new() }));
            } else if header.entries > 0 {
                let (column, (is_claimed, decoded, next)) = (column.clone(), Default::default());
                return Ok(Some(Arc::new(Self {
                    column,
                    group,
                    header,
                    dictionary,
                    is_claimed,
                    decoded,
                    next,
                })));
            }
        }
        Ok(None)
    }

    fn next(&self) -> Decoded<Option<Arc<Self>>> {
        self.next
            .get_or_init(|| Self::find(&self.column, self.group, self.header.end, self.dictionary.clone()))
            .clone()
    }

    fn dictionary(&self) -> Decoded<Option<parquet::column::page::Page>> {
        let expand = |Dictionary { header, expanded }: &Dictionary| {
            expanded.get_or_init(|| self.column.expand(self.group, header)).clone()
        };
        self.dictionary.as_deref().map(expand).transpose()
    }

    fn decode(&self) -> Decoded<Arc<LeafRows>> {
        let decode = || self.column.decode(self.group, &self.header, &|| self.dictionary()).map(Arc::new);
        self.decoded.get_or_init(decode).clone()
    }

    fn rows(self: &Arc<Self>) -> Decoded<Arc<LeafRows>> {
        if self.is_claimed.swap(true, Relaxed) {
            let mut ahead = 0;
            for later in std::iter::successors(Some(self.clone()), |page| page.next().ok()?).skip(1) {
                ahead = self.column.memory(&later.header).saturating_add(ahead);
                if self.decoded.get().is_some() || ahead > LOOK_AHEAD {
                    break;
                }
                if !later.is_claimed.swap(true, Relaxed) {
                    _ = later.decode();
                }
            }
        }
        self.decode()
    }

    /// How many rows start in it, if that is known without decoding it.
    fn known_rows(&self) -> Option<u64> {
        match self.column.is_list() {
            true => Some(self.decoded.get()?.as_ref().ok()?.rows() as u64),
            false => Some(self.header.entries),
        }
    }
}

impl Drop for Page {
    /// Frees the chain in a loop, since it may be too long to free by recursion.
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut page) = next.and_then(|next| Arc::into_inner(next.ok()??)) {
            next = page.next.take();
        }
    }
}

/// A page, and the number in its row group of the first row that starts in it.
#[derive(Clone)]
pub(super) struct Bookmark {
    page: Arc<Page>,
    first_row: u64,
}

fn ends_early() -> String {
    corrupt("a column ends before its row group does")
}

impl Bookmark {
    /// At the page that holds a row of a row group.
    pub(super) fn new(column: &Arc<LeafColumn>, group: usize, row: u64) -> Decoded<Self> {
        let page = Page::find(column, group, 0, None)?.ok_or_else(ends_early)?;
        let mut bookmark = Self { page, first_row: 0 };
        bookmark.advance(group, row, row > 0).map(|()| bookmark)
    }

    /// Moves towards the page that holds a row. Unless it `decodes`, it stops at a page whose rows are not counted.
    pub(super) fn advance(&mut self, group: usize, row: u64, decodes: bool) -> Decoded<()> {
        while self.page.group < group {
            *self = Self { page: self.page.next()?.ok_or_else(ends_early)?, first_row: 0 };
        }
        while self.page.group == group {
            if decodes && self.page.column.is_list() {
                self.page.rows()?;
            }
            let Some(first_row) = self.end().filter(|&end| end <= row) else { return Ok(()) };
            *self = Self { page: self.page.next()?.ok_or_else(ends_early)?, first_row };
        }
        Err(ends_early())
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.page.column.refuse_over_limit(self.page.column.memory(&self.page.header)).is_err()
    }

    /// The first row after its page, if known.
    pub(super) fn end(&self) -> Option<u64> {
        Some(self.first_row.saturating_add(self.page.known_rows()?))
    }

    /// The length of the longest string in its row group's dictionary, which any number of rows may repeat.
    pub(super) fn longest_shared(&self) -> Decoded<u64> {
        Ok(self.page.dictionary()?.map_or(0, |dictionary| self.page.column.longest(&dictionary)))
    }

    /// Decodes some rows of its row group. Returns rows that include them, and where they start among those.
    pub(super) fn read(mut self, rows: Range<u64>) -> Decoded<(Arc<LeafRows>, usize)> {
        let (group, column) = (self.page.group, self.page.column.clone());
        self.advance(group, rows.start, true)?;
        let (mut page, mut joined) = (self.page, LeafRows::new(column.descriptor()));
        let (first, mut end) = ((rows.start - self.first_row) as usize, (rows.end - self.first_row) as usize);
        loop {
            let decoded = page.rows()?;
            // The last row of a list may go on in the next page.
            let is_last = end + usize::from(column.is_list()) <= decoded.rows();
            if is_last && joined.defined.is_empty() {
                return Ok((decoded, first));
            }
            let from = if joined.defined.is_empty() { decoded.start(first) } else { (0, 0) };
            joined.extend(&decoded, from, decoded.start(end));
            column.refuse_over_limit(joined.defined.len() as u64 * 12)?;
            end = end.saturating_sub(decoded.rows());
            match if is_last { None } else { page.next()?.filter(|next| next.group == group) } {
                Some(next) => page = next,
                None if end > 0 => return Err(ends_early()),
                None => break,
            }
        }
        joined.index_rows();
        Ok((Arc::new(joined), 0))
    }
}
