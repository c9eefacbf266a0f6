//! One field's text as a puzzle.

use super::fault::{Fault, wrong_count};
use super::text::{decode, trim};
use crate::grid::{Cell, Digit, DigitSet, Grid, Marks};

/// A puzzle as its record states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Grid(Grid),
    Marks(Marks),
}

pub(crate) type Reading = Result<Value, Fault>;

impl Value {
    pub(super) fn givens(&self) -> Grid {
        match self {
            Self::Grid(grid) => *grid,
            Self::Marks(marks) => marks.givens(),
        }
    }

    /// Whether it has no blank, and so may be a solution.
    pub(super) fn is_full(&self) -> bool {
        matches!(self, Self::Grid(grid) if grid.clues() == 81)
    }

    /// Whether it keeps every clue of `other`, as a solution does, finished or not.
    pub(super) fn extends(&self, other: &Self) -> bool {
        let own = self.givens();
        other.givens().givens().all(|(cell, digit)| own.get(cell) == Some(digit))
    }
}

const CELLS: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = (byte as u8).is_ascii_digit();
        byte += 1;
    }
    let mut blank = 0;
    while blank < Grid::BLANKS.len() {
        table[Grid::BLANKS[blank] as usize] = true;
        blank += 1;
    }
    table
};

/// Whether a byte is a digit or a blank.
#[inline]
pub(super) fn is_cell(byte: u8) -> bool {
    CELLS[usize::from(byte)]
}

pub(super) fn is_clue(byte: u8) -> bool {
    matches!(byte, b'1'..=b'9')
}

/// Whether a byte is one of the blanks that also draw rules.
pub(super) fn is_stroke(byte: u8) -> bool {
    matches!(byte, b'-' | b'_' | b'*')
}

/// Whether a line draws a rule or a piece of a frame, or only opens or closes brackets.
pub(super) fn is_rule(line: &[u8]) -> bool {
    if !line.iter().all(|byte| byte.is_ascii_punctuation() || byte.is_ascii_whitespace()) {
        return false;
    }
    let strokes = line.iter().filter(|&&byte| is_stroke(byte) || b"=~+".contains(&byte)).count();
    strokes >= 2 || (!line.is_empty() && line.iter().all(|byte| b"| []{}(),;>".contains(byte)))
}

/// The stretches of cells and letters in a text.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| !(is_cell(byte) || byte.is_ascii_alphanumeric()))
}

/// Reads exactly 81 cells, or 729 pencil marks.
#[inline]
pub(super) fn exact(text: &[u8]) -> Option<Value> {
    match text.try_into() {
        Ok(cells) => Grid::from_ascii(cells).map(Value::Grid),
        Err(_) => marks(text.try_into().ok()?).map(Value::Marks),
    }
}

fn marks(text: &[u8; 729]) -> Option<Marks> {
    let mut cells = [DigitSet::EMPTY; 81];
    for (candidates, places) in cells.iter_mut().zip(text.chunks_exact(9)) {
        for (digit, &byte) in Digit::all().zip(places) {
            if byte == b'0' + digit.get() {
                candidates.insert(digit);
            } else if is_clue(byte) || !is_cell(byte) {
                return None;
            }
        }
    }
    Some(Marks::new(cells))
}

/// Reads a field that holds a puzzle and nothing else, however its cells are spaced.
pub(super) fn bare(field: &[u8]) -> Option<Value> {
    let inner = unwrap(field);
    exact(inner).or_else(|| with_spaces_for_blanks(field)).or_else(|| spread(inner)?.ok())
}

/// The fault of a field that is not [`bare`].
pub(super) fn fault(field: &[u8]) -> Fault {
    let inner = unwrap(field);
    match spread(inner) {
        Some(Err(cause)) => Fault::new(cause, inner),
        _ => Fault::of_field(inner),
    }
}

/// Reads one value of a column as the command would, where there is no place for pencil marks.
#[cfg(feature = "python")]
pub(crate) fn grid_of_field(field: &[u8]) -> Result<Grid, Fault> {
    match bare(field) {
        Some(Value::Grid(grid)) => Ok(grid),
        Some(Value::Marks(_)) => {
            Err(Fault::new("729 pencil marks, which only the command line reads", field))
        }
        None => Err(fault(field)),
    }
}

