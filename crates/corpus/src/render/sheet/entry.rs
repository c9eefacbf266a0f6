//! A puzzle to print, as plain data, so that one drawing serves every size and variant.

use ninefold_core::engine::Status;
use ninefold_core::geometry::{Geometry, Variant};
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

    /// The remark, after the rules that the drawing cannot show.
    pub(super) fn caption(&self, language: Language) -> String {
        let unseen = [
            (Variant::AntiKnight, language.pick("anti-knight", "anticaballo")),
            (Variant::AntiKing, language.pick("anti-king", "antirrey")),
        ];
        let rules =
            unseen.into_iter().filter(|&(variant, _)| self.geometry.has(variant)).map(|(_, name)| name);
        rules.chain([self.remark(language)]).filter(|words| !words.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

/// Which face of an entry to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Puzzle,
    Answer,
}
