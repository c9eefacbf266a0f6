//! The formats that a job's results can take.

use std::path::Path;

use crate::run::{Result, usage};
use crate::write::TableFormat;

/// A table, or one of the plainer forms that some jobs offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Table(TableFormat),
    /// A grid on each line, with no header.
    Lines,
    /// Grids drawn for people.
    Grid,
    /// A count, then `puzzle,solution` lines.
    Codegolf,
}

impl OutputFormat {
    pub const CSV: Self = Self::Table(TableFormat::Csv);

    /// The format that was `chosen`, else the one that the file's name implies, else `default`.
    pub fn resolve(chosen: Option<Self>, path: Option<&Path>, default: Self) -> Result<Self> {
        let implied = path.map_or(Ok(None), TableFormat::of_path).map(|format| format.map(Self::Table));
        match (chosen, implied) {
            (Some(chosen), Ok(Some(implied))) if implied.is_binary() && chosen != implied => Err(usage(
                "a file with this extension cannot hold another format: drop --format, or rename it",
            )),
            (Some(chosen), _) => Ok(chosen),
            (None, implied) => Ok(implied.map_err(usage)?.unwrap_or(default)),
        }
    }

    /// The same, but a NumPy array adds `offset` to each cell.
    pub fn with_offset(self, offset: u8) -> Self {
        match self {
            Self::Table(TableFormat::Npy { .. }) => Self::Table(TableFormat::Npy { offset }),
            Self::Table(TableFormat::Npz { .. }) => Self::Table(TableFormat::Npz { offset }),
            other => other,
        }
    }

    pub(crate) fn is_binary(self) -> bool {
        use TableFormat::{Csv, Jsonl, Tsv};
        self.is_table() && !matches!(self, Self::Table(Csv | Tsv | Jsonl))
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Table(_))
    }

    /// How the writer is to treat the rows.
    pub fn table_format(self) -> TableFormat {
        match self {
            Self::Table(format) => format,
            Self::Lines | Self::Grid => TableFormat::Plain,
            Self::Codegolf => TableFormat::Counted,
        }
    }
}
