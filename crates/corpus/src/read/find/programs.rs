//! The ways in which other programs spell a 9×9 position.

use super::cell::{Cell, Stretch, flaw_of};
use ninefold_core::grid::{Digit, DigitSet};

/// Reads a text that is one position and nothing else, with no search.
pub(super) fn whole_position(text: &[u8]) -> Option<Stretch> {
    if text.len() == 729
        && let Some(cells) = packed_marks(text)
    {
        return Some(Stretch::new(0..text.len(), cells));
    }
    hodoku(text)
}

/// Reads HoDoKu's `:technique:digits:cells:deleted candidates:…`. A digit that the player placed has a `+`
/// before it. A candidate is its digit, row and column.
fn hodoku(line: &[u8]) -> Option<Stretch> {
    let mut fields = line.strip_prefix(b":")?.split(|&byte| byte == b':');
    fields.next()?.get(..4).filter(|code| code.iter().all(u8::is_ascii_digit))?;
    let symbols: Vec<u8> = fields.nth(1)?.iter().copied().filter(|&byte| byte != b'+').collect();
    let cells: Vec<Cell> = symbols.iter().map_while(|&symbol| Cell::of_symbol(symbol, 9)).collect();
    let mut grid = Stretch::new(0..line.trim_ascii_end().len(), cells);
    if grid.cells.len() != 81 || symbols.len() != 81 {
        return Some(grid.with_flaw(flaw_of(&symbols, 9)));
    }
    let codes = fields.next().unwrap_or_default().split(u8::is_ascii_whitespace);
    for code in codes.filter(|code| !code.is_empty()) {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *code else {
            return Some(grid.with_flaw("a candidate deleted in HoDoKu is not three digits"));
        };
        let cell = &mut grid.cells[usize::from((row - b'1') * 9 + (column - b'1'))];
        let mut digits = candidates(*cell);
        digits.remove(Digit::from_index(usize::from(digit - b'1')));
        *cell = Cell::of_set(digits);
    }
    Some(grid)
}

pub(super) fn candidates(cell: Cell) -> DigitSet {
    match cell {
        Cell::Marks(digits) => digits,
        Cell::Number(digit @ 1..) => DigitSet::from_bits(1 << (digit - 1)),
        _ => DigitSet::ALL,
    }
}

/// Reads a word that holds the candidates of every cell.
pub(super) fn packed_marks(word: &[u8]) -> Option<Vec<Cell>> {
    match word.split_last_chunk::<162>()? {
        _ if word.len() == 729 => word.chunks(9).map(nine_places).collect(),
        // Two puzzles with no line end between them are as long, and have no letter.
        (b"", pairs) if pairs.iter().any(u8::is_ascii_lowercase) => sudoku_wiki(pairs, 32),
        (b"S9B", pairs) => sudoku_wiki(pairs, 36),
        _ => None,
    }
}

/// A place for each digit, in which it stands or is eliminated.
fn nine_places(places: &[u8]) -> Option<Cell> {
    let (mut digits, mut dots) = (0, 0);
    for (at, &symbol) in places.iter().enumerate() {
        digits |= u16::from(symbol == b'1' + at as u8) << at;
        dots |= u16::from(symbol == b'.') << at;
    }
    let is_blank = |at: usize| Cell::of_symbol(places[at], 9).is_some_and(|cell| !cell.is_filled());
    let is_valid =
        digits | dots == DigitSet::ALL.bits() || (0..9).all(|at| digits >> at & 1 == 1 || is_blank(at));
    is_valid.then(|| Cell::Marks(DigitSet::from_bits(digits)))
}

/// SudokuWiki has a number of two characters for each cell.
///
/// ```text
/// base 32    bit 0: a clue      bits 1 to 9: the candidates
/// base 36    1 to 9: a clue     10 to 18: a placed digit + 9     then: the candidates + 18
/// ```
fn sudoku_wiki(pairs: &[u8], base: u32) -> Option<Vec<Cell>> {
    let cell = |&[high, low]: &[u8; 2]| {
        let number = char::from(high).to_digit(base)? * base + char::from(low).to_digit(base)?;
        let bits = match (base, number) {
            (_, 0) => DigitSet::ALL.bits().into(),
            (32, _) if number & 1 == 0 || number.count_ones() == 2 => number >> 1,
            (36, 1..=18) => 1 << ((number - 1) % 9),
            (36, ..530) => number - 18,
            _ => return None,
        };
        Some(Cell::of_set(DigitSet::from_bits(bits as u16)))
    };
    pairs.as_chunks().0.iter().map(cell).collect()
}
