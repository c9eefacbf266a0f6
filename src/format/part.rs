//! One file or archive member, and what is known of its layout.

/// A kind of file that `--layout` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// A puzzle on each line, among any other fields
    Lines,
    /// Columns parted by commas, semicolons or tabs
    Table,
    /// Typed grids of nine rows
    Grid,
    /// JSON Lines, or a JSON array of records
    Json,
}

/// One file, or one member of a zip archive.
#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) input: usize,
}

impl Part {
    /// The path as given, `archive.zip/member`, `stdin` or `-p`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The position of its source among those given to the reader.
    pub(crate) fn input(&self) -> usize {
        self.input
    }

    /// The layout and columns chosen, such as `CSV, puzzles in column "quizzes"`.
    pub(crate) fn description(&self) -> String {
        "lines".into()
    }

    /// The names of the fields other than the puzzle, in the order of [`Record::fields`](super::Record::fields).
    pub(crate) fn field_names(&self) -> Vec<String> {
        Vec::new()
    }
}
