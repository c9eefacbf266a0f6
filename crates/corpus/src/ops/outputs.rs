//! Opening a job's outputs, so that none harms an input or another output.

use std::mem;
use std::path::{Path, PathBuf};

use super::copies::Copies;
use super::format::OutputFormat;
use crate::read::Source;
use crate::run::{Result, usage};
use crate::write::{Output, OutputColumn, TableFormat, TableWriter, format_extension};

/// Opens the outputs of one run. A path of `None` or `-` is stdout.
pub struct Outputs {
    /// With `-` for stdin.
    inputs: Vec<PathBuf>,
    uses_stdout: bool,
    uses_terminal: bool,
}

impl Outputs {
    pub fn new(sources: &[Source]) -> Self {
        let path_of = |source: &Source| match source {
            Source::File(path) => Some(path.clone()),
            Source::Stdin => Some("-".into()),
            _ => None,
        };
        Self {
            inputs: sources.iter().filter_map(path_of).collect(),
            uses_stdout: false,
            uses_terminal: false,
        }
    }

    /// Whether any output so far is a terminal.
    pub fn uses_terminal(&self) -> bool {
        self.uses_terminal
    }

    /// An output for any bytes.
    pub fn bytes(&mut self, path: Option<&Path>) -> Result<Output> {
        if let Some(kind @ ("zip" | "xz" | "bz2" | "7z")) = path.and_then(format_extension).as_deref() {
            return Err(usage(format!(
                "cannot write a .{kind} file; a name ending in .gz or .zst is compressed"
            )));
        }
        if path.is_none_or(|path| path.as_os_str() == "-") && mem::replace(&mut self.uses_stdout, true) {
            return Err(usage("only one output can go to stdout: send the table elsewhere with -o"));
        }
        let output = Output::create(path, &self.inputs)?;
        self.uses_terminal |= output.is_terminal();
        Ok(output)
    }

    /// An output for a table in `format`, whose header is not known yet.
    pub fn for_table(&mut self, path: Option<&Path>, format: OutputFormat) -> Result<Output> {
        let output = self.bytes(path)?;
        if format.is_binary() && output.is_terminal() {
            return Err(usage("this format is not for a terminal: name a file with -o"));
        }
        Ok(output)
    }

    /// A table beside the main output, in the format that its name implies, or else CSV.
    pub fn side_table(&mut self, path: &Path, header: &[OutputColumn]) -> Result<TableWriter> {
        let format = OutputFormat::resolve(None, Some(path), OutputFormat::CSV)?;
        start_table(self.for_table(Some(path), format)?, format, header)
    }

    /// An output for records that are copied whole.
    pub fn copies(&mut self, path: Option<&Path>) -> Result<Copies> {
        let format = path.map_or(Ok(None), TableFormat::of_path).map_err(usage)?;
        Ok(Copies::new(self.bytes(path)?, format, path.unwrap_or(Path::new("stdout")).into()))
    }
}

/// Writes the header, unless the format cannot hold these columns.
pub fn start_table(output: Output, format: OutputFormat, header: &[OutputColumn]) -> Result<TableWriter> {
    format.table_format().check(header).map_err(usage)?;
    Ok(TableWriter::new(output, format.table_format(), header)?)
}
