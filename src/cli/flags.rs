//! Groups of flags that commands share. Each is added with `#[command(flatten)]`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, ValueHint, value_parser};

use super::exit::{Result, usage};
use crate::engine::{Engine, Simd};
use crate::read::Layout;
use crate::read::{ReadOptions, Shard, Source};
use crate::run::thread_count;
use crate::write::{Output, TableFormat, format_extension};

// Doc comments on the structs themselves would replace each command's own description in `--help`.

// What to read, and how.
#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Files of puzzles, in any layout; `-` or none reads stdin
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// A puzzle to take in place of files (repeatable)
    #[arg(short, long, allow_hyphen_values = true, conflicts_with = "files", help_heading = "Input")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub(super) puzzle: Vec<String>,

    /// Read this layout, rather than detecting one
    #[arg(long, help_heading = "Input")]
    layout: Option<Layout>,

    /// Take puzzles from this column: its name, or its number from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    puzzle_column: Option<String>,

    /// Read files as streams, rather than mapping them into memory
    #[arg(long, help_heading = "Input")]
    no_mmap: bool,
}

impl InputArgs {
    /// At least one source.
    pub(super) fn sources(&self) -> Vec<Source> {
        match (&self.files[..], &self.puzzle[..]) {
            ([], []) => vec![Source::Stdin],
            ([], puzzles) => vec![Source::Text(puzzles.join("\n"))],
            (files, _) => files.iter().map(|path| source(path)).collect(),
        }
    }

    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions {
            layout: self.layout,
            puzzle_column: self.puzzle_column.clone(),
            map: !self.no_mmap,
            ..ReadOptions::default()
        }
    }
}

/// The file at `path`, or stdin for `-`.
pub(super) fn source(path: &Path) -> Source {
    if path.as_os_str() == "-" { Source::Stdin } else { Source::File(path.to_owned()) }
}

/// Opens `path`, or stdout, unless that would overwrite one of `sources`.
pub(super) fn create_output(path: Option<&Path>, sources: &[Source]) -> Result<Output> {
    if let Some(kind @ ("zip" | "xz" | "bz2" | "7z")) = path.and_then(format_extension).as_deref() {
        return Err(usage(format!(
            "cannot write a .{kind} file; a name ending in .gz or .zst is compressed"
        )));
    }
    let path_of = |source: &Source| match source {
        Source::File(path) => Some(path.clone()),
        Source::Stdin => Some("-".into()),
        Source::Text(_) | Source::Rows(_) => None,
    };
    Ok(Output::create(path, &sources.iter().filter_map(path_of).collect::<Vec<_>>())?)
}

// Where the results go.
#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// Write to this file, whole or not at all; a name ending in .gz or .zst is compressed
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    pub(super) fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// The format that `--format` chose, else the one that the file's name implies, else `default`.
    pub(super) fn format(&self, chosen: Option<Format>, default: Format) -> Result<Format> {
        match (chosen, self.path().and_then(Format::of_path)) {
            (Some(chosen), Some(Format::Parquet)) if chosen != Format::Parquet => {
                Err(usage("a file named .parquet cannot hold another format: drop --format, or rename it"))
            }
            (Some(format), _) | (None, Some(format)) => Ok(format),
            (None, None) => match self.path().and_then(format_extension).as_deref() {
                Some(kind @ ("pdf" | "svg")) => {
                    Err(usage(format!("cannot write a .{kind} file; pipe the puzzles to `ninefold print`")))
                }
                Some(kind @ ("html" | "htm" | "png" | "xlsx" | "xls" | "ods")) => {
                    Err(usage(format!("cannot write a .{kind} file; name it .csv, .jsonl or .parquet")))
                }
                _ => Ok(default),
            },
        }
    }
}

/// Every format that a command's `--format` may offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Csv,
    Jsonl,
    Parquet,
    Lines,
    Grid,
    Codegolf,
}

