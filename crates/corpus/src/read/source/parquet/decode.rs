//! Expanding and decoding single pages of one leaf, within a limit on memory.

use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ParquetMetaData;
use parquet::file::reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::guard::{Decoded, corrupt, guarded};
use super::header::PageHeader;
use super::leaf::LeafRows;
use crate::read::source::file::OpenFile;

/// A decoded page may take this much memory, and [`EXPANSION`] times the file's length beyond it.
const PAGE_LIMIT: u64 = 128 << 20;
const EXPANSION: u64 = 16;

/// One leaf of the schema, through all row groups.
pub(super) struct LeafColumn {
    pub(super) file: Arc<OpenFile>,
    pub(super) metadata: Arc<ParquetMetaData>,
    pub(super) leaf: usize,
}

impl LeafColumn {
    pub(super) fn descriptor(&self) -> &ColumnDescPtr {
        &self.metadata.file_metadata().schema_descr().columns()[self.leaf]
    }

    pub(super) fn is_list(&self) -> bool {
        self.descriptor().max_rep_level() > 0
    }

    pub(super) fn groups(&self) -> usize {
        self.metadata.num_row_groups()
    }

    /// The header of the first page of a row group from `position` on.
    pub(super) fn header_from(&self, group: usize, position: u64) -> Decoded<Option<PageHeader>> {
        guarded(|| {
            let group = self.metadata.row_group(group);
            let (start, length) =
                if group.num_rows() > 0 { group.column(self.leaf).byte_range() } else { (0, 0) };
            let position = position.max(start);
            Ok((position - start < length).then(|| PageHeader::read(&self.file, position)).transpose()?)
        })
    }

    /// About how many bytes a page takes once decoded.
    pub(super) fn memory(&self, header: &PageHeader) -> u64 {
        let width = LeafRows::new(self.descriptor()).width as u64;
        let entry = if width == 0 { 32 } else { width } + if self.is_list() { 4 } else { 12 };
        header.entries.saturating_mul(entry).saturating_add(header.expanded_bytes)
    }

    pub(super) fn refuse_over_limit(&self, bytes: u64) -> Decoded<()> {
        let limit = PAGE_LIMIT + EXPANSION * self.file.length;
        if bytes <= limit {
            return Ok(());
        }
        let (name, needed, limit) = (self.descriptor().path(), bytes >> 20, limit >> 20);
        Err(format!(
            "a page of column {name} expands to {needed} MiB, past the limit of {limit} MiB for a file of its size"
        ))
    }

    /// Reads a page and undoes its compression.
    pub(super) fn expand(&self, group: usize, header: &PageHeader) -> Decoded<Page> {
        self.refuse_over_limit(self.memory(header))?;
        let page = guarded(|| {
            // The crate is shown a file that is just this page.
            let bytes = Bytes::from(self.file.bytes(header.start..header.end)?);
            let about = parquet::file::metadata::ColumnChunkMetaData::builder(self.descriptor().clone())
                .set_compression(self.metadata.row_group(group).column(self.leaf).compression())
                .set_total_compressed_size(bytes.len() as i64);
            SerializedPageReader::new(Arc::new(bytes), &about.build()?, 0, None)?.get_next_page()
        });
        page?.ok_or_else(|| corrupt("a page is missing"))
    }

    /// The length of the longest string in a dictionary.
    pub(super) fn longest(&self, dictionary: &Page) -> u64 {
        let (mut rest, mut longest) =
            (&dictionary.buffer()[..], self.descriptor().type_length().max(0) as usize);
        let has_lengths = self.descriptor().physical_type() == parquet::basic::Type::BYTE_ARRAY;
        while let Some((length, after)) = rest.split_first_chunk().filter(|_| has_lengths) {
            let length = after.len().min(u32::from_le_bytes(*length) as usize);
            (rest, longest) = (&after[length..], longest.max(length));
        }
        longest as u64
    }

