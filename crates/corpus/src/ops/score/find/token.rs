//! What text is made of, as far as grids care.

/// A blank among cells as they are written, where 0 may still be a hexadecimal digit.
pub(super) const BLANK: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A cell's number, from 0 to 99.
    Digit(u8),
    /// A sign for a blank, such as `.`, `?` or `null`.
    Blank,
    /// A `*`, `-` or `_`: decoration, unless its row is short without it.
    Mark,
    /// A `.` that follows a digit and precedes a space: the end of a sentence or a label, or else a blank.
    Period,
    /// Anything that only separates cells.
    Space,
    /// The line between two cells of a table.
    Bar,
    /// A `,`, `&` or tab. Unlike bars, these do not stand at the ends of a row.
    Comma,
    OpenBracket,
    CloseBracket,
    /// A `;` or `(`, which ends a row that is already whole.
    Pause,
    /// A `:`, `=` or `[[`, which no row runs across.
    Stop,
    /// As in `53..7.... → 534678912`.
    Arrow,
    /// The word "and" before a number, which may be the last of a row.
    And,
    /// A line end, or its like in LaTeX or HTML.
    Line,
    /// Prose. A number within it, as in `R3`, may label a row.
    Word(Subject, Option<u8>),
}

/// What a word names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Row,
    /// A column or a box.
    OtherUnit,
    Anything,
}

pub(super) const PROSE: Token = Token::Word(Subject::Anything, None);

/// Whether a row counts up from 0 or 1, as the numbers of the columns do.
pub(super) fn is_counting(row: &[u8]) -> bool {
    row[0] <= 1 && row.iter().zip(row[0]..).all(|(&cell, number)| cell == number)
}

pub(super) fn is_blank(cell: u8) -> bool {
    cell == BLANK || cell == 0
}

/// Whether `row` is `open` with all its blanks filled.
pub(super) fn fills(row: &[u8], open: &[u8]) -> bool {
    open.iter().any(|&cell| is_blank(cell))
        && row
            .iter()
            .zip(open)
            .all(|(&cell, &before)| !is_blank(cell) && (is_blank(before) || before == cell))
}
