//! So many masks that have only as many positions between them.
//!
//! Over a unit's cells and their candidates, that is a naked set. Over its digits and their places, it
//! is a hidden set. Over parallel lines and one digit's places, it is a fish.

use crate::grid::{Digit, DigitSet, Unit};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::shapes::Subset;
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, cell_at, cells_at, cells_of, masks_where, members, size};

/// A choice among nine masks.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    /// Which masks.
    pub(super) chosen: u16,
    /// The positions that they have between them.
    pub(super) union: u16,
}

impl Choice {
    /// Whether a mask that was not chosen has one of the positions.
    #[inline]
    pub(super) fn meets_others(self, masks: &[u16; 9]) -> bool {
        masks_where(masks, |mask| mask & self.union != 0) != self.chosen
    }
}

/// Offers `conclude` each choice of `count` masks with `count` positions between them, until it accepts.
/// Masks of one position are singles, and take no part.
#[inline(always)]
pub(super) fn first<T>(masks: &[u16; 9], count: usize, conclude: impl Fn(Choice) -> Option<T>) -> Option<T> {
    let eligible = masks_where(masks, |mask| (2..=count).contains(&size(mask)));
    if size(eligible) < count {
        return None;
    }
    extend(masks, count, Choice::default(), eligible, &conclude)
}

/// The first such choice that has something to eliminate from the other masks.
#[inline(always)]
pub(super) fn first_useful(masks: &[u16; 9], count: usize) -> Option<Choice> {
    first(masks, count, |choice| choice.meets_others(masks).then_some(choice))
}

fn extend<T>(
    masks: &[u16; 9],
    count: usize,
    so_far: Choice,
    mut eligible: u16,
    conclude: &impl Fn(Choice) -> Option<T>,
) -> Option<T> {
    let wanted = count - size(so_far.chosen);
    while size(eligible) >= wanted {
        let at = eligible.trailing_zeros() as usize;
        eligible &= eligible - 1;
        let choice = Choice { chosen: so_far.chosen | 1 << at, union: so_far.union | masks[at] };
        let found = if wanted > 1 {
            let fitting = eligible & masks_where(masks, |mask| size(mask | choice.union) <= count);
            if size(fitting) + 1 < wanted { None } else { extend(masks, count, choice, fitting, conclude) }
        } else if size(choice.union) == count {
            conclude(choice)
        } else {
            None
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

/// By slot, the candidates of a unit's cells.
#[inline]
pub(super) fn candidate_masks(board: &LogicBoard, unit: Unit) -> [u16; 9] {
    cells_of(unit).map(|cell| board.candidates(cell).bits())
}

/// The units in scope that have more than `count` empty cells; in others, a set tells nothing.
#[inline(always)]
fn roomy_units(board: &LogicBoard, scope: Scope, count: usize) -> impl Iterator<Item = Unit> {
    scope.units.iter().filter(move |&unit| size(board.blanks(unit)) > count)
}

/// The first `count` cells whose `count` candidates can be eliminated from the rest of their unit.
#[inline(always)]
pub(crate) fn naked(
    technique: Technique,
    count: usize,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    for unit in roomy_units(board, scope, count) {
        let masks = candidate_masks(board, unit);
        let Some(choice) = first_useful(&masks, count) else { continue };
        let (cells, digits) = (cells_at(unit, choice.chosen), DigitSet::from_bits(choice.union));
        let effect = Effect::eliminating(board, unit.cells() - cells, digits)?;
        return Some(Deduction::new(technique, Pattern::Naked(Subset { unit, cells, digits }), effect));
    }
    None
}

/// The first `count` digits whose `count` places have other candidates to eliminate.
#[inline(always)]
pub(crate) fn hidden(
    technique: Technique,
    count: usize,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    for unit in roomy_units(board, scope, count) {
        let masks = board.places_in(unit);
        let Some(choice) = first_useful(masks, count) else { continue };
        let set = hidden_set(unit, choice);
        let effect = Effect::eliminating(board, set.cells, DigitSet::ALL - set.digits)?;
        return Some(Deduction::new(technique, Pattern::Hidden(set), effect));
    }
    None
}

/// The first hidden set of `count` digits that leaves another digit one place in its unit.
#[inline(always)]
pub(crate) fn direct_hidden(
    technique: Technique,
    count: usize,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    for unit in roomy_units(board, scope, count) {
        let masks = board.places_in(unit);
        let found = first(masks, count, |choice| {
            let uncovered =
                masks_where(masks, |mask| (mask & choice.union != 0) & (size(mask & !choice.union) == 1));
            Some((choice, members(uncovered).next()?))
        });
        let Some((choice, index)) = found else { continue };
        let effect = Effect::Place(cell_at(unit, masks[index] & !choice.union), Digit::from_index(index));
        return Some(Deduction::new(technique, Pattern::Hidden(hidden_set(unit, choice)), effect));
    }
    None
}

fn hidden_set(unit: Unit, choice: Choice) -> Subset {
    Subset { unit, cells: cells_at(unit, choice.union), digits: DigitSet::from_bits(choice.chosen) }
}
