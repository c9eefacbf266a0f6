//! What a job found out about one record.

use std::sync::Arc;

use ninefold_core::engine::Status;
use ninefold_core::grid::Grid;
use ninefold_core::logic::Assessment;
use ninefold_corpus::ops::check::Problem;
use ninefold_corpus::ops::score::Scored;

/// One record of a corpus, with what a job found out about it: `T` is [`Solved`], [`Checked`] or [`Rated`].
///
/// ```
/// use ninefold::corpus::{Corpus, Solve};
///
/// let row = Corpus::file("data/sample.txt").solve(Solve::new()).next().unwrap()?;
/// assert_eq!((row.file(), row.line()), ("data/sample.txt", 1));
/// assert!(row.solution().unwrap().solves(row.puzzle().unwrap()));
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Row<T> {
    pub(super) file: Arc<str>,
    pub(super) line: u64,
    pub(super) puzzle: Option<RowGrid>,
    pub(super) is_classic: bool,
    pub(super) detail: Box<str>,
    pub(super) finding: T,
}

/// A grid of any rules, as a row owns it.
#[derive(Clone, Debug)]
pub(super) enum RowGrid {
    NineByNine(Grid),
    Other(Box<[u8]>),
}

impl RowGrid {
    fn cells(&self) -> &[u8] {
        match self {
            Self::NineByNine(grid) => grid.values(),
            Self::Other(cells) => cells,
        }
    }
}

impl From<&[u8]> for RowGrid {
    fn from(cells: &[u8]) -> Self {
        match cells.try_into() {
            Ok(values) => Self::NineByNine(Grid::from_valid_values(values)),
            Err(_) => Self::Other(cells.into()),
        }
    }
}

impl<T> Row<T> {
    /// The name of the file, or of the archive and its member.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The record's first line, from 1. For Parquet and arrays, its row.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The givens of a classic puzzle. `None` if the record is malformed, or has other rules.
    pub fn puzzle(&self) -> Option<&Grid> {
        self.classic(self.puzzle.as_ref()?)
    }

    /// The givens of a puzzle of any [geometry](ninefold_core::geometry). `None` if the record is malformed.
    pub fn puzzle_cells(&self) -> Option<&[u8]> {
        self.puzzle.as_ref().map(RowGrid::cells)
    }

    /// What is wrong with the record, in words that may change between releases. Empty if nothing is.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    fn classic<'a>(&self, grid: &'a RowGrid) -> Option<&'a Grid> {
        match grid {
            RowGrid::NineByNine(grid) if self.is_classic => Some(grid),
            _ => None,
        }
    }
}

/// Marks a [`Row`] of [`Corpus::solve`](super::Corpus::solve).
#[derive(Clone, Debug)]
pub struct Solved {
    pub(super) status: Option<Status>,
    pub(super) solutions: u64,
    pub(super) solution: Option<RowGrid>,
}

impl Row<Solved> {
    /// `None` if the record is malformed.
    pub fn status(&self) -> Option<Status> {
        self.finding.status
    }

    /// How many solutions were found, up to the limit.
    pub fn solutions(&self) -> u64 {
        self.finding.solutions
    }

    /// A solution of a classic puzzle, if there is one.
    pub fn solution(&self) -> Option<&Grid> {
        self.classic(self.finding.solution.as_ref()?)
    }

    /// A solution of a puzzle of any [geometry](ninefold_core::geometry), if there is one.
    pub fn solution_cells(&self) -> Option<&[u8]> {
        self.finding.solution.as_ref().map(RowGrid::cells)
    }
}

/// Marks a [`Row`] of [`Corpus::check`](super::Corpus::check).
#[derive(Clone, Debug)]
pub struct Checked(pub(super) Option<Problem>);

impl Row<Checked> {
    /// The gravest problem. `None` if the record passes.
    pub fn problem(&self) -> Option<Problem> {
        self.finding.0
    }
}

/// Marks a [`Row`] of [`Corpus::rate`](super::Corpus::rate).
#[derive(Clone, Debug)]
pub struct Rated(pub(super) Option<Assessment>, pub(super) Option<u8>);

impl Row<Rated> {
    /// `None` if the record is malformed.
    pub fn assessment(&self) -> Option<&Assessment> {
        self.finding.0.as_ref()
    }

    /// The [depth](ninefold_core::logic::depth) of a unique puzzle, if [it was asked for](super::Rate::with_depth).
    pub fn depth(&self) -> Option<u8> {
        self.finding.1
    }
}

/// Marks a [`Row`] of [`Corpus::score`](super::Corpus::score).
#[derive(Clone, Debug)]
pub struct Judged(pub(super) Option<Scored>);

impl Row<Judged> {
    /// `None` if the record's puzzle is malformed.
    pub fn scored(&self) -> Option<&Scored> {
        self.finding.0.as_ref()
    }
}
