//! How digits are written: `1` to `9`, then `A` to `P`, and `.` for a blank.

use crate::grid::Grid;

const SYMBOLS: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";

/// The character of a cell's value. A value past 25, which no grid holds, is `?`.
#[inline]
pub fn symbol(value: u8) -> u8 {
    *SYMBOLS.get(usize::from(value)).unwrap_or(&b'?')
}

/// The value of a character, in either letter case. `.` and `0` are blanks.
#[inline]
pub fn value_of(symbol: u8) -> Option<u8> {
    match symbol {
        b'.' => Some(0),
        b'0'..=b'9' => Some(symbol - b'0'),
        b'A'..=b'P' => Some(symbol - b'A' + 10),
        b'a'..=b'p' => Some(symbol - b'a' + 10),
        _ => None,
    }
}

/// How many cells are filled.
#[inline]
pub fn count_clues(cells: &[u8]) -> usize {
    cells.iter().map(|&value| u16::from(value != 0)).sum::<u16>().into()
}

/// Appends one character for each cell.
#[inline(always)]
pub fn write_cells(cells: &[u8], text: &mut Vec<u8>) {
    if let Ok(nine_by_nine) = cells.try_into() {
        return text.extend_from_slice(&Grid::from_valid_values(nine_by_nine).to_ascii(b'.'));
    }
    let start = text.len();
    text.resize(start + cells.len(), 0);
    fill_symbols(cells, &mut text[start..]);
}

/// Sets each character of `text` to that of a cell.
#[inline(always)]
pub fn fill_symbols(cells: &[u8], text: &mut [u8]) {
    /// Arithmetic, unlike a table, lets the compiler convert many cells at once.
    #[inline(always)]
    fn fill<const LENGTH: usize>(cells: &[u8], text: &mut [u8], start: usize) {
        let values: [u8; LENGTH] = cells[start..][..LENGTH].try_into().expect("it has that length");
        for (symbol, value) in text[start..][..LENGTH].iter_mut().zip(values) {
            *symbol = value.wrapping_add(if value > 9 { b'A' - 10 } else { b'0' }) - 2 * u8::from(value == 0);
        }
    }
    match cells.len() {
        81 => fill::<81>(cells, text, 0),
        // The last sixteen may overlap the ones before.
        length @ 16.. => {
            (0..length).step_by(16).for_each(|start| fill::<16>(cells, text, start.min(length - 16)))
        }
        length => (0..length).for_each(|start| fill::<1>(cells, text, start)),
    }
}

/// A grid on one line: `1` to `9`, then letters, and `.` for a blank.
///
/// ```
/// assert_eq!(ninefold::geometry::to_text(&[1, 0, 9, 10, 16]), "1.9AG");
/// ```
pub fn to_text(cells: &[u8]) -> String {
    cells.iter().map(|&value| char::from(symbol(value))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_read_back_from_its_symbol() {
        let values: Vec<u8> = (0..=25).collect();
        let mut text = Vec::new();
        write_cells(&values, &mut text);
        assert_eq!(text, to_text(&values).as_bytes());
        for text in [text.to_ascii_lowercase(), text] {
            assert_eq!(text.into_iter().map(|symbol| value_of(symbol).unwrap()).collect::<Vec<_>>(), values);
        }
    }
}
