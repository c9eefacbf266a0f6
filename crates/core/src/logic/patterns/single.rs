//! The steps that place a digit at a glance.

use crate::grid::{Digit, UnitKind};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rating::Rating;
use crate::logic::technique::Technique;
use crate::logic::units::{UnitSet, cell_at};

#[inline(always)]
pub(crate) fn full_house(board: &LogicBoard) -> Option<Deduction> {
    let unit = board.units_with_one_blank().first()?;
    let cell = cell_at(unit, board.blanks(unit));
    let effect = Effect::Place(cell, board.candidates(cell).first()?);
    Some(Deduction::new(Technique::FullHouse, Pattern::LastCell(unit), effect))
}

/// It is easier to see in a box than in a line, and rates lower there.
#[inline(always)]
pub(crate) fn hidden(board: &LogicBoard) -> Option<Deduction> {
    let by_digit = board.units_with_one_place();
    let units = by_digit.iter().fold(0, |any, units| any | units.0);
    let unit = UnitSet(units).first()?;
    let unit_bit = 1 << units.trailing_zeros();
    let digits = (0..9).fold(0_u32, |digits, at| digits | u32::from(by_digit[at].0 & unit_bit != 0) << at);
    let digit = Digit::from_index(digits.trailing_zeros() as usize);
    let effect = Effect::Place(cell_at(unit, board.places(unit, digit)), digit);
    let in_box = Deduction::new(Technique::HiddenSingle, Pattern::OnlyPlace(unit, digit), effect);
    Some(if unit.kind() == UnitKind::Box {
        in_box
    } else {
        Deduction { rating: Rating::from_tenths(15), ..in_box }
    })
}

pub(crate) fn naked(board: &LogicBoard) -> Option<Deduction> {
    let cell = board.cells_of_size::<1>().first()?;
    let effect = Effect::Place(cell, board.candidates(cell).first()?);
    Some(Deduction::new(Technique::NakedSingle, Pattern::OnlyCandidate(cell), effect))
}
