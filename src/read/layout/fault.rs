//! Why a text is not a puzzle.

use std::fmt;

use super::field::{exact, is_cell, is_scientific, words};
use super::text::{decode, is_spreadsheet_error};
use crate::grid::Grid;

/// How many bytes of the offending text a fault keeps.
const EXCERPT: usize = 120;

/// How many it keeps where more would hold a whole puzzle, and so pass for one when read back.
const SHORT_EXCERPT: usize = 72;

/// Why a text is not a puzzle. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    cause: String,
    text: String,
}

impl Fault {
    pub(crate) fn new(cause: impl Into<String>, text: &[u8]) -> Self {
        let inside_character = |end: &usize| text.get(*end).is_some_and(|byte| byte & 0xc0 == 0x80);
        let has_puzzle = words(&text[..text.len().min(EXCERPT)]).any(|word| exact(word).is_some());
        let most = if has_puzzle { SHORT_EXCERPT } else { EXCERPT };
        let end = (most - 3..=most).rev().find(|end| !inside_character(end)).unwrap_or(most);
        Self { cause: cause.into(), text: decode(&text[..text.len().min(end)]).into_owned() }
    }

    /// The fault of a trimmed field that does not read as a puzzle.
    pub(super) fn of_field(field: &[u8]) -> Self {
        Self::new(cause(field), field)
    }

    /// The start of the text that should have been a puzzle. It is input: escape it before printing.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

fn cause(field: &[u8]) -> String {
    let length = field.len();
    let all_cells = field.iter().all(|&byte| is_cell(byte));
    let in_any_alphabet = field.iter().all(|&byte| is_cell(byte) || byte.is_ascii_alphabetic());
    let is_number = field.iter().all(u8::is_ascii_digit) && !field.starts_with(b"0");
    match length {
        0 => "the field is empty".into(),
        _ if is_spreadsheet_error(field) => format!("a spreadsheet left the error {} here", decode(field)),
        _ if is_scientific(field) => format!(
            "a spreadsheet turned the cells into the number {}; import the column as text",
            decode(field)
        ),
        16 | 36 if all_cells && field.iter().all(|&byte| !(b'7'..=b'9').contains(&byte)) => {
            wrong_count(length)
        }
        144 | 256 | 625 if in_any_alphabet => wrong_count(length),
        54..=80 if is_number && field.contains(&b'0') => {
            format!("{length} cells, expected 81; a spreadsheet may have dropped leading zeros")
        }
        729 if all_cells => "729 characters, but not pencil marks: a digit is out of its place".into(),
        650..=800 if all_cells => format!("{length} characters, expected 729 of pencil marks or 81 cells"),
        _ => match decode(field).parse::<Grid>() {
            Err(error) => error.to_string(),
            Ok(_) => "stray characters around the cells".into(),
        },
    }
}

/// The cause for a puzzle of some number of cells other than 81.
pub(super) fn wrong_count(cells: usize) -> String {
    let plural = if cells == 1 { "" } else { "s" };
    match [4, 6, 12, 16, 25].into_iter().find(|side| side * side == cells) {
        Some(side) => {
            format!("{cells} cells, expected 81: a {side}×{side} puzzle, and only 9×9 is supported")
        }
        None => format!("{cells} cell{plural}, expected 81"),
    }
}
