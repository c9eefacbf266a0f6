//! Why a record is not a puzzle.

use super::printable::decode;

/// How many bytes of the offending text a fault keeps.
const EXCERPT: usize = 120;

/// A text that is not a puzzle. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    cause: String,
    text: String,
}

impl Fault {
    pub fn new(cause: impl ToString, text: &[u8]) -> Self {
        let inside_character = |end: &usize| text.get(*end).is_some_and(|byte| byte & 0xc0 == 0x80);
        let end = (EXCERPT - 3..=EXCERPT).rev().find(|end| !inside_character(end)).unwrap_or(EXCERPT);
        Self { cause: cause.to_string(), text: decode(&text[..text.len().min(end)]) }
    }

    /// Keeps only the first bytes of the text, so that what remains is too short to pass for a puzzle.
    pub(super) fn cut_to(self, length: usize) -> Self {
        Self::new(self.cause, &self.text.as_bytes()[..self.text.len().min(length)])
    }

    /// The start of the text that should have been a puzzle. It is input: escape it before printing.
    pub fn text(&self) -> &str {
        &self.text
    }
}
