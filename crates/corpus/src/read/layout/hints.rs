//! What the caller says of an input, and why an input may be refused.

use super::text::Stop;
use ninefold_core::geometry::Variant;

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

/// What a text came out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    File,
    /// The command line, where nothing is a title.
    Argument,
}

/// What the caller does with the solutions that records state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SolutionUse {
    #[default]
    Stated,
    /// Nothing, so they need not be read.
    Ignored,
    /// It scores a model's answers, which are preferred to the stated truth and are kept as text.
    Answers,
}

/// What is known of an input before it is read. `ReadOptions` describes the fields.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub origin: Origin,
    pub layout: Option<Layout>,
    pub puzzle_column: Option<String>,
    pub solution_column: Option<String>,
    pub region_column: Option<String>,
    pub solutions: SolutionUse,
    pub(crate) own_solutions_only: bool,
    pub strict: bool,
    pub size: Option<usize>,
    pub variants: Vec<Variant>,
    pub(crate) has_regions: bool,
}

impl Hints {
    pub(super) fn wants_solutions(&self) -> bool {
        self.solutions != SolutionUse::Ignored
    }

    /// Whether it also wants those that stand apart from their puzzles.
    pub(super) fn pairs_solutions(&self) -> bool {
        self.wants_solutions() && !self.own_solutions_only
    }

    /// Whether the caller applies the rules of this name.
    pub(super) fn applies(&self, rules: &str) -> bool {
        let is_jigsaw = self.has_regions || self.region_column.is_some();
        self.variants.iter().any(|variant| variant.name() == rules) || (rules == "jigsaw" && is_jigsaw)
    }
}

/// Why no layout was decided.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It depends on bytes that are not in view yet.
    More,
    /// The user must choose, or chose what is not there.
    Usage(String),
    /// It has a column of solutions, and none of puzzles.
    OnlySolutions(String),
    /// It has nothing like a puzzle.
    NoPuzzles(String),
    /// It may hold puzzles, in a form that is not read.
    Unsupported(String),
    Binary,
    Stopped(Stop),
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        if stop == Stop::More { Self::More } else { Self::Stopped(stop) }
    }
}

/// Turns the end of the input, or a record that is over a limit, into `None`.
pub(super) fn in_view<T>(result: Result<T, Stop>) -> Result<Option<T>, Refusal> {
    match result {
        Err(stop @ (Stop::More | Stop::OtherRules(_))) => Err(stop.into()),
        result => Ok(result.ok()),
    }
}
