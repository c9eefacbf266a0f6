//! Encoding and compressing one row group of Parquet, apart from its file.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::codec::Codec;
use super::grid_pages::{Run, write_grid_pages};
use super::stored::{unpack, write_leaf};
use super::typed::{TypedColumn, TypedRows};
use super::value::ColumnType;

/// Values are handed over this many rows at a time, and a page can end only between two such steps.
const STEP_ROWS: usize = 1024;

/// Consecutive rows, as they lie in the chunks that brought them.
#[derive(Default)]
pub(super) struct RowGroup(Vec<(Arc<TypedRows>, Range<usize>)>);

/// One column of a row group, ready to be appended to a file.
pub(super) struct EncodedColumn {
    pub(super) pages: Bytes,
    pub(super) summary: ColumnCloseResult,
}

impl RowGroup {
    pub(super) fn add(&mut self, rows: Arc<TypedRows>, range: Range<usize>) {
        self.0.push((rows, range));
    }

    pub(super) fn encode(
        &self,
        columns: &[ColumnDescPtr],
        properties: &WriterPropertiesPtr,
    ) -> Result<Vec<EncodedColumn>> {
        let (steps, mut encoded) = (self.steps(), Vec::new());
        for (index, column) in self.0[0].0.header().iter().enumerate() {
            let leaves = &columns[encoded.len()..];
            if let Some(stored) = &column.stored {
                // A stored type may take several leaves of the schema.
                let leaves = &leaves[..stored.leaves()];
                let unpack = |step: &Self| unpack(step.values(index, TypedColumn::text).into_iter(), leaves);
                let steps: Vec<_> = steps.iter().map(unpack).collect();
                for (at, leaf) in leaves.iter().enumerate() {
                    encoded.push(encode_steps(leaf, properties, &steps, |step, out| {
                        write_leaf(&step[at], out)
                    })?);
                }
            } else if column.kind == ColumnType::Grid {
                let runs = steps.iter().map(|step| step.runs(index));
                encoded
                    .push(encode_pages(|mut pages| write_grid_pages(runs, leaves[0].clone(), &mut pages))?);
            } else {
                encoded.push(encode_steps(&leaves[0], properties, &steps, |step, out| {
                    step.write_column(index, out)
                })?);
            }
        }
        Ok(encoded)
    }

    /// The same rows in runs of [`STEP_ROWS`], wherever the chunks were cut.
    fn steps(&self) -> Vec<Self> {
        let (mut steps, mut room) = (Vec::new(), 0);
        for (rows, range) in &self.0 {
            let mut start = range.start;
            while start < range.end {
                if room == 0 {
                    steps.push(Self::default());
                    room = STEP_ROWS;
                }
                let end = range.end.min(start + room);
                steps.last_mut().expect("one was pushed").add(rows.clone(), start..end);
                (room, start) = (room - (end - start), end);
            }
        }
        steps
    }

    fn write_column(&self, index: usize, writer: &mut ColumnWriter) -> Result<usize> {
        let levels = self.values(index, |column, row| i16::from(column.has(row)));
        let levels = Some(levels.as_slice());
        match writer {
            ColumnWriter::Int64ColumnWriter(writer) => {
                writer.write_batch(&self.numbers(index, TypedColumn::integer), levels, None)
            }
            ColumnWriter::DoubleColumnWriter(writer) => {
                writer.write_batch(&self.numbers(index, TypedColumn::decimal), levels, None)
            }
            ColumnWriter::ByteArrayColumnWriter(writer) => {
                writer.write_batch(&self.texts(index), levels, None)
            }
            _ => unreachable!("the schema has no other type"),
        }
    }

    fn runs(&self, index: usize) -> impl Iterator<Item = Run<'_>> {
        self.0.iter().map(move |(rows, range)| (rows.column(index), range.clone()))
    }

    /// What `get` finds in each row of one column.
    fn values<'a, T>(&'a self, index: usize, get: impl Fn(&'a TypedColumn, usize) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(STEP_ROWS);
        self.runs(index).for_each(|(column, rows)| values.extend(rows.map(|row| get(column, row))));
        values
    }

    fn numbers<T>(&self, index: usize, get: impl Fn(&TypedColumn, usize) -> Option<T>) -> Vec<T> {
        self.values(index, get).into_iter().flatten().collect()
    }

    fn texts(&self, index: usize) -> Vec<ByteArray> {
        let mut texts = Vec::with_capacity(STEP_ROWS);
        for (rows, range) in &self.0 {
            let all = Bytes::from_owner(SharedText(rows.clone(), index));
            let spans = range.clone().filter_map(|row| rows.column(index).span(row));
            texts.extend(spans.map(|span| ByteArray::from(all.slice(span))));
        }
        texts
    }
}

/// Encodes a column with the crate's writer.
fn encode_steps<Step>(
    leaf: &ColumnDescPtr,
    properties: &WriterPropertiesPtr,
    steps: &[Step],
    write: impl Fn(&Step, &mut ColumnWriter) -> Result<usize>,
) -> Result<EncodedColumn> {
    encode_pages(|pages| {
        let mut writer = get_column_writer(leaf.clone(), properties.clone(), Box::new(pages));
        steps.iter().try_for_each(|step| write(step, &mut writer).map(drop))?;
        writer.close()
    })
}

fn encode_pages(
    write: impl FnOnce(CompressingPageWriter) -> Result<ColumnCloseResult>,
) -> Result<EncodedColumn> {
    let mut pages = TrackedWrite::new(Vec::new());
    let mut summary = write(CompressingPageWriter(SerializedPageWriter::new(&mut pages)))?;
    let metadata = summary.metadata.into_builder();
    summary.metadata = metadata.set_compression(Compression::ZSTD(Default::default())).build()?;
    Ok(EncodedColumn { pages: pages.into_inner()?.into(), summary })
}

/// The text of one column of some rows.
struct SharedText(Arc<TypedRows>, usize);

impl AsRef<[u8]> for SharedText {
    fn as_ref(&self) -> &[u8] {
        self.0.column(self.1).all_text()
    }
}

/// Compresses pages with [`Codec::Zstd`], which is faster on grids than any level that `parquet` offers.
struct CompressingPageWriter<'a>(SerializedPageWriter<'a, Vec<u8>>);

impl PageWriter for CompressingPageWriter<'_> {
    fn write_page(&mut self, plain: CompressedPage) -> Result<PageWriteSpec> {
        let mut page = plain.compressed_page().clone();
        let (Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) = &mut page else {
            unreachable!("the properties ask for pages of version 1")
        };
        *buf = Codec::Zstd.compress(buf)?.into();
        self.0.write_page(CompressedPage::new(page, plain.uncompressed_size()))
    }

    fn close(&mut self) -> Result<()> {
        self.0.close()
    }
}
