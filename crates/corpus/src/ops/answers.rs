//! Puzzles and their statuses, as the jobs write them.

use crate::read::Record;
use crate::write::OutputValue;
use ninefold_core::any_rules::AnyPuzzle;

/// The `status` of a record that is not a puzzle.
pub const MALFORMED: &str = "malformed";

impl<'a> From<AnyPuzzle<'a>> for OutputValue<'a> {
    #[inline]
    fn from(puzzle: AnyPuzzle<'a>) -> Self {
        match puzzle {
            AnyPuzzle::Cells(_, cells) => Self::Cells(cells),
            AnyPuzzle::Marks(marks) => Self::Marks(marks),
        }
    }
}

/// A record's puzzle, or the text that stands in its place.
#[inline]
pub(crate) fn puzzle_value(record: Record<'_>) -> OutputValue<'_> {
    record.puzzle().map_or_else(|fault| OutputValue::Text(fault.text()), OutputValue::from)
}
