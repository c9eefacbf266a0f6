//! A puzzle to print, as plain data, so that one drawing serves every size and variant.

use ninefold_core::engine::Status;
use ninefold_core::geometry::Geometry;
use ninefold_core::logic::{Difficulty, Language};

/// A puzzle to print.
#[derive(Clone, Debug)]
pub(super) struct PrintedPuzzle {
    pub(super) geometry: Geometry,
    /// Each cell's value, 0 for a blank.
    pub(super) givens: Vec<u8>,
    pub(super) solution: Option<Vec<u8>>,
    pub(super) status: Status,
    pub(super) difficulty: Option<Difficulty>,
}

impl PrintedPuzzle {
    /// Each cell's value on this side, 0 for a blank.
    pub(super) fn digits(&self, side: Side) -> &[u8] {
        match (side, &self.solution) {
            (Side::Answer, Some(solution)) => solution,
            _ => &self.givens,
        }
    }

    /// What stands under the grid: the difficulty, or what is wrong with the puzzle.
    pub(super) fn remark(&self, language: Language) -> &'static str {
        match self.status {
            Status::Unique => self.difficulty.map_or("", |difficulty| {
                language
                    .pick(difficulty.name(), ["fácil", "medio", "difícil", "diabólico"][difficulty as usize])
            }),
            Status::Unsolvable => language.pick("no solution", "sin solución"),
            Status::Invalid => language.pick("clues clash", "pistas en conflicto"),
            Status::Multiple | Status::Solved => language.pick("several solutions", "varias soluciones"),
            _ => "",
        }
    }
}

/// Which face of an entry to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Puzzle,
    Answer,
}
