//! Hidden single: a digit with one place in a unit goes there.
//!
//! It is easier to see in a box than in a line, and rates lower there.

use crate::grid::{Digit, UnitKind};
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rating::Rating;
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, UnitSet, cell_at};

#[inline(always)]
pub(super) fn find(board: &Board, _: Scope) -> Option<Deduction> {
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

#[cfg(test)]
mod tests {
    use super::find;
    use crate::logic::sketch::found;

    #[test]
    fn a_box_comes_before_a_line() {
        assert_eq!(found(find, "3@r1=9 5@b5=5"), "1.2: r5c5 is 5");
    }

    #[test]
    fn a_line_rates_higher() {
        assert_eq!(found(find, "3@r1=9"), "1.5: r1c9 is 3");
    }

    #[test]
    fn two_places_are_too_many() {
        assert_eq!(found(find, "5@b5=15"), "nothing");
    }
}