impl Format {
    /// A `value_parser` that takes the three table formats and `others`.
    pub(super) fn tables_and(others: &[Self]) -> impl TypedValueParser<Value = Self> {
        let offered = [Self::Csv, Self::Jsonl, Self::Parquet].iter().chain(others);
        PossibleValuesParser::new(offered.filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, false))
    }

    /// The table format that a file's name implies.
    pub(super) fn of_path(path: &Path) -> Option<Self> {
        match format_extension(path)?.as_str() {
            "csv" => Some(Self::Csv),
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "parquet" => Some(Self::Parquet),
            _ => None,
        }
    }

    pub(super) fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl | Self::Parquet)
    }

    /// As [`Self::encoding`], unless that would put binary data on a terminal.
    pub(super) fn encoding_for(self, output: &Output) -> Result<TableFormat> {
        let encoding = self.encoding()?;
        if self == Self::Parquet && output.is_terminal() {
            return Err(usage("Parquet is not for a terminal: name a file with -o"));
        }
        Ok(encoding)
    }

    pub(super) fn encoding(self) -> Result<TableFormat> {
        match self {
            Self::Csv => Ok(TableFormat::Csv),
            Self::Jsonl => Ok(TableFormat::Jsonl),
            #[cfg(feature = "parquet")]
            Self::Parquet => Ok(TableFormat::Parquet),
            #[cfg(not(feature = "parquet"))]
            Self::Parquet => {
                Err(usage("this build cannot write Parquet: install it with `--features parquet`"))
            }
            Self::Lines | Self::Grid => Ok(TableFormat::Plain),
            Self::Codegolf => Ok(TableFormat::Counted),
        }
    }
}

// How to run.
#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// How many threads to use [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// Show no progress and no summary
    #[arg(short, long)]
    pub(super) quiet: bool,
}

impl RunArgs {
    pub(super) fn threads(&self) -> usize {
        thread_count(self.threads.map(usize::from))
    }
}

// Which part of the work to do.
#[derive(clap::Args)]
pub(super) struct ShardArgs {
    /// Do only the Kth of N consecutive parts of the work, K from 1
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,
}

// All that a per-record command takes, apart from its output.
#[derive(clap::Args)]
pub(super) struct BatchArgs {
    #[command(flatten)]
    pub(super) input: InputArgs,
    #[command(flatten)]
    pub(super) run: RunArgs,
    #[command(flatten)]
    pub(super) shard: ShardArgs,
}

/// A `value_parser` for a number of clues: `A..B` with both ends included, `A..`, `..B` or `N`.
pub(super) fn clue_range(text: &str) -> std::result::Result<RangeInclusive<usize>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    match (end(low, 0), end(high.strip_prefix('=').unwrap_or(high), 81)) {
        (Some(low), Some(high @ ..=81)) if low <= high && !text.is_empty() => Ok(low..=high),
        _ => Err("expected A..B, A.., ..B or N, rising and at most 81, such as 22..28".into()),
    }
}

pub(super) fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name))
        .map(|name| Engine::ALL.into_iter().find(|engine| engine.name() == name).unwrap_or_default())
}

pub(super) fn simd_parser() -> impl TypedValueParser<Value = Simd> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Simd::ALL.map(Simd::name))).try_map(|name| {
        let simd = Simd::ALL.into_iter().find(|simd| simd.name() == name).unwrap_or_else(Simd::detect);
        if simd.is_supported() { Ok(simd) } else { Err("this CPU does not have it; try auto") }
    })
}

/// Reads a number of seconds, or a number with the unit `ms`, `s`, `m` or `h`.
pub(super) fn time_limit(text: &str) -> std::result::Result<Duration, &'static str> {
    let units = [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = |(unit, size): (&str, f64)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * size);
    let limit =
        units.into_iter().find_map(seconds).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a time above zero, such as 30, 2.5s, 10m or 1h")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_may_have_a_unit() {
        let read = |text| time_limit(text).ok().map(|limit| limit.as_millis());
        assert_eq!(["2.5", "250ms", "3s", "2m"].map(read), [2500, 250, 3000, 120_000].map(Some));
        assert_eq!(["0", "-1", "nan", "inf", "soon", ""].map(read), [None; 6]);
    }
}
