//! Reading a player's board, in any layout.

use std::slice;

use crate::read::{Fault, InputError, ReadOptions, Reader, Records, Source};
use ninefold_core::any_rules::AnyPuzzle;
use ninefold_core::logic::PlayerBoard;

/// Why a text is not a player's board.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    #[error(transparent)]
    Unreadable(#[from] InputError),
    #[error("{0}")]
    Malformed(Fault),
    #[error("expected 81 cells, or 729 characters of pencil marks")]
    NotNineByNine,
    #[error("expected at most one grid of digits and one of pencil marks")]
    TooMany,
}

/// Adds to `board` the digits, the pencil marks, or both, that `source` holds.
pub fn read_board(source: &Source, board: &mut PlayerBoard) -> Result<(), BoardError> {
    let mut reader = Reader::open(slice::from_ref(source), &ReadOptions::default())?;
    let (mut records, mut is_empty) = (Records::default(), true);
    while let Some(chunk) = reader.next_chunk(2)? {
        chunk.parse(&mut records)?;
        for record in records.iter() {
            is_empty = false;
            let is_second = match record.puzzle() {
                Ok(AnyPuzzle::Marks(marks)) => board.marks.replace(*marks).is_some(),
                Ok(cells) => {
                    board.digits.replace(cells.to_grid().ok_or(BoardError::NotNineByNine)?).is_some()
                }
                Err(fault) => return Err(BoardError::Malformed(fault.clone())),
            };
            if is_second {
                return Err(BoardError::TooMany);
            }
        }
    }
    if is_empty { Err(BoardError::NotNineByNine) } else { Ok(()) }
}
