//! Fixed patterns of clues.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, CellSet, Grid, Unit, UnitKind};

/// The cells that are to hold clues.
///
/// It parses from 81 characters in which `.` or `0` is a blank, and any other digit, a letter, `#`, `*` or `@`
/// is a clue. They may also be drawn as nine rows, among spaces, `|` and lines that are not rows.
///
/// ```
/// use ninefold::generate::Pattern;
///
/// let pattern: Pattern = "x . . | . x . | . . 7\n".repeat(9).parse()?;
/// assert_eq!(pattern.to_string(), "x...x...x".repeat(9));
/// # Ok::<(), ninefold::generate::ParsePatternError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(pub(super) CellSet);

impl Pattern {
    /// The digits of a full grid in these cells.
    pub(super) fn mask(self, mut grid: Grid) -> Grid {
        (CellSet::ALL - self.0).iter().for_each(|cell| grid.set(cell, None));
        grid
    }

    /// Names two rows of a band, or two columns of a stack, that have no clue. Any solution could swap them.
    pub(super) fn swappable_lines(self) -> Option<String> {
        for (kind, name) in [(UnitKind::Row, "rows"), (UnitKind::Column, "columns")] {
            let is_empty = |&line: &usize| (Unit::new(kind, line).cells() & self.0).is_empty();
            let empty: Vec<usize> = (0..9).filter(is_empty).collect();
            if let Some(two) = empty.windows(2).find(|two| two[0] / 3 == two[1] / 3) {
                return Some(format!("{name} {} and {}", two[0] + 1, two[1] + 1));
            }
        }
        None
    }
}

/// An `x` for each clue, and a `.` for each blank.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Cell::all().map(|cell| if self.0.contains(cell) { 'x' } else { '.' }).collect::<String>())
    }
}

/// A text that is no [`Pattern`].
///
/// ```
/// assert!("x.x".parse::<ninefold::generate::Pattern>().unwrap_err().to_string().contains("81 cells"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a pattern is 81 cells in one line or nine, with . or 0 for a blank, and x or a digit for a clue")]
#[non_exhaustive]
pub struct ParsePatternError;

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(text: &str) -> Result<Self, ParsePatternError> {
        let is_cell = |mark: &char| mark.is_ascii_alphanumeric() || ".#*@".contains(*mark);
        let mut marks = Vec::new();
        for line in text.lines() {
            let row: Vec<char> =
                line.chars().filter(|&it| !it.is_whitespace() && !"|│\u{feff}".contains(it)).collect();
            if matches!(row.len(), 9 | 81) && row.iter().all(is_cell) {
                marks.extend(row);
            }
        }
        if marks.len() != 81 {
            return Err(ParsePatternError);
        }
        Ok(Self(Cell::all().filter(|cell| !matches!(marks[cell.index()], '.' | '0')).collect()))
    }
}
