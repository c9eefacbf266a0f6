//! A Parquet column of grids, laid out directly.
//!
//! Grids are most of a file's bytes, and need neither a dictionary nor statistics. The `parquet` crate
//! would make a counted reference of each, and copy it three times. A page holds:
//!
//! ```text
//! | length of the levels | levels: a bit for each row, 0 for null | length | text | length | text | ...
//! ```

use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescPtr;

const PAGE_BYTES: usize = 2 << 20;

/// Writes all `grids` as pages, and describes them as a column writer of the crate would.
pub(super) fn write_grid_pages<'a>(
    grids: impl Iterator<Item = Option<&'a [u8]>>,
    column: ColumnDescPtr,
    pages: &mut impl PageWriter,
) -> Result<ColumnCloseResult> {
    let (mut rest, mut page) = (grids.peekable(), Vec::new());
    let (mut rows, mut plain_bytes, mut stored_bytes) = (0, 0, 0);
    while rest.peek().is_some() {
        let mut text_bytes = 0;
        page.clear();
        while let Some(grid) = rest.next_if(|_| text_bytes < PAGE_BYTES) {
            text_bytes += size_of::<u32>() + grid.map_or(0, <[u8]>::len);
            page.push(grid);
        }
        let written = pages.write_page(plain_page(&page, text_bytes))?;
        rows += page.len() as u64;
        plain_bytes += written.uncompressed_size as i64;
        stored_bytes += written.bytes_written;
    }
    let metadata = ColumnChunkMetaData::builder(column)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
        .set_num_values(rows as i64)
        .set_total_uncompressed_size(plain_bytes)
        .set_total_compressed_size(stored_bytes as i64)
        .build()?;
    Ok(ColumnCloseResult {
        bytes_written: stored_bytes,
        rows_written: rows,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    })
}

fn plain_page(grids: &[Option<&[u8]>], text_bytes: usize) -> CompressedPage {
    let levels = levels(grids);
    let mut bytes = Vec::with_capacity(size_of::<u32>() + levels.len() + text_bytes);
    for text in [&levels[..]].iter().chain(grids.iter().flatten()) {
        bytes.extend_from_slice(&(text.len() as u32).to_le_bytes());
        bytes.extend_from_slice(text);
    }
    let length = bytes.len();
    let page = Page::DataPage {
        buf: bytes.into(),
        num_values: grids.len() as u32,
        encoding: Encoding::PLAIN,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    CompressedPage::new(page, length)
}

/// One run of ones if there is no null, and otherwise one run of packed bits.
fn levels(grids: &[Option<&[u8]>]) -> Vec<u8> {
    if grids.iter().all(Option::is_some) {
        return varint(grids.len() << 1).chain([1]).collect();
    }
    let pack = |eight: &[Option<_>]| eight.iter().rfold(0, |bits, grid| bits << 1 | u8::from(grid.is_some()));
    varint(grids.len().div_ceil(8) << 1 | 1).chain(grids.chunks(8).map(pack)).collect()
}

/// Seven bits a byte, lowest first, with the top bit set on all but the last.
fn varint(number: usize) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(number), |rest| Some(rest >> 7).filter(|&rest| rest > 0));
    rests.map(|rest| rest as u8 & 0x7f | u8::from(rest > 0x7f) << 7)
}
