//! Finding and expanding single pages, within a limit on memory.

use std::io::BufReader;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, Type};
use parquet::column::page::{Page, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::Int32Type;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{ChunkReader, Length, SerializedPageReader};
use parquet::schema::types::{self, ColumnDescriptor};

use super::feed::PageFeed;
use super::guard::{Decoded, corrupt, guarded};
use crate::read::arrow::packed::take;
use crate::read::source::file::{OpenFile, Section};

/// A page may take this much memory, and [`EXPANSION`] times the file's length beyond it.
const PAGE_LIMIT: u64 = 128 << 20;
const EXPANSION: u64 = 16;

/// What is known of a page before it is expanded.
#[derive(Clone, Copy)]
pub(super) struct PageHeader {
    start: u64,
    pub(super) end: u64,
    pub(super) is_dictionary: bool,
    expanded_bytes: u64,
    /// How many values it has, nulls included.
    pub(super) entries: u64,
}

pub(super) struct ExpandedPage {
    pub(super) page: Page,
    /// How many rows start in it.
    pub(super) rows: u64,
    /// Whether it opens with the rest of a list from the page before.
    pub(super) opens_mid_row: bool,
    /// About how many bytes decoding may add, however few of its rows are wanted.
    pub(super) growth: u64,
}

/// One leaf of the schema in one row group.
pub(super) struct ColumnChunk {
    pub(super) file: Arc<OpenFile>,
    pub(super) about: ColumnChunkMetaData,
}

impl ColumnChunk {
    pub(super) fn is_list(&self) -> bool {
        self.about.column_descr().max_rep_level() > 0
    }

    /// The header at `position`, or the first if that comes later.
    pub(super) fn header_from(&self, position: u64) -> Decoded<Option<PageHeader>> {
        guarded(|| {
            let (first, length) = self.about.byte_range();
            let (start, end) = (position.max(first), first + length);
            let (mut reader, source) = self.reader(start, end, Compression::UNCOMPRESSED)?;
            let Some(about) = reader.peek_next_page()? else { return Ok(None) };
            // The page ends where the crate looks for the next. Whether it finds one is a later question.
            reader.skip_next_page()?;
            source.last_header.store(end, Relaxed);
            _ = reader.peek_next_page();
            Ok(Some(PageHeader {
                start,
                end: source.last_header.load(Relaxed),
                is_dictionary: about.is_dict,
                expanded_bytes: expanded_bytes(&self.file.bytes(start..start + 8)?)?,
                entries: about.num_levels.unwrap_or(0) as u64,
            }))
        })
    }

    fn reader(
        &self,
        start: u64,
        end: u64,
        compression: Compression,
    ) -> Result<(SerializedPageReader<PageSource>, Arc<PageSource>)> {
        let source = Arc::new(PageSource { file: self.file.clone(), last_header: AtomicU64::new(0) });
        let about = ColumnChunkMetaData::builder(self.about.column_descr_ptr())
            .set_compression(compression)
            .set_data_page_offset(start as i64)
            .set_total_compressed_size((end - start) as i64);
        Ok((SerializedPageReader::new(source.clone(), &about.build()?, 0, None)?, source))
    }

    /// About how many bytes a value or a null takes once decoded, without the bytes of a string.
    pub(super) fn entry_bytes(&self) -> u64 {
        let value = match self.about.column_type() {
            Type::BYTE_ARRAY => 16,
            Type::FIXED_LEN_BYTE_ARRAY => self.about.column_descr().type_length().max(1) as u64,
            Type::INT64 | Type::INT96 | Type::DOUBLE => 8,
            Type::BOOLEAN | Type::INT32 | Type::FLOAT => 4,
        };
        // Its two levels.
        value + 4
    }

    /// One row of a list may have all of a page's entries.
    fn row_growth(&self, header: &PageHeader) -> u64 {
        self.entry_bytes().saturating_mul(if self.is_list() { header.entries } else { 1 })
    }

    pub(super) fn check_size(&self, header: &PageHeader) -> Decoded<()> {
        self.refuse_over_limit(header.expanded_bytes.saturating_add(self.row_growth(header)))
    }

    pub(super) fn refuse_over_limit(&self, bytes: u64) -> Decoded<()> {
        let limit = PAGE_LIMIT + EXPANSION * self.file.length;
        if bytes <= limit {
            return Ok(());
        }
        let (name, needed, limit) = (self.about.column_path(), bytes >> 20, limit >> 20);
        Err(format!(
            "a page of column {name} expands to {needed} MiB, past the limit of {limit} MiB for a file of its size"
        ))
    }

    /// Reads a page, verifies any checksum, and undoes its compression.
    pub(super) fn expand(&self, header: &PageHeader) -> Decoded<ExpandedPage> {
        self.check_size(header)?;
        let page =
            guarded(|| self.reader(header.start, header.end, self.about.compression())?.0.get_next_page());
        let page = page?.ok_or_else(|| corrupt("a page is missing"))?;
        let (mut rows, mut opens_mid_row, mut growth) = (header.entries, false, self.row_growth(header));
        if header.is_dictionary {
            growth = self.entry_bytes().saturating_mul(page.num_values().into());
        } else if self.is_list() {
            let max_level = self.about.column_descr().max_rep_level();
            (rows, opens_mid_row) = count_rows(&page, max_level)
                .ok_or_else(|| corrupt("a page's levels do not fit its values"))?;
        }
        if page.encoding() == Encoding::DELTA_BYTE_ARRAY {
            self.refuse_over_limit(header.entries.saturating_mul(8))?;
            growth += guarded(|| self.repeated_bytes(&page))?;
        }
        self.refuse_over_limit(growth)?;
        Ok(ExpandedPage { page, rows, opens_mid_row, growth })
    }

    /// In this encoding a string may repeat all of the one before. The page opens with how much each repeats.
    fn repeated_bytes(&self, page: &Page) -> Result<u64> {
        let mut page = page.clone();
        if let Page::DataPage { encoding, .. } | Page::DataPageV2 { encoding, .. } = &mut page {
            *encoding = Encoding::DELTA_BINARY_PACKED;
        }
        let (own, integer) =
            (self.about.column_descr(), types::Type::primitive_type_builder("", Type::INT32).build()?);
        let column = ColumnDescriptor::new(
            integer.into(),
            own.max_def_level(),
            own.max_rep_level(),
            own.path().clone(),
        );
        let pages = PageFeed { earlier_rows: 0, pages: [page].into() };
        let (mut reader, mut lengths) =
            (ColumnReaderImpl::<Int32Type>::new(column.into(), Box::new(pages)), Vec::new());
        reader.read_records(usize::MAX, Some(&mut Vec::new()), Some(&mut Vec::new()), &mut lengths)?;
        Ok(lengths.iter().map(|&length| u64::from(length as u32)).sum())
    }
}

/// How many rows start in a page of lists, and whether its first entry starts none.
///
/// An entry starts a row if its level of repetition is 0. The page opens with those levels, in runs: either
/// one level many times, or groups of eight that are packed as bits.
fn count_rows(page: &Page, max_level: i16) -> Option<(u64, bool)> {
    let mut runs = match page {
        Page::DataPageV2 { buf, rep_levels_byte_len, .. } => buf.get(..*rep_levels_byte_len as usize)?,
        Page::DataPage { buf, rep_level_encoding: Encoding::RLE, .. } => take(&mut &buf[..])?,
        _ => return None,
    };
    let (bits, mut left) = (max_level.ilog2() as usize + 1, page.num_values() as usize);
    let (mut rows, mut opens_mid_row) = (0, None);
    let mut count = |level: u64, entries: usize| {
        opens_mid_row.get_or_insert(level != 0);
        rows += if level == 0 { entries as u64 } else { 0 };
    };
    while left > 0 {
        let header = varint(&mut runs).filter(|&header| header > 1)? as usize;
        let (length, is_packed) = (header >> 1, header & 1 == 1);
        let entries = left.min(if is_packed { length * 8 } else { length });
        left -= entries;
        if !is_packed {
            count((*runs.split_off_first()?).into(), entries);
            continue;
        }
        for (index, group) in runs.split_off(..(entries * bits).div_ceil(8))?.chunks(bits).enumerate() {
            let levels = group.iter().rfold(0, |levels, &byte| levels << 8 | u64::from(byte));
            for entry in 0..8.min(entries - index * 8) {
                count(levels >> (entry * bits) & ((1 << bits) - 1), 1);
            }
        }
    }
    Some((rows, opens_mid_row?))
}

/// Takes a number of up to five bytes, with seven bits in each, lowest first.
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(5).position(|&byte| byte < 0x80)?;
    Some(bytes.split_off(..=last)?.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)))
}

