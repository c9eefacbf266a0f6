//! Groups of flags that commands share. Each is added with `#[command(flatten)]`.

use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, ValueHint, value_parser};

use super::exit::{Result, usage};
use super::process::suit_to_threads;
use super::rule_flags::RuleArgs;
use super::values::{memory_size, tables_and};
use ninefold_corpus::ops::{Destination, OutputFormat, TableRequest};
use ninefold_corpus::read::{Layout, ReadOptions, Shard, Source, encoding_named};
use ninefold_corpus::run::{Cancel, Runner, thread_count};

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
    #[arg(long, value_parser = super::values::layout_parser(), help_heading = "Input")]
    layout: Option<Layout>,

    /// Take puzzles from this column: its name, or its number from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    puzzle_column: Option<String>,

    /// Take stated solutions from this column: its name, or its number from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    pub(super) solution_column: Option<String>,

    /// The encoding of a text that has no byte-order mark, such as windows-1252 or utf-16le
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<String>,

    /// Never map files into memory (only a run on one thread does)
    #[arg(long, help_heading = "Input")]
    no_mmap: bool,

    #[command(flatten)]
    pub(super) offset: OffsetArgs,

    #[command(flatten)]
    rules: RuleArgs,

    /// Take each puzzle's jigsaw regions from this column: its name, or its number from 1
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["box", "regions"], help_heading = "Rules")]
    region_column: Option<String>,
}

// How NumPy arrays hold cells.
#[derive(clap::Args)]
pub(super) struct OffsetArgs {
    /// What NumPy arrays, read or written, add to every cell: 1 for sets that store digit + 1
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=200))]
    pub(super) offset: u8,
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

    /// The flags that another command needs to read the same puzzles.
    pub(super) fn reading_flags(&self) -> Vec<String> {
        let layout = Layout::ALL.into_iter().find(|(layout, ..)| Some(*layout) == self.layout);
        let flags = [
            ("--layout", layout.map(|(_, name, ..)| name.to_owned())),
            ("--puzzle-column", self.puzzle_column.clone()),
            ("--solution-column", self.solution_column.clone()),
            ("--encoding", self.encoding.clone()),
            ("--offset", (self.offset.offset > 0).then(|| self.offset.offset.to_string())),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value?))).collect()
    }

    pub(super) fn options(&self) -> Result<ReadOptions> {
        Ok(ReadOptions {
            layout: self.layout,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            rules: self.rules.choice(self.region_column.clone())?,
            encoding: self.encoding.as_deref().map(encoding_named).transpose().map_err(usage)?,
            map: !self.no_mmap,
            offset: self.offset.offset,
            ..ReadOptions::default()
        })
    }
}

/// The file at `path`, or stdin for `-`.
pub(super) fn source(path: &Path) -> Source {
    if path.as_os_str() == "-" { Source::Stdin } else { Source::File(path.to_owned()) }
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
}

// Where a table goes, in which format, and with which columns.
#[derive(clap::Args)]
pub(super) struct TableArgs {
    #[command(flatten)]
    pub(super) output: OutputArgs,

    /// How to write the results [default: what the name after -o implies, else csv]
    #[arg(long, help_heading = "Output", value_parser = tables_and(&[]))]
    format: Option<OutputFormat>,

    /// The columns to write, in order, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Output")]
    pub(super) columns: Vec<String>,
}

/// Has `--format` offer `others` beside the tables. `default` tells what is written if no name implies a format.
pub(super) fn more_formats(others: &[OutputFormat], default: &str) -> impl FnOnce(Arg) -> Arg {
    let help = format!("How to write the results [default: what the name after -o implies, else {default}]");
    move |format| format.value_parser(tables_and(others)).help(help)
}

impl TableArgs {
    /// The format that `--format` chose, else the one that the file's name implies, else CSV if columns were
    /// chosen, else `default`.
    pub(super) fn format(&self, default: OutputFormat) -> Result<OutputFormat> {
        let default = if self.columns.is_empty() { default } else { OutputFormat::CSV };
        OutputFormat::resolve(self.format, self.output.path(), default)
    }
}

// A table with a row for each record.
#[derive(clap::Args)]
pub(super) struct RecordTableArgs {
    #[command(flatten)]
    table: TableArgs,

    /// Append the input's other fields to each row; in Parquet and JSON Lines they keep their types
    #[arg(long, help_heading = "Output")]
    keep_columns: bool,
}

impl RecordTableArgs {
    /// The table that the flags ask for. See [`TableArgs::format`] for `default`.
    pub(super) fn request(&self, default: OutputFormat, input: &InputArgs) -> Result<TableRequest<'_>> {
        let keep_columns = self.keep_columns;
        let format = self.table.format(if keep_columns { OutputFormat::CSV } else { default })?;
        Ok(TableRequest {
            destination: Destination::File(self.table.output.path()),
            format: format.with_offset(input.offset.offset),
            columns: &self.table.columns,
            keep_columns,
        })
    }
}

// How much memory the search for duplicates may take.
#[derive(clap::Args)]
pub(super) struct MemoryArgs {
    /// The memory for finding duplicates; beyond it, temporary files in TMPDIR are used
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = memory_size)]
    pub(super) memory: usize,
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
    /// Nothing cancels a command's runner: a signal ends the whole process.
    pub(super) fn runner(&self) -> Runner {
        let threads = thread_count(self.threads.map(usize::from));
        suit_to_threads(threads);
        Runner::new(threads, &Cancel::new())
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
