//! Reading the regions of a jigsaw from text.

use super::error::GeometryError;

/// The sizes that a grid may have.
pub const SIZES: std::ops::RangeInclusive<usize> = 4..=25;

/// The size of a grid with this many cells, if there is one.
pub fn size_of_cells(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|size| size * size == cells && SIZES.contains(size))
}

/// The region of each cell, numbered from 0 in order of appearance.
///
/// A label is one character, or a word where words are separated. At most one of the two readings
/// gives each of N labels N cells, unless they are the same reading.
pub(super) fn parse(text: &str) -> Result<Vec<u8>, GeometryError> {
    let separates = |c: char| c.is_whitespace() || ",;|/[]()\"'".contains(c);
    let words = || text.split(separates).filter(|word| !word.is_empty());
    let characters = || words().flat_map(|word| word.split_inclusive(|_| true));
    let by_word = size_of_cells(words().count()).map(|size| number(words(), size));
    let by_character = size_of_cells(characters().count()).map(|size| number(characters(), size));
    match (by_word, by_character) {
        (Some(Ok(regions)), _) | (_, Some(Ok(regions))) => Ok(regions),
        (_, Some(Err(error))) | (Some(Err(error)), _) => Err(error),
        (None, None) => Err(GeometryError::new(format!(
            "the regions have {} labels, but need one for each cell of a grid from 4×4 to 25×25",
            characters().count()
        ))),
    }
}

fn number<'a>(labels: impl Iterator<Item = &'a str>, size: usize) -> Result<Vec<u8>, GeometryError> {
    let mut seen: Vec<(&str, usize)> = Vec::with_capacity(size);
    let mut regions = Vec::with_capacity(size * size);
    for label in labels {
        let region = seen.iter().position(|&(known, _)| known == label).unwrap_or_else(|| {
            seen.push((label, 0));
            seen.len() - 1
        });
        seen[region].1 += 1;
        regions.push(region as u8);
    }
    match seen.iter().find(|&&(_, cells)| cells != size) {
        None => Ok(regions),
        Some((label, cells)) => Err(GeometryError::new(format!(
            "region {label:?} has {cells} cell{}, but each region of a {size}×{size} grid needs {size}",
            if *cells == 1 { "" } else { "s" }
        ))),
    }
}
