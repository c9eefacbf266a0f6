//! Tables as NumPy's `.npz`: a zip archive with an array for each column, named after it.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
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

    pub(super) fn finish(self, columns: &[OutputColumn]) -> io::Result<Output> {
        let (encoders, spools): (Vec<_>, Vec<_>) = self.arrays.into_iter().unzip();
        let names = columns.iter().map(|column| &*column.name);
        write_archive(self.output, names.zip(spools), |at, values, mut member| {
            member.write_all(&encoders[at].header(1))?;
            encoders[at].copy_values(values, &mut member)
        })
    }
}

/// Has `fill` make each member of an `.npz` from its position and its spool.
pub(super) fn write_archive<'a>(
    mut output: Output,
    spools: impl Iterator<Item = (&'a str, SpooledTempFile)>,
    fill: impl Fn(usize, &mut dyn BufRead, &mut dyn Write) -> io::Result<()>,
) -> io::Result<Output> {
    // As from `numpy.savez`, the arrays are not compressed, and may be of any size.
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).large_file(true);
    let mut archive = ZipWriter::new_stream(&mut output);
    for (at, (name, mut spool)) in spools.enumerate() {
        spool.rewind().map_err(spool_error)?;
        // A column's name may come from the input, and must not become a path.
        archive.start_file(format!("{}.npy", name.replace(['/', '\\'], "_")), options)?;
        let mut member = BufWriter::with_capacity(1 << 18, &mut archive);
        fill(at, &mut BufReader::with_capacity(1 << 18, spool), &mut member)?;
        member.flush()?;
    }
    archive.finish()?;
    Ok(output)
}
