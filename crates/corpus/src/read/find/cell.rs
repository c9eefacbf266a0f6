//! A cell as it is written, and a stretch of them.

use std::ops::Range;

use ninefold_core::geometry::size_of_cells;
use ninefold_core::grid::{Digit, DigitSet};

/// What programs write in a list for a value that is missing.
const BLANK_WORDS: [&[u8]; 5] = [b"null", b"none", b"nan", b"na", b"-1"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// A digit, a letter from 10, or 0, whose meaning depends on the file.
    Number(u8),
    /// A blank and its mark, which is a space for an empty field.
    Blank(u8),
    Marks(DigitSet),
}

impl Cell {
    /// Reads one character.
    pub(super) fn of_symbol(symbol: u8, size: usize) -> Option<Self> {
        match char::from(symbol).to_digit(36) {
            _ if b"._*-?xX".contains(&symbol) => Some(Self::Blank(symbol)),
            Some(number) if number <= 9 || number as usize <= size => Some(Self::Number(number as u8)),
            _ => None,
        }
    }

    /// Reads a word that stands for one cell: `5`, `12`, `5.0`, `**5**`, `5*` or `null`.
    pub(super) fn of_word(word: &[u8], size: usize) -> Option<Self> {
        let number = |digits: &[u8]| match *digits {
            [one @ b'0'..=b'9'] => Some(one - b'0'),
            [tens @ b'0'..=b'2', ones @ b'0'..=b'9'] if size > 9 => Some((tens - b'0') * 10 + ones - b'0'),
            _ => None,
        };
        match word {
            [] => Some(Self::Blank(b' ')),
            [symbol] => Self::of_symbol(*symbol, size),
            b".." | b"--" | b"__" if size > 9 => Some(Self::Blank(word[0])),
            [b'*', b'*', inner @ ..]
            | [inner @ .., b'*', b'*']
            | [b'*', inner @ .., b'*']
            | [b'_', inner @ .., b'_']
                if word.len() <= 6 && inner.iter().any(|byte| !b"*_".contains(byte)) =>
            {
                Self::of_word(inner, size)
            }
            [digit @ b'1'..=b'9', b'*'] => Self::of_symbol(*digit, size),
            _ if BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank)) => Some(Self::Blank(b'.')),
            _ => number(word).or_else(|| whole_float(word, size)).map(Self::Number),
        }
    }

    /// Reads a word that lists a cell's candidates in rising order. SudoCue puts `u` before a placed digit.
    pub(super) fn of_candidates(word: &[u8]) -> Option<Self> {
        let digits = word.strip_prefix(b"u").unwrap_or(word);
        if !digits.iter().all(|byte| (b'1'..=b'9').contains(byte)) || !digits.is_sorted_by(|a, b| a < b) {
            return None;
        }
        let set = digits.iter().map(|byte| Digit::from_index(usize::from(byte - b'1'))).collect();
        (!digits.is_empty()).then(|| if digits.len() == 9 { Self::Marks(set) } else { Self::of_set(set) })
    }

    /// Pencil marks only if some digits are ruled out, and the cell is not filled.
    pub(super) fn of_set(digits: DigitSet) -> Self {
        match digits.len() {
            1 => Self::Number(digits.bits().trailing_zeros() as u8 + 1),
            9 => Self::Blank(b'.'),
            _ => Self::Marks(digits),
        }
    }

    /// Whether it holds a digit or candidates, if 0 is a blank.
    pub(super) fn is_filled(self) -> bool {
        !matches!(self, Self::Number(0) | Self::Blank(_))
    }
}

/// Reads `5.`, `5.0` or `5.000e+00`.
fn whole_float(word: &[u8], size: usize) -> Option<u8> {
    let point = word.iter().take(3).position(|&byte| byte == b'.')?;
    // `053.00000` is a row, with two kinds of blank.
    let is_short = word.len() <= point + 3 || word.contains(&b'e');
    if !is_short || !word[0].is_ascii_digit() {
        return None;
    }
    let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    (number.fract() == 0.0 && number <= size.max(9) as f64).then_some(number as u8)
}

/// Whether each number is one more than the last.
pub(super) fn counts_up(cells: &[Cell]) -> bool {
    cells.is_sorted_by(|a, b| matches!((a, b), (Cell::Number(a), Cell::Number(b)) if a + 1 == *b))
}

/// Cells that stand together in a text: a row, a grid, or what is left of one.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub(super) span: Range<usize>,
    pub(super) cells: Vec<Cell>,
    /// What keeps it from being a grid or a row.
    pub(super) flaw: Option<String>,
}

impl Stretch {
    pub(super) fn new(span: Range<usize>, cells: Vec<Cell>) -> Self {
        Self { span, cells, flaw: None }
    }

    pub(super) fn with_flaw(self, flaw: impl Into<String>) -> Self {
        Self { flaw: Some(flaw.into()), ..self }
    }
}

/// Why a text is not a grid of this size: its first character that is no cell, or else its length.
pub(super) fn flaw_of(text: &[u8], size: usize) -> String {
    let text = String::from_utf8_lossy(text);
    let symbols: Vec<char> = text.chars().filter(|&c| !c.is_whitespace() && !",;|[]".contains(c)).collect();
    let is_cell = |symbol: &char, size| symbol.is_ascii() && Cell::of_symbol(*symbol as u8, size).is_some();
    let other_size =
        size_of_cells(symbols.len()).filter(|&other| symbols.iter().all(|it| is_cell(it, other)));
    match symbols.iter().take(size * size).position(|symbol| !is_cell(symbol, other_size.unwrap_or(size))) {
        Some(at) => {
            format!(
                "{:?} at r{}c{} is neither a digit nor a blank",
                symbols[at],
                at / size + 1,
                at % size + 1
            )
        }
        None if size == 9
            && (70..81).contains(&text.len())
            && text.contains('0')
            && text.parse::<f64>().is_ok_and(|_| !text.starts_with('0') && !text.contains('.')) =>
        {
            wrong_count(text.len(), size) + "; a spreadsheet may have dropped leading zeros"
        }
        None => wrong_count(symbols.len(), size),
    }
}

pub(super) fn wrong_count(found: usize, size: usize) -> String {
    let expected = size * size;
    match size_of_cells(found) {
        _ if found == expected => "its cells are not evenly spaced".into(),
        _ if size == 9 && (700..760).contains(&found) => {
            format!("{found} characters, but not pencil marks: those are 729, each digit in its place")
        }
        Some(other @ (4 | 6 | 9 | 12 | 16 | 25)) => {
            format!("{found} cells, expected {expected}: a {other}×{other} puzzle; see --size")
        }
        _ => format!("{found} cell{}, expected {expected}", if found == 1 { "" } else { "s" }),
    }
}
