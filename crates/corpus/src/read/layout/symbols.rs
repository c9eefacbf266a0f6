//! The characters that puzzles are written in, and how much a text looks like a puzzle.

use ninefold_core::geometry::{size_of_cells, value_of};
use ninefold_core::grid::Grid;

/// Whether a byte is a digit or one of [`Grid::BLANKS`].
#[inline]
pub(super) fn is_cell(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'x' | b'X') || is_stroke(byte)
}

pub(super) fn is_clue(byte: u8) -> bool {
    matches!(byte, b'1'..=b'9')
}

/// Whether a byte is one of the blanks that also draw rules.
pub(super) fn is_stroke(byte: u8) -> bool {
    matches!(byte, b'-' | b'_' | b'*')
}

pub(super) fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() && !is_cell(byte)
}

pub(super) fn count(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().filter(|&&byte| test(byte)).count()
}

/// Whether a line draws a rule or a piece of a frame, or only opens or closes brackets.
pub(super) fn is_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_punctuation() || byte.is_ascii_whitespace())
        && (count(line, |byte| is_stroke(byte) || b"=~+".contains(&byte)) >= 2
            || (!line.is_empty() && line.iter().all(|byte| b"| []{}(),;>".contains(byte))))
}

/// The stretches of cells and letters in a text.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| !(is_cell(byte) || byte.is_ascii_alphanumeric()))
}

/// The cells that an item of a list stands for. `5.000000000000000000e+00` is how NumPy saves a 5.
pub(super) fn item_cells(item: &[u8]) -> &[u8] {
    match item.strip_suffix(b"e+00").unwrap_or(item) {
        b"" | b"null" | b"None" | b"nil" | b"NaN" | b"nan" | b"NA" | b"-1" | b"-1.0" => b".",
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => {
            if inner.is_empty() {
                b"."
            } else {
                inner
            }
        }
        [b'0'..=b'9', b'.', zeros @ ..] if zeros.iter().all(|&byte| byte == b'0') => &item[..1],
        _ => item,
    }
}

/// Whether a field is a number such as `6.0E+79`, large enough to have been a puzzle.
pub(super) fn is_scientific(field: &[u8]) -> bool {
    let Some(at) = field.iter().take(25).position(|byte| matches!(byte, b'e' | b'E')) else { return false };
    let (mantissa, exponent) = (&field[..at], &field[at + 1..]);
    at > 0
        && mantissa.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte))
        && matches!(exponent, [b'+', b'4'..=b'8', b'0'..=b'9'] | [b'4'..=b'8', b'0'..=b'9'])
        && (exponent.starts_with(b"+") || matches!(mantissa, [_, b'.' | b',', ..]))
}

/// Whether a field could be a number of 81 digits, of which only the first 15 to 17 were kept.
#[inline(always)]
pub(super) fn is_rounded(field: &[u8]) -> bool {
    field.len() == 81
        && field[17..].as_chunks().0.iter().all(|cells| *cells == [b'0'; 16])
        && is_clue(field[0])
}

/// Whether a word is a few cells of a puzzle with dots, as no number, date or version is.
pub(super) fn is_fragment(word: &[u8]) -> bool {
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
    if is_scientific(field) {
        return Likeness::Weak;
    }
    let (length, clues) = (field.len(), count(field, is_clue));
    // Seeds, ids and times run to 20 digits; a 4×4 puzzle has none over 4.
    let is_number =
        length <= 20 && field.iter().all(u8::is_ascii_digit) && field.iter().any(|&digit| digit > b'4');
    if length < 16 || is_number || (clues == 0 && field.iter().any(|&byte| is_stroke(byte))) {
        return Likeness::None;
    }
    let (foreign, letters) = (length - count(field, is_cell), count(field, is_letter));
    if length >= STRONG_LENGTH && foreign <= length / 25 {
        return Likeness::Strong;
    }
    let mut is_used = [false; 256];
    field.iter().for_each(|&byte| is_used[usize::from(byte)] = !is_clue(byte));
    // A date or a version mixes kinds of blank; a puzzle keeps to one.
    let kinds_of_blank = count(Grid::BLANKS, |blank| is_used[usize::from(blank)]);
    let is_truncated = foreign <= length / 20 && kinds_of_blank <= 1;
    // Clues among one other character, or among dots that an editor has turned into `…`.
    let other_bytes = is_used.iter().filter(|&&is_used| is_used).count();
    let has_other_blank = clues >= 8 && length >= 40 && other_bytes <= if field.is_ascii() { 1 } else { 5 };
    let characters = count(field, |byte| byte & 0xc0 != 0x80);
    let is_other_alphabet = (72..=90).contains(&characters) && letters <= 40 && length - foreign >= 8;
    let is_larger = size_of_cells(length) > Some(9) && foreign == count(field, |b| value_of(b) > Some(9));
    let is_prose = letters > 0 && field.contains(&b' ');
    let is_weak = is_truncated || is_larger || has_other_blank || (is_other_alphabet && !is_prose);
    if is_weak { Likeness::Weak } else { Likeness::None }
}
