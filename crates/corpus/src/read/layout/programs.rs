//! The notations in which other programs save a position.

use super::fault::{Fault, FaultCause};
use super::symbols::is_clue;
use super::text::is_count;
use super::value::{Reading, Value, exact};
use ninefold_core::grid::{Cell, Digit, DigitSet, Marks};

/// Reads HoDoKu's `:technique:digits:cells:deleted candidates:…`, and returns it with its cells' text.
/// A digit that the player placed has a `+` before it. A candidate is its digit, row and column.
pub(super) fn hodoku(line: &[u8]) -> Option<(Reading, &[u8])> {
    let mut fields = line.strip_prefix(b":")?.split(|&byte| byte == b':');
    let (technique, text) = (fields.next()?, fields.nth(1).filter(|text| text.len() > 40)?);
    technique.get(..4).filter(|code| is_count(code))?;
    let is_plus = |at: usize| text[at] == b'+' && text.get(at + 1).is_some_and(|&next| is_clue(next));
    let cells: Vec<u8> = (0..text.len()).filter(|&at| !is_plus(at)).map(|at| text[at]).collect();
    let Some(Value::Grid(grid)) = exact(&cells) else { return Some((Err(Fault::of_field(&cells)), text)) };
    let mut marks = Marks::from(&grid);
    for code in fields.next().unwrap_or_default().split(u8::is_ascii_whitespace).filter(|c| !c.is_empty()) {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *code else {
            return Some((Err(Fault::new("a candidate deleted in HoDoKu is not three digits", line)), text));
        };
        let cell = Cell::from_index(usize::from((row - b'1') * 9 + (column - b'1')));
        marks[cell].remove(Digit::from_index(usize::from(digit - b'1')));
    }
    Some((Ok(if marks == Marks::from(&grid) { Value::Grid(grid) } else { Value::Marks(marks) }), text))
}

/// Reads SudokuWiki's packed candidates, a number of two characters for each cell.
///
/// ```text
/// no prefix, base 32    bit 0: a clue        bits 1 to 9: the candidates
/// S9B, base 36          1 to 9: a clue       10 to 18: a placed digit + 9       then: the candidates + 18
/// ```
pub(super) fn sudoku_wiki(word: &[u8]) -> Option<Reading> {
    let (prefix, pairs) = word.split_last_chunk::<162>()?;
    let base = match prefix {
        // Two puzzles with no line end between them are as long, and have no letter.
        b"" if pairs.iter().any(u8::is_ascii_lowercase) => 32,
        b"S9B" => 36,
        b"X9B" => return Some(Err(Fault::new(FaultCause::OtherRules("x"), word))),
        [_, b'9', b'B'] => {
            return Some(Err(Fault::new("SudokuWiki's string for another kind of puzzle", word)));
        }
        _ => return None,
    };
    let damaged = || Some(Err(Fault::new("SudokuWiki's packed candidates, with a cell that is none", word)));
    let mut cells = [DigitSet::ALL; 81];
    for (cell, &[high, low]) in cells.iter_mut().zip(pairs.as_chunks().0) {
        let number = char::from(high).to_digit(base)? * base + char::from(low).to_digit(base)?;
        let bits = match (base, number) {
            (_, 0) => continue,
            (32, _) if number & 1 == 1 && number.count_ones() != 2 => return damaged(),
            (32, _) => number >> 1,
            (_, 1..=18) => 1 << ((number - 1) % 9),
            (_, ..530) => number - 18,
            _ => return damaged(),
        };
        *cell = DigitSet::from_bits(bits as u16);
    }
    Some(Ok(Value::of_candidates(cells)))
}
