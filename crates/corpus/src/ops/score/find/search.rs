//! The whole search: the tag, then the last grid, then its alphabet.

use std::fmt;

use super::scanner::last_grid;
use super::tag::{Tagged, last_tag};
use super::token::BLANK;
use ninefold_core::geometry::Geometry;

/// Why a text has no answer. It displays as the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Missing {
    Empty,
    NoGrid {
        is_in_tag: bool,
        /// The length of the last stretch of cells that came near to being a grid, and a grid's.
        near_miss: Option<(usize, usize)>,
    },
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::NoGrid { is_in_tag, near_miss } = *self else { return f.write_str("the answer is empty") };
        write!(f, "no grid in the {}", if is_in_tag { "last <answer> tag" } else { "text" })?;
        near_miss.map_or(Ok(()), |(found, cells)| write!(f, ": found {found} cells, expected {cells}"))
    }
}

/// The cells of the answer to `puzzle` in `text`, 0 for a blank. A value may be past the last digit.
pub(crate) fn find_answer(text: &str, puzzle: &[u8], geometry: &Geometry) -> Result<Vec<u8>, Missing> {
    if text.trim_start().is_empty() {
        return Err(Missing::Empty);
    }
    let search = |text, is_in_tag| {
        last_grid(text, puzzle, geometry).map_err(|near_miss| Missing::NoGrid {
            is_in_tag,
            near_miss: near_miss.map(|found| (found, geometry.cells())),
        })
    };
    let Tagged { closed, after_mention, is_unclosed } = last_tag(text);
    let written = match after_mention.map(|text| search(text, is_unclosed)) {
        Some(Ok(written)) => written,
        // A damaged grid there is the final answer, which an earlier tag cannot stand in for.
        Some(Err(damaged @ Missing::NoGrid { near_miss: Some(_), .. })) if closed.is_some() => {
            return Err(damaged);
        }
        _ => search(closed.unwrap_or(text), closed.is_some())?,
    };
    Ok(values(written, puzzle))
}

/// Reads `0` as a blank, unless the grid is 16×16 and fits the givens better as hexadecimal.
fn values(mut written: Vec<u8>, puzzle: &[u8]) -> Vec<u8> {
    let givens_kept = |shift: u8| {
        written.iter().zip(puzzle).filter(|&(&cell, &given)| given != 0 && cell == given - shift).count()
    };
    let is_hexadecimal = puzzle.len() == 256 && !written.contains(&16) && givens_kept(1) >= givens_kept(0);
    for cell in &mut written {
        *cell = if *cell == BLANK { 0 } else { *cell + u8::from(is_hexadecimal) };
    }
    written
}
