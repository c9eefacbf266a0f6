//! A puzzle to print, as plain data, so that one drawing serves every size and variant.

use std::sync::Arc;

use crate::engine::Status;
use crate::logic::{Difficulty, Language};

/// What an empty grid looks like. Its lists have an item for each cell, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GridShape {
    /// How many cells a row has.
    pub(crate) side: usize,
    /// Each cell's box or region. A heavy line runs wherever two neighbours differ.
    pub(crate) regions: Vec<u8>,
    /// Whether each cell lies in a shaded window. Empty if there are none.
    pub(crate) shaded: Vec<bool>,
    /// Whether the two long diagonals are drawn.
    pub(crate) diagonals: bool,
    /// How each value is written, from 1.
    pub(crate) symbols: Vec<String>,
}

impl GridShape {
    /// A grid of boxes with this many rows and columns, filled with the numbers from 1.
    pub(crate) fn of_boxes(rows: usize, columns: usize) -> Self {
        let side = rows * columns;
        let region = |cell: usize| (cell / side / rows * rows + cell % side / columns) as u8;
        Self {
            side,
            regions: (0..side * side).map(region).collect(),
            shaded: Vec::new(),
            diagonals: false,
            symbols: (1..=side).map(|value| value.to_string()).collect(),
        }
    }
}

/// A puzzle to print.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) shape: Arc<GridShape>,
    /// Each cell's value, 0 for a blank.
    pub(crate) givens: Vec<u8>,
    pub(crate) solution: Option<Vec<u8>>,
    pub(crate) status: Status,
    pub(crate) difficulty: Option<Difficulty>,
}

impl Entry {
    /// What stands under the grid: the difficulty, or what is wrong with the puzzle.
    pub(crate) fn remark(&self, language: Language) -> &'static str {
        match self.status {
            Status::Unique => self.difficulty.map_or("", |difficulty| {
                language.pick(difficulty.name(), ["fácil", "medio", "difícil", "diabólico"][difficulty as usize])
            }),
            Status::Unsolvable => language.pick("no solution", "sin solución"),
            Status::Invalid => language.pick("clues clash", "pistas en conflicto"),
            _ => language.pick("several solutions", "varias soluciones"),
        }
    }
}

/// Which face of an entry to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Puzzle,
    Answer,
}