/// Strips what makes a spreadsheet keep digits as text: `'123` and `="123"`.
fn unwrap(field: &[u8]) -> &[u8] {
    match trim(field) {
        [b'=', b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] | [b'\'', inner @ ..] => inner,
        inner => inner,
    }
}

/// Spaces are blanks only if nothing else is: otherwise padding could hide a lost cell.
fn with_spaces_for_blanks(field: &[u8]) -> Option<Value> {
    let cells: [u8; 81] = field.try_into().ok()?;
    let fits = cells.iter().all(|&byte| byte == b' ' || is_clue(byte));
    fits.then(|| exact(&cells.map(|byte| if byte == b' ' { b'.' } else { byte })))?
}

/// Reads cells set apart in equal groups: `5 3 0 …`, `53..7..../6..195.../…`, `[[5, 3, null, …], …]`,
/// or a typed grid inside a string. `None` if the text is not of that kind.
pub(super) fn spread(text: &[u8]) -> Option<Result<Value, String>> {
    let is_list = text.starts_with(b"[");
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b",|[(){}".contains(byte);
    let (mut cells, mut groups) = (Vec::with_capacity(81), 0);
    let (mut width, mut uneven) = (None, None);
    let ends_row = |byte: &u8| if is_list { *byte == b']' } else { b"\n\r/;".contains(byte) };
    let has_nine_cells = |row: &[u8]| row.iter().filter(|&&byte| is_cell(byte)).count() == 9;
    let is_drawn = |row: &[u8]| !is_list && is_rule(row) && (row.contains(&b'+') || !has_nine_cells(row));
    for row in text.split(ends_row).filter(|row| !is_drawn(row)) {
        let before = cells.len();
        for group in row.split(is_gap).filter(|group| !group.is_empty()) {
            let group = match whole_decimal(group) {
                Some(digit) if is_list || group.len() > 9 => digit,
                _ if is_list => list_item(group),
                _ => group,
            };
            if !group.iter().all(|&byte| is_cell(byte)) {
                return None;
            }
            if *width.get_or_insert(group.len()) != group.len() {
                uneven
                    .get_or_insert_with(|| format!("{:?} is not as wide as the other cells", decode(group)));
            }
            cells.extend_from_slice(group);
            groups += 1;
        }
        if (cells.len() - before) % 9 != 0 {
            uneven.get_or_insert_with(|| format!("a row has {} cells, expected 9", cells.len() - before));
        }
    }
    (groups >= 3).then(|| match (exact(&cells), uneven) {
        (Some(value), None) => Ok(value),
        (Some(_), Some(cause)) => Err(cause),
        (None, _) if groups == 256 => Err(wrong_count(groups)),
        (None, Some(cause)) if groups == 81 => Err(cause),
        (None, _) => Err(wrong_count(cells.len())),
    })
}

/// The cells that an item of a JSON or Python list stands for.
fn list_item(item: &[u8]) -> &[u8] {
    match item {
        b"null" | b"None" | b"NaN" | b"nan" | b"\"\"" | b"''" => b".",
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        [_, b'.'] => &item[..1],
        _ => item,
    }
}

/// Reads 81 fields of one cell each, where an empty field is a blank.
pub(super) fn from_cells<'a>(fields: impl Iterator<Item = &'a [u8]>) -> Result<Grid, String> {
    let (mut cells, mut count) = ([b'.'; 81], 0);
    for (cell, field) in Cell::all().zip(fields) {
        let neither = || format!("{:?} at {cell} is neither a digit nor a blank", excerpt(field));
        cells[count] = one_cell(field).ok_or_else(neither)?;
        count += 1;
    }
    Grid::from_ascii(&cells).filter(|_| count == 81).ok_or_else(|| wrong_count(count))
}

fn excerpt(field: &[u8]) -> String {
    decode(field).chars().take(20).collect()
}

/// Reads a field of one cell. A column with gaps is often saved as decimals.
pub(super) fn one_cell(field: &[u8]) -> Option<u8> {
    match *trim(field) {
        [] | [b'N', b'A'] | [b'N', b'a', b'N'] | [b'n', b'a', b'n'] => Some(b'.'),
        [cell] if is_cell(cell) => Some(cell),
        _ => whole_decimal(trim(field)).map(|digit| digit[0]),
    }
}

