//! Parallel lines (the *base*) in which a digit lies wholly in as many crossing lines (the *cover*).

use super::subset;
use crate::grid::{DigitSet, UnitKind};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, UnitSet};

/// The first fish of `count` lines that eliminates its digit from the rest of its cover.
pub(crate) fn find(
    technique: Technique,
    count: usize,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    let kinds = [(UnitKind::Column, UnitKind::Row), (UnitKind::Row, UnitKind::Column)];
    kinds.into_iter().find_map(|(base_kind, cover_kind)| {
        scope.digits.iter().find_map(|digit| {
            let masks = board.places_by_position(base_kind, digit);
            let choice = subset::first_useful(&masks, count)?;
            let base = UnitSet::of_kind(base_kind, choice.chosen);
            let cover = UnitSet::of_kind(cover_kind, choice.union);
            let effect = Effect::eliminating(board, cover.cells() - base.cells(), DigitSet::only(digit))?;
            Some(Deduction::new(technique, Pattern::Fish { digit, base, cover }, effect))
        })
    })
}
