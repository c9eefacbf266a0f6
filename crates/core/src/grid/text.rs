//! A grid as one line of 81 characters.

use std::fmt;
use std::str::FromStr;

use super::cell::Cell;
use super::values::Grid;

/// Why a text is not a grid.
///
/// ```
/// let error = ".".repeat(80).parse::<ninefold::Grid>().unwrap_err();
/// assert_eq!(error.to_string(), "80 cells, expected 81");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseGridError(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{0} cell{s}, expected 81", s = if *.0 == 1 { "" } else { "s" })]
    Length(usize),
    #[error("{1:?} at {0} is neither a digit nor a blank")]
    Character(Cell, char),
}

impl Grid {
    /// The characters that stand for a blank cell.
    #[doc(hidden)]
    pub const BLANKS: &[u8] = b".0_*-xX";

    /// Reads 81 digits and [blanks](Self::BLANKS).
    #[inline]
    #[doc(hidden)]
    pub fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        // Nearly all corpora use `.` or `0`; this loop has no branch, so it compiles to vectors.
        let mut values = [0; 81];
        for (value, &byte) in values.iter_mut().zip(text) {
            *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        }
        Self::from_values(values).or_else(|| Self::from_ascii_with_any_blank(text))
    }

    #[cold]
    fn from_ascii_with_any_blank(text: &[u8; 81]) -> Option<Self> {
        Self::from_values(text.map(|b| if Self::BLANKS.contains(&b) { 0 } else { b.wrapping_sub(b'0') }))
    }

    /// The cells as text, with `blank` for each blank.
    #[inline]
    pub(crate) fn to_ascii(self, blank: u8) -> [u8; 81] {
        let mut text = [0; 81];
        for (byte, &value) in text.iter_mut().zip(self.values()) {
            *byte = if value == 0 { blank } else { b'0' + value };
        }
        text
    }
}

/// Reads exactly 81 cells, with any of `. 0 _ * - x X` for a blank. Space around them is ignored.
impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        let text = text.trim();
        if let Some(grid) = text.as_bytes().try_into().ok().and_then(Self::from_ascii) {
            return Ok(grid);
        }
        let is_cell = |c: char| c.is_ascii_digit() || (c.is_ascii() && Self::BLANKS.contains(&(c as u8)));
        Err(ParseGridError(match Cell::all().zip(text.chars()).find(|&(_, c)| !is_cell(c)) {
            Some((cell, character)) => Cause::Character(cell, character),
            None => Cause::Length(text.chars().count()),
        }))
    }
}

/// Writes 81 characters, with `.` for a blank.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii(b'.')).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_blank_reads_as_a_dot() {
        let grid: Grid = format!(" {:.<81}\r\n", "1.0_*-xX9").parse().unwrap();
        assert_eq!(grid.to_string(), format!("{:.<81}", "1.......9"));
    }

    #[test]
    fn errors_name_the_cause() {
        let error = |text: String| text.parse::<Grid>().unwrap_err().to_string();
        assert_eq!(error(".".repeat(82)), "82 cells, expected 81");
        assert_eq!(error("5".into()), "1 cell, expected 81");
        assert_eq!(error(format!("{:.<81}", "123456789.:")), "':' at r2c2 is neither a digit nor a blank");
        assert_eq!(error(format!("{:.<79}", "…")), "'…' at r1c1 is neither a digit nor a blank");
    }
}
