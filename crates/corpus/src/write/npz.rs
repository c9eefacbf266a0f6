//! Tables as NumPy's `.npz`: a zip archive with an array for each column, named after it.

use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::slice;

use tempfile::SpooledTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::file::Output;
use super::headed::{new_spool, spool_error};
use super::npy::ArrayEncoder;
use super::value::OutputColumn;

/// Some rows of one column, and their encoder.
pub(super) type ColumnRows = (ArrayEncoder, Vec<u8>);

pub(super) fn no_rows(columns: &[OutputColumn], offset: u8) -> Vec<ColumnRows> {
    columns.iter().map(|column| (ArrayEncoder::new(slice::from_ref(column), offset), Vec::new())).collect()
}

/// An archive holds one array after another, so the columns wait until the last row has come.
pub(super) struct NpzWriter {
    output: Output,
    arrays: Vec<(ArrayEncoder, SpooledTempFile)>,
}

impl NpzWriter {
    pub(super) fn new(output: Output, columns: &[OutputColumn], offset: u8) -> Self {
        let arrays =
            no_rows(columns, offset).into_iter().map(|(encoder, _)| (encoder, new_spool())).collect();
        Self { output, arrays }
    }

    /// Takes `rows` and empties them.
    pub(super) fn append(&mut self, rows: &mut [ColumnRows], columns: &[OutputColumn]) -> io::Result<()> {
        for (((written, spool), (next, bytes)), column) in self.arrays.iter_mut().zip(rows).zip(columns) {
            let absorbed = written.absorb(next, slice::from_ref(column));
            absorbed.map_err(|misfit| self.output.explain(io::Error::other(misfit)))?;
            spool.write_all(bytes).map_err(spool_error)?;
            bytes.clear();
        }
        Ok(())
    }

    pub(super) fn finish(mut self, columns: &[OutputColumn]) -> io::Result<Output> {
        // As from `numpy.savez`, the arrays are not compressed, and may be of any size.
        let options =
            SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).large_file(true);
        let mut archive = ZipWriter::new_stream(&mut self.output);
        for ((written, mut spool), column) in self.arrays.into_iter().zip(columns) {
            spool.rewind().map_err(spool_error)?;
            // A column's name may come from the input, and must not become a path.
            archive.start_file(format!("{}.npy", column.name.replace(['/', '\\'], "_")), options)?;
            let mut member = BufWriter::with_capacity(1 << 18, &mut archive);
            member.write_all(&written.header(1))?;
            written.copy_values(BufReader::with_capacity(1 << 18, spool), &mut member)?;
            member.flush()?;
        }
        archive.finish()?;
        Ok(self.output)
    }
}