/// The digit of `5.0`, or of `5.000000000000000000e+00` as NumPy saves it.
fn whole_decimal(text: &[u8]) -> Option<&[u8]> {
    match text.strip_suffix(b"e+00").unwrap_or(text) {
        [b'0'..=b'9', b'.', zeros @ ..] if !zeros.is_empty() && zeros.iter().all(|&byte| byte == b'0') => {
            Some(&text[..1])
        }
        _ => None,
    }
}

/// Whether a field is a number such as `6.0E+79`, large enough to have been a puzzle.
pub(super) fn is_scientific(field: &[u8]) -> bool {
    let Some(at) = field.iter().position(|byte| matches!(byte, b'e' | b'E')) else { return false };
    let (mantissa, exponent) = (&field[..at], &field[at + 1..]);
    let has_sign_or_point = exponent.starts_with(b"+") || matches!(mantissa, [_, b'.' | b',', ..]);
    (1..=24).contains(&mantissa.len())
        && mantissa.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte))
        && matches!(exponent, [b'+', b'4'..=b'8', b'0'..=b'9'] | [b'4'..=b'8', b'0'..=b'9'])
        && has_sign_or_point
}

/// Whether a field could be a number of 81 digits, of which only the first 15 to 17 were kept.
#[inline(always)]
pub(super) fn is_rounded(field: &[u8]) -> bool {
    field.len() == 81
        && field[17..].as_chunks().0.iter().all(|cells| *cells == [b'0'; 16])
        && is_clue(field[0])
}

/// Whether a word is a few cells of a puzzle with dots, as no number, date or version is.
pub(super) fn is_stump(word: &[u8]) -> bool {
    word.iter().all(|&byte| byte == b'.' || is_clue(byte))
        && word.iter().any(|&byte| is_clue(byte))
        && word.windows(2).any(|pair| pair == b"..")
}

/// How much a field that is no puzzle looks like a damaged one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// A fragment, a number from a spreadsheet, or a puzzle in another size or alphabet.
    Weak,
    /// Nearly all of a puzzle, which no id or hash would be.
    Strong,
}

/// No field shorter than this has a [`Likeness::Strong`].
pub(super) const STRONG_LENGTH: usize = 45;

pub(super) fn likeness(field: &[u8]) -> Likeness {
    let length = field.len();
    if is_scientific(field) {
        return Likeness::Weak;
    }
    let count = |test: fn(u8) -> bool| field.iter().filter(|&&byte| test(byte)).count();
    // Seeds, ids and times run to 20 digits; a 4×4 puzzle has none over 4.
    let is_number =
        length <= 20 && field.iter().all(u8::is_ascii_digit) && field.iter().any(|&digit| digit > b'4');
    if length < 16 || is_number || (count(is_stroke) > 0 && count(is_clue) == 0) {
        return Likeness::None;
    }
    let foreign = length - count(is_cell);
    if length >= STRONG_LENGTH && foreign <= length / 25 {
        return Likeness::Strong;
    }
    // A date or a version mixes kinds of blank; a puzzle keeps to one.
    let kinds_of_blank = Grid::BLANKS.iter().filter(|blank| field.contains(blank)).count();
    let letters = count(|byte| byte.is_ascii_alphabetic() && !is_cell(byte));
    let characters = count(|byte| byte & 0xc0 != 0x80);
    let is_fragment = foreign <= length / 20 && kinds_of_blank <= 1;
    let is_other_alphabet = (72..=90).contains(&characters) && letters <= 40 && count(is_cell) >= 8;
    let mut strangers = field.iter().filter(|&&byte| !is_cell(byte));
    let has_other_blank = (72..=90).contains(&length)
        && count(is_clue) >= 8
        && strangers.next().is_some_and(|first| strangers.all(|byte| byte == first));
    let is_other_size = matches!(length, 144 | 256 | 625) && foreign == letters;
    let is_prose = letters > 0 && field.contains(&b' ');
    if is_fragment || is_other_size || has_other_blank || (is_other_alphabet && !is_prose) {
        Likeness::Weak
    } else {
        Likeness::None
    }
}

/// Whether a whole field is a puzzle, or looks like a damaged one.
pub(super) fn resembles_puzzle(field: &[u8]) -> bool {
    let inner = unwrap(field);
    let is_long_list =
        || spread(inner).is_some() && inner.iter().filter(|&&byte| is_cell(byte)).count() >= 60;
    bare(field).is_some() || likeness(inner) > Likeness::None || is_long_list()
}
