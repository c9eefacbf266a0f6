//! Two kinds of Parquet column that are laid out directly: grids for speed, and categories for their order.
//!
//! ```text
//! | length of the levels | levels: a bit for each row, 0 for null | the values that are not null |
//! ```

use std::collections::HashMap;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::codec::Codec;
use crate::read::packed::split;

/// About 1 MiB of grids.
const PAGE_ROWS: usize = 12 << 10;

/// Grids are most of a file's bytes. They need no dictionary and no statistics, and [`Codec::Zstd`] packs them
/// faster than any level that the crate offers. `solve` to Parquet takes 1.8 times as long without this.
pub(super) fn grid_pages(
    leaf: &ColumnDescPtr,
    grids: &[Option<&[u8]>],
) -> Result<(Bytes, ColumnCloseResult)> {
    let page = |grids: &[Option<&[u8]>]| {
        let mut bytes = levels(leaf, grids);
        bytes.reserve(grids.iter().flatten().map(|grid| size_of::<u32>() + grid.len()).sum());
        grids.iter().flatten().for_each(|grid| write_plain(grid, &mut bytes));
        data_page(bytes, grids.len(), Encoding::PLAIN)
    };
    write_pages(leaf, grids.len(), &mut grids.chunks(PAGE_ROWS).map(page))
}

/// Readers take a column's categories from its dictionary. The crate's would have only those that occur, in
/// the order that they do. This one starts with the packed `categories`.
pub(super) fn category_pages(
    leaf: &ColumnDescPtr,
    categories: &[u8],
    values: &[Option<&[u8]>],
) -> Result<(Bytes, ColumnCloseResult)> {
    let (mut keys, mut names) = (HashMap::new(), Vec::new());
    for name in split(categories).chain(values.iter().copied()).flatten() {
        let next = keys.len() as u32;
        if *keys.entry(name).or_insert(next) == next {
            write_plain(name, &mut names);
        }
    }
    // The keys are one run, in groups of eight. Each takes whole bytes.
    let width = if keys.len() <= 1 << 8 { 1 } else { 3 };
    let (mut bytes, groups) = (levels(leaf, values), values.iter().flatten().count().div_ceil(8));
    bytes.push(8 * width as u8);
    bytes.extend(varint(groups << 1 | 1));
    let end = bytes.len() + groups * 8 * width;
    values.iter().flatten().for_each(|value| bytes.extend(&keys[value].to_le_bytes()[..width]));
    bytes.resize(end, 0);
    let (buf, num_values) = (names.into(), keys.len() as u32);
    let dictionary = Page::DictionaryPage { buf, num_values, encoding: Encoding::PLAIN, is_sorted: false };
    let pages = [dictionary, data_page(bytes, values.len(), Encoding::RLE_DICTIONARY)];
    write_pages(leaf, values.len(), &mut pages.into_iter())
}

/// Compresses pages, and describes them as a column writer would.
fn write_pages(
    leaf: &ColumnDescPtr,
    rows: usize,
    pages: &mut dyn Iterator<Item = Page>,
) -> Result<(Bytes, ColumnCloseResult)> {
    let (mut written, mut plain_bytes, mut encodings) =
        (TrackedWrite::new(Vec::new()), 0, vec![Encoding::RLE]);
    let mut about = ColumnChunkMetaData::builder(leaf.clone());
    for mut page in pages {
        let (Page::DataPage { buf, .. } | Page::DataPageV2 { buf, .. } | Page::DictionaryPage { buf, .. }) =
            &mut page;
        let length = buf.len();
        *buf = Codec::Zstd.compress(buf)?.into();
        encodings.push(page.encoding());
        let is_dictionary = page.is_dictionary_page();
        let spec = SerializedPageWriter::new(&mut written).write_page(CompressedPage::new(page, length))?;
        plain_bytes += spec.uncompressed_size;
        if is_dictionary {
            about = about.set_dictionary_page_offset(Some(0)).set_data_page_offset(spec.bytes_written as i64);
        }
    }
    let written = Bytes::from(written.into_inner()?);
    let metadata = about
        .set_compression(Compression::ZSTD(Default::default()))
        .set_encodings(encodings)
        .set_num_values(rows as i64)
        .set_total_uncompressed_size(plain_bytes as i64)
        .set_total_compressed_size(written.len() as i64)
        .build()?;
    let summary = ColumnCloseResult {
        bytes_written: written.len() as u64,
        rows_written: rows as u64,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((written, summary))
}

fn data_page(bytes: Vec<u8>, rows: usize, encoding: Encoding) -> Page {
    Page::DataPage {
        buf: bytes.into(),
        num_values: rows as u32,
        encoding,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    }
}

fn write_plain(text: &[u8], out: &mut Vec<u8>) {
    out.extend((text.len() as u32).to_le_bytes());
    out.extend_from_slice(text);
}

/// The start of a page: one run of packed bits, unless the column cannot be null.
fn levels(leaf: &ColumnDescPtr, values: &[Option<&[u8]>]) -> Vec<u8> {
    let mut page = Vec::new();
    if leaf.max_def_level() > 0 {
        let pack = |eight: &[Option<&[u8]>]| {
            eight.iter().rfold(0, |bits, value| bits << 1 | u8::from(value.is_some()))
        };
        let run: Vec<u8> =
            varint(values.len().div_ceil(8) << 1 | 1).chain(values.chunks(8).map(pack)).collect();
        write_plain(&run, &mut page);
    }
    page
}

/// Seven bits a byte, lowest first, with the top bit set on all but the last.
fn varint(number: usize) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(number), |rest| Some(rest >> 7).filter(|&rest| rest > 0));
    rests.map(|rest| rest as u8 & 0x7f | u8::from(rest > 0x7f) << 7)
}
