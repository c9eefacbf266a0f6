//! A Parquet column of grids, laid out directly.
//!
//! Grids are most of a file's bytes, and need neither a dictionary nor statistics. The `parquet` crate
//! would make a counted reference of each, and copy it three times. A page holds:
//!
//! ```text
//! | length of the levels | levels: a bit for each row, 0 for null | length | text | length | text | ...
//! ```

use std::ops::Range;

use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::ColumnDescPtr;

use super::typed::TypedColumn;

const PAGE_BYTES: usize = 2 << 20;

/// Consecutive rows of a column.
pub(super) type Run<'a> = (&'a TypedColumn, Range<usize>);

/// Writes pages, each of which ends with one of `steps`, and describes them as a column writer would.
pub(super) fn write_grid_pages<'a>(
    steps: impl Iterator<Item = impl Iterator<Item = Run<'a>>>,
    column: ColumnDescPtr,
    pages: &mut impl PageWriter,
) -> Result<ColumnCloseResult> {
    let mut steps = steps.peekable();
    let (mut rows, mut plain_bytes, mut stored_bytes) = (0, 0, 0);
    while steps.peek().is_some() {
        let (mut runs, mut text_bytes) = (Vec::new(), 0);
        while let Some(step) = steps.next_if(|_| text_bytes < PAGE_BYTES) {
            runs.extend(step.inspect(|(grids, rows)| text_bytes += grids.plain_texts(rows.clone()).len()));
        }
        let written = pages.write_page(plain_page(&runs))?;
        rows += u64::from(written.num_values);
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

fn plain_page(runs: &[Run]) -> CompressedPage {
    let mut present = Vec::new();
    runs.iter().for_each(|(grids, rows)| present.extend(rows.clone().map(|row| grids.has(row))));
    let levels = levels(&present);
    let levels_length = (levels.len() as u32).to_le_bytes();
    let texts = runs.iter().map(|(grids, rows)| grids.plain_texts(rows.clone()));
    let bytes = Vec::from_iter([&levels_length[..], &levels].into_iter().chain(texts)).concat();
    let length = bytes.len();
    let page = Page::DataPage {
        buf: bytes.into(),
        num_values: present.len() as u32,
        encoding: Encoding::PLAIN,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    CompressedPage::new(page, length)
}

/// One run of ones if there is no null, and otherwise one run of packed bits.
fn levels(present: &[bool]) -> Vec<u8> {
    if !present.contains(&false) {
        return varint(present.len() << 1).chain([1]).collect();
    }
    let pack = |eight: &[bool]| eight.iter().rfold(0, |bits, &is| bits << 1 | u8::from(is));
    varint(present.len().div_ceil(8) << 1 | 1).chain(present.chunks(8).map(pack)).collect()
}

/// Seven bits a byte, lowest first, with the top bit set on all but the last.
fn varint(number: usize) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(number), |rest| Some(rest >> 7).filter(|&rest| rest > 0));
    rests.map(|rest| rest as u8 & 0x7f | u8::from(rest > 0x7f) << 7)
}
