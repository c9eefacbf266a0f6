//! The formats of tables, and the file names that ask for them.

use std::path::Path;

use super::codec::Codec;
use super::value::{ColumnType, OutputColumn};

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Csv,
    Tsv,
    Jsonl,
    Parquet,
    /// A NumPy array. `offset` is added to every cell of a grid, blanks too.
    Npy {
        offset: u8,
    },
    /// A zip archive with such an array for each column.
    Npz {
        offset: u8,
    },
    /// Whatever the job writes to `EncodedRows::text`. There is no header.
    Plain,
    /// As [`Self::Plain`], after a line that counts the lines.
    Counted,
}

/// Why a table cannot be written as it was asked for.
#[derive(Debug, thiserror::Error)]
pub enum UnsuitableFormat {
    #[error("cannot write a .{0} file; pipe the puzzles to `ninefold print`")]
    Drawing(String),
    #[error("cannot write a .{0} file; name it .csv, .tsv, .jsonl, .parquet, .npy or .npz")]
    Unsupported(String),
    #[error("cannot write this as a .{0} file; name it .{1}")]
    OtherDocument(String, String),
    #[error(
        "a .npy file holds grids alone or numbers alone, not {0}; choose them, as in `--columns puzzle`, or name it .npz"
    )]
    MixedArray(String),
}

/// Formats that a reader would expect of these names, and that are not written.
const UNSUPPORTED: &str = "arrow arrows feather ipc orc avro lance pt pth safetensors tfrecord h5 hdf5 \
    mat pkl pickle rds db sqlite sqlite3 duckdb xlsx xlsm xlsb xls ods docx html htm png jpg jpeg";

impl TableFormat {
    /// The format that a file's name asks for, if it asks for one.
    pub fn of_path(path: &Path) -> Result<Option<Self>, UnsuitableFormat> {
        let Some(extension) = format_extension(path) else { return Ok(None) };
        Ok(Some(match extension.as_str() {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "jsonl" | "ndjson" | "json" => Self::Jsonl,
            "parquet" | "pq" => Self::Parquet,
            "npy" => Self::Npy { offset: 0 },
            "npz" => Self::Npz { offset: 0 },
            "pdf" | "svg" => return Err(UnsuitableFormat::Drawing(extension)),
            other if UNSUPPORTED.split(' ').any(|name| name == other) => {
                return Err(UnsuitableFormat::Unsupported(extension));
            }
            _ => return Ok(None),
        }))
    }

    /// Whether this format can hold these columns.
    pub fn check(self, columns: &[OutputColumn]) -> Result<(), UnsuitableFormat> {
        let are_all = |kinds: &[ColumnType]| columns.iter().all(|column| kinds.contains(&column.kind));
        let is_array = are_all(&[ColumnType::Grid]) || are_all(&[ColumnType::Integer, ColumnType::Decimal]);
        if is_array || !matches!(self, Self::Npy { .. }) {
            return Ok(());
        }
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        Err(UnsuitableFormat::MixedArray(names.join(",")))
    }
}

/// The format of a report or other document, among those `offered` by extension. `None` if the name implies
/// no format at all. A name that implies another is refused.
pub fn document_format<T: Copy>(path: &Path, offered: &[(&str, T)]) -> Result<Option<T>, UnsuitableFormat> {
    let Some(extension) = format_extension(path) else { return Ok(None) };
    let usual = match extension.as_str() {
        "htm" => "html",
        "markdown" => "md",
        "ndjson" => "jsonl",
        other => other,
    };
    if let Some(&(_, format)) = offered.iter().find(|(name, _)| *name == usual) {
        return Ok(Some(format));
    }
    if matches!(TableFormat::of_path(path), Ok(None)) && !matches!(usual, "md" | "txt") {
        return Ok(None);
    }
    let mut names: Vec<&str> = offered.iter().map(|&(name, _)| name).collect();
    let last = names.pop().unwrap_or_default();
    Err(UnsuitableFormat::OtherDocument(extension, format!("{} or .{last}", names.join(", ."))))
}

/// The extension that tells a file's format, in lower case: `csv` for `x.CSV` and for `x.csv.gz`.
pub fn format_extension(path: &Path) -> Option<String> {
    let name = if Codec::of_path(path).is_some() { Path::new(path.file_stem()?) } else { path };
    name.extension()?.to_str().map(str::to_ascii_lowercase)
}
