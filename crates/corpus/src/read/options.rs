//! How to read.

use encoding_rs::Encoding;

use super::rules::RuleChoice;
use super::shard::Shard;

/// A kind of file that `--layout` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Lines,
    Table,
    Grid,
    Json,
}

impl Layout {
    /// Each with its name, its other names, and what it is.
    pub const ALL: [(Self, &str, &[&str], &str); 4] = [
        (Self::Lines, "lines", &[], "A puzzle on each line, among any other fields"),
        (Self::Table, "table", &["csv", "tsv"], "Columns separated by commas, semicolons or tabs"),
        (Self::Grid, "grid", &["grids"], "Typed grids, a row on each line"),
        (Self::Json, "json", &["jsonl"], "JSON Lines, or a JSON array of records"),
    ];
}

impl std::str::FromStr for Layout {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let known =
            Self::ALL.into_iter().find(|(_, name, aliases, _)| *name == word || aliases.contains(&word));
        known
            .map(|layout| layout.0)
            .ok_or_else(|| format!("unknown layout {word:?}; choose lines, table, grid or json"))
    }
}

/// What the caller does with the solutions that records state. Each use needs more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SolutionUse {
    /// Nothing, so they need not be read.
    #[default]
    Ignored,
    Stated,
    /// It judges them, and every other grid that a record holds.
    Checked,
    /// It scores a model's answers, which are kept as text, and are never the stated truth.
    Answers,
}

/// How to read. The default suits any command.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub layout: Option<Layout>,
    /// A column's name, or its number from 1.
    pub puzzle_column: Option<String>,
    pub solution_column: Option<String>,
    pub solutions: SolutionUse,
    /// Titles among the records are malformed records, and not skipped.
    pub strict: bool,
    pub rules: RuleChoice,
    /// That of a text with no byte-order mark. By default its bytes pass as they are.
    pub encoding: Option<&'static Encoding>,
    /// The caller can work on puzzles that are not classic.
    pub any_rules: bool,
    /// Map files into memory, where the process has called `guard_mapped_files`. A run on several threads never does.
    pub map: bool,
    pub shard: Option<Shard>,
    /// The caller ignores line numbers, so a shard need not count the lines before it.
    pub no_line_numbers: bool,
    /// The caller asks for no raw bytes or other fields, so Parquet need not decode them.
    pub puzzles_only: bool,
    /// What `.npy` files add to every cell.
    pub offset: u8,
}

/// The encoding with a name such as `windows-1252` or `utf-16le`.
pub fn encoding_named(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| format!("unknown encoding {label:?}; try windows-1252, utf-16le or shift_jis"))
}
