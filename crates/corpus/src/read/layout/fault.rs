//! Why a text is not a puzzle.

use std::borrow::Cow;
use std::fmt;

use super::symbols::{is_cell, is_scientific, words};
use super::text::{decode, is_spreadsheet_error};
use ninefold_core::geometry::{Variant, size_of_cells};

/// How many bytes of the offending text a fault keeps.
const EXCERPT: usize = 120;

/// How many it keeps where more would hold a whole puzzle, and so pass for one when read back.
const SHORT_EXCERPT: usize = 72;

/// What is wrong with a record. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FaultCause {
    #[error("the field is empty")]
    Empty,
    #[error("{found} cell{}, expected {expected}", if *.found == 1 { "" } else { "s" })]
    CellCount { found: usize, expected: usize },
    #[error("{} cells, expected {expected}: a {size}×{size} puzzle; see --size", .size * .size)]
    OtherSize { size: usize, expected: usize },
    #[error("{text} at r{row}c{column} is neither a digit nor a blank")]
    Symbol { text: String, row: usize, column: usize },
    #[error("{0} cells, expected 81; a spreadsheet may have dropped leading zeros")]
    LostZeros(usize),
    #[error("a spreadsheet turned the cells into the number {0}; import the column as text")]
    Scientific(String),
    #[error("a spreadsheet left the error {0} here")]
    SpreadsheetError(String),
    #[error("729 characters, but not pencil marks: a digit is out of its place")]
    MisplacedMark,
    #[error("{0} characters, expected 729 of pencil marks or 81 cells")]
    MarkCount(usize),
    #[error("row {row} has {cells} cells, expected 9")]
    RowLength { row: usize, cells: usize },
    #[error("row {0} has a cell that is neither a digit nor a blank")]
    RowSymbol(usize),
    #[error("a grid of {found} rows, expected {expected}")]
    RowCount { found: usize, expected: usize },
    #[error("two puzzles on one line; choose one with --puzzle-column")]
    TwoPuzzles,
    #[error("it declares the rules of {0} Sudoku{advice}", advice = advice_on(.0))]
    OtherRules(&'static str),
    #[error("{0}")]
    Other(Cow<'static, str>),
}

fn advice_on(rules: &str) -> String {
    match rules.parse::<Variant>() {
        Ok(variant) => format!("; pass --variant {variant}"),
        Err(_) if rules == "jigsaw" => "; give the regions with --region-column or --regions".into(),
        Err(_) => ", which Ninefold does not apply".into(),
    }
}

impl From<&'static str> for FaultCause {
    fn from(cause: &'static str) -> Self {
        Self::Other(cause.into())
    }
}

impl From<String> for FaultCause {
    fn from(cause: String) -> Self {
        Self::Other(cause.into())
    }
}

impl FaultCause {
    /// For `found` cells in place of those of a grid of this size.
    pub(super) fn of_count(found: usize, size: usize) -> Self {
        let expected = size * size;
        match size_of_cells(found).filter(|other| matches!(other, 4 | 6 | 9 | 12 | 16 | 25)) {
            Some(size) => Self::OtherSize { size, expected },
            None => Self::CellCount { found, expected },
        }
    }

    /// For what stands in place of a cell, counted from 0.
    pub(super) fn of_symbol(symbol: impl fmt::Debug, cell: usize, size: usize) -> Self {
        Self::Symbol { text: format!("{symbol:?}"), row: cell / size + 1, column: cell % size + 1 }
    }

    /// For a trimmed field that is not 81 cells.
    pub(super) fn of_field(field: &[u8]) -> Self {
        let (length, all_cells) = (field.len(), field.iter().all(|&byte| is_cell(byte)));
        let in_any_alphabet = field.iter().all(|&byte| is_cell(byte) || byte.is_ascii_alphabetic());
        let is_number = field.iter().all(u8::is_ascii_digit) && !field.starts_with(b"0");
        match length {
            0 => Self::Empty,
            _ if is_spreadsheet_error(field) => Self::SpreadsheetError(decode(field)),
            _ if is_scientific(field) => Self::Scientific(decode(field)),
            16 | 36 if all_cells && !field.iter().any(|byte| b"789".contains(byte)) => {
                Self::of_count(length, 9)
            }
            144 | 256 | 625 if in_any_alphabet => Self::of_count(length, 9),
            54..=80 if is_number && field.contains(&b'0') => Self::LostZeros(length),
            729 if all_cells => Self::MisplacedMark,
            650..=800 if all_cells => Self::MarkCount(length),
            _ => {
                let text = decode(field);
                match text.chars().take(81).enumerate().find(|(_, c)| !c.is_ascii() || !is_cell(*c as u8)) {
                    Some((cell, symbol)) => Self::of_symbol(symbol, cell, 9),
                    None => Self::CellCount { found: text.chars().count(), expected: 81 },
                }
            }
        }
    }
}

/// A text that is not a puzzle. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    cause: FaultCause,
    text: String,
}

impl Fault {
    pub fn new(cause: impl Into<FaultCause>, text: &[u8]) -> Self {
        let inside_character = |end: &usize| text.get(*end).is_some_and(|byte| byte & 0xc0 == 0x80);
        let is_puzzle = |word: &[u8]| word.len() == 81 && word.iter().all(|&byte| is_cell(byte));
        let most =
            if words(&text[..text.len().min(EXCERPT)]).any(is_puzzle) { SHORT_EXCERPT } else { EXCERPT };
        let end = (most - 3..=most).rev().find(|end| !inside_character(end)).unwrap_or(most);
        Self { cause: cause.into(), text: decode(&text[..text.len().min(end)]) }
    }

    /// The fault of a trimmed field that is not 81 cells.
    pub(super) fn of_field(field: &[u8]) -> Self {
        Self::new(FaultCause::of_field(field), field)
    }

    pub(crate) fn cause(&self) -> &FaultCause {
        &self.cause
    }

    /// The start of the text that should have been a puzzle. It is input: escape it before printing.
    pub fn text(&self) -> &str {
        &self.text
    }
}