/// The size of a page once expanded, which the crate keeps to itself. It is the header's second field.
fn expanded_bytes(header: &[u8]) -> Result<u64> {
    // The tag of an integer that is numbered one more than the field before it.
    const NEXT_INTEGER: u8 = 0x15;
    if let [NEXT_INTEGER, _kind, NEXT_INTEGER, size @ ..] = header
        && let Some(size) = varint(&mut &*size)
    {
        // The lowest bit is the sign.
        return Ok(size >> 1);
    }
    Err(ParquetError::General("a page's header makes no sense".into()))
}

/// The file, read by position, so that threads can share it.
struct PageSource {
    file: Arc<OpenFile>,
    /// Where the crate last looked for a header.
    last_header: AtomicU64,
}

impl Length for PageSource {
    fn len(&self) -> u64 {
        self.file.length
    }
}

impl ChunkReader for PageSource {
    type T = BufReader<Section>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        self.last_header.store(start, Relaxed);
        Ok(BufReader::with_capacity(512, self.file.section(start..self.file.length)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        Ok(self.file.bytes(start..start + length as u64)?.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows_of(runs: &[u8], entries: u32) -> Option<(u64, bool)> {
        let page = Page::DataPage {
            buf: [&(runs.len() as u32).to_le_bytes(), runs].concat().into(),
            num_values: entries,
            encoding: Encoding::PLAIN,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        count_rows(&page, 1)
    }

    #[test]
    fn rows_are_counted_only_if_every_entry_has_a_level() {
        // Three ones, then the bits 0, 1, 1, 0, 1 and padding.
        let runs = [3 << 1, 1, 1 << 1 | 1, 0b10110];
        assert_eq!(rows_of(&runs, 8), Some((2, true)));
        assert_eq!(rows_of(&runs[2..], 5), Some((2, false)));
        assert_eq!(rows_of(&runs, 12), None);
        assert_eq!(rows_of(&[0, 0, 3 << 1, 0], 3), None);
    }
}