    /// The commonest page needs no decoder. If it has a string for each row, its levels can only say so.
    fn even_strings(&self, page: &Page) -> Option<LeafRows> {
        let (column, bytes) = (self.descriptor(), page.buffer());
        let is_plain =
            page.encoding() == Encoding::PLAIN && column.physical_type() == parquet::basic::Type::BYTE_ARRAY;
        let levels = match *page {
            _ if !is_plain || self.is_list() => return None,
            Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } => {
                def_levels_byte_len as usize + rep_levels_byte_len as usize
            }
            _ if column.max_def_level() == 0 => 0,
            Page::DataPage { def_level_encoding: Encoding::RLE, .. } => {
                4 + u32::from_le_bytes(*bytes.first_chunk()?) as usize
            }
            _ => return None,
        };
        LeafRows::of_even_strings(column, bytes.slice_ref(bytes.get(levels..)?), page.num_values() as usize)
    }

    pub(super) fn decode(
        &self,
        group: usize,
        header: &PageHeader,
        dictionary: &dyn Fn() -> Decoded<Option<Page>>,
    ) -> Decoded<LeafRows> {
        let page = self.expand(group, header)?;
        if let Some(rows) = self.even_strings(&page) {
            return Ok(rows);
        }
        let encoding = page.encoding();
        let uses_dictionary = matches!(encoding, Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY);
        let pages: Vec<Page> =
            if uses_dictionary { dictionary()? } else { None }.into_iter().chain([page]).collect();
        let mut rows = LeafRows::new(self.descriptor());
        // Each value of this encoding may repeat all of the one before, so the header does not bound their size.
        let budget =
            (encoding == Encoding::DELTA_BYTE_ARRAY).then_some(PAGE_LIMIT + EXPANSION * self.file.length);
        guarded(|| {
            use ColumnReader::*;
            let rows = &mut rows;
            match get_column_reader(self.descriptor().clone(), Box::new(Pages(pages.into_iter()))) {
                BoolColumnReader(reader) => read_numbers(reader, rows),
                Int32ColumnReader(reader) => read_numbers(reader, rows),
                Int64ColumnReader(reader) => read_numbers(reader, rows),
                Int96ColumnReader(reader) => read_numbers(reader, rows),
                FloatColumnReader(reader) => read_numbers(reader, rows),
                DoubleColumnReader(reader) => read_numbers(reader, rows),
                ByteArrayColumnReader(reader) => {
                    read_all(reader, rows, budget).map(|values| rows.strings = values)
                }
                FixedLenByteArrayColumnReader(reader) => read_all(reader, rows, budget)
                    .map(|values| rows.strings = values.into_iter().map(Into::into).collect()),
            }
        })?;
        // A level that can only be 0 is not stored.
        rows.defined.resize(header.entries as usize, 0);
        rows.repeated.resize(header.entries as usize, 0);
        let (most_defined, most_repeated) =
            (self.descriptor().max_def_level(), self.descriptor().max_rep_level());
        let exceeds =
            |levels: &[i16], most: i16| levels.iter().fold(0, |a, &b| (b as u16).max(a)) > most as u16;
        let values = rows.defined.iter().filter(|&&level| level == most_defined).count();
        if exceeds(&rows.defined, most_defined)
            || exceeds(&rows.repeated, most_repeated)
            || rows.start(0).1 != values
        {
            return Err(corrupt("a page's levels do not fit its values"));
        }
        rows.index_rows();
        Ok(rows)
    }
}

fn read_numbers<T: DataType>(reader: ColumnReaderImpl<T>, rows: &mut LeafRows) -> Result<()> {
    let values = read_all(reader, rows, None)?;
    rows.numbers.reserve(values.len() * rows.width);
    values.iter().for_each(|value| rows.numbers.extend_from_slice(value.as_bytes()));
    Ok(())
}

/// Puts the levels in `rows`, and returns the values. It stops if they take more bytes than a `budget`.
fn read_all<T: DataType>(
    mut reader: ColumnReaderImpl<T>,
    rows: &mut LeafRows,
    mut budget: Option<u64>,
) -> Result<Vec<T::T>> {
    let (mut values, step) = (Vec::new(), if budget.is_some() { 1 } else { u32::MAX as usize });
    loop {
        let (_, added, entries) =
            reader.read_records(step, Some(&mut rows.defined), Some(&mut rows.repeated), &mut values)?;
        if entries == 0 {
            return Ok(values);
        }
        if let Some(left) = &mut budget {
            let bytes =
                values[values.len() - added..].iter().map(|value| value.as_bytes().len() as u64).sum();
            *left = left
                .checked_sub(bytes)
                .ok_or(ParquetError::General("a page expands past the limit".into()))?;
        }
    }
}

/// Expanded pages, as the crate's decoders take them.
struct Pages(std::vec::IntoIter<Page>);

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Result<Page>> {
        self.0.next().map(Ok)
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        Ok(self.0.next())
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        Ok(None)
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.get_next_page().map(drop)
    }
}
