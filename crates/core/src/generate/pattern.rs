//! Fixed patterns of clues.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, CellSet, Grid, Unit, UnitKind};

/// The cells that are to hold clues.
///
/// It parses from 81 characters in which `.`, `0`, `_` or `-` is a blank, and any other digit, a letter, `#`, `*` or
/// `@` is a clue. With no such blank, only the digits are clues. The cells may also be drawn as nine rows, with
/// spaces, commas and `|` in them, rules between them, and a title above.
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
#[error("{0}")]
pub struct ParsePatternError(String);

const BLANKS: [char; 4] = ['.', '0', '_', '-'];

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(text: &str) -> Result<Self, ParsePatternError> {
        let mut rows: Vec<Vec<char>> = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            match cells_of_line(line) {
                Some(row) => rows.push(row),
                None if rows.is_empty() || line.trim().is_empty() || is_rule(line) => {}
                None => {
                    return Err(ParsePatternError(format!("line {number} of the pattern is not 9 cells")));
                }
            }
        }
        // A line of dashes is an empty row where other rows have dashes too, and otherwise a rule.
        let is_dashes = |row: &Vec<char>| row.iter().all(|&mark| mark == '-');
        if !rows.iter().any(|row| row.contains(&'-') && !is_dashes(row)) {
            rows.retain(|row| !is_dashes(row));
        }
        let cells = rows.concat();
        if cells.len() != 81 {
            return Err(ParsePatternError(format!(
                "a pattern is 81 cells in one line or nine, with . for a blank and x or a digit for a clue; \
                 this has {} in whole rows",
                cells.len()
            )));
        }
        let has_blanks = cells.iter().any(|cell| BLANKS.contains(cell));
        let is_clue = |mark: char| if has_blanks { !BLANKS.contains(&mark) } else { mark.is_ascii_digit() };
        let clues: CellSet = Cell::all().filter(|cell| is_clue(cells[cell.index()])).collect();
        if !has_blanks && (clues.is_empty() || clues == CellSet::ALL) {
            return Err(ParsePatternError("the pattern has no blank; write each as . or 0".into()));
        }
        Ok(Self(clues))
    }
}

/// The cells of a row or of a whole grid. A grid may have a remark or its solution beside it.
fn cells_of_line(line: &str) -> Option<Vec<char>> {
    let is_gap = |mark: char| mark.is_whitespace() || ",|│\u{feff}".contains(mark);
    let grids: String = line.split(is_gap).filter(|word| word.len() == 81 && word.contains(BLANKS)).collect();
    let marks = if grids.is_empty() { line } else { &grids };
    let cells: Vec<char> = marks.chars().filter(|&mark| !is_gap(mark)).collect();
    let is_cell =
        |mark: &char| mark.is_ascii_alphanumeric() || BLANKS.contains(mark) || "#*@".contains(*mark);
    let is_grid_or_row = cells.len() == 81 || (cells.len() == 9 && !is_word(&cells));
    (is_grid_or_row && cells.iter().all(is_cell)).then_some(cells)
}

/// A row has one kind of mark beside its digits and blanks, and a title has several.
fn is_word(cells: &[char]) -> bool {
    let mut marks = cells.iter().filter(|mark| !mark.is_ascii_digit() && !BLANKS.contains(mark));
    marks.next().is_some_and(|first| marks.any(|mark| !mark.eq_ignore_ascii_case(first)))
}

fn is_rule(line: &str) -> bool {
    line.contains(['-', '=', '─', '━', '═']) && !line.contains(char::is_alphanumeric)
}
