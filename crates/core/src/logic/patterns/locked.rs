//! A digit that, within one unit (the *base*), lies wholly in a crossing unit (the *cover*).

use crate::grid::{Digit, DigitSet, Unit, UnitKind};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, cell_at, masks_where, members, size};

/// The kinds of base and cover, in the order of scanning.
type UnitKindPairs = [(UnitKind, UnitKind); 2];

pub(crate) const BOX_TO_LINE: UnitKindPairs =
    [(UnitKind::Box, UnitKind::Column), (UnitKind::Box, UnitKind::Row)];
pub(crate) const LINE_TO_BOX: UnitKindPairs =
    [(UnitKind::Column, UnitKind::Box), (UnitKind::Row, UnitKind::Box)];

/// The first lock that eliminates the digit from the rest of its cover.
#[inline(always)]
pub(crate) fn eliminating(
    technique: Technique,
    kinds: UnitKindPairs,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    first(kinds, board, scope, |lock| {
        lock.siblings().find(|&sibling| board.places(sibling, lock.digit) & lock.slots != 0)?;
        let rest = lock.cover().cells() - lock.base.cells();
        let effect = Effect::eliminating(board, rest, DigitSet::only(lock.digit))?;
        Some(Deduction::new(technique, lock.pattern(None), effect))
    })
}

/// The first lock that leaves the digit one place in a sibling of its base.
#[inline(always)]
pub(crate) fn direct(
    technique: Technique,
    kinds: UnitKindPairs,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    first(kinds, board, scope, |lock| {
        lock.siblings().find_map(|sibling| {
            let places = board.places(sibling, lock.digit);
            let left = places & !lock.slots;
            (left != places && size(left) == 1).then(|| {
                let effect = Effect::Place(cell_at(sibling, left), lock.digit);
                Deduction::new(technique, lock.pattern(Some(sibling)), effect)
            })
        })
    })
}

struct Lock {
    digit: Digit,
    base: Unit,
    cover_kind: UnitKind,
    /// The three slots of the base, and of each sibling, that lie in the cover.
    slots: u16,
}

impl Lock {
    fn cover(&self) -> Unit {
        cell_at(self.base, self.slots).units()[self.cover_kind as usize]
    }

    /// The two other units of the base's kind that cross the cover.
    #[inline(always)]
    fn siblings(&self) -> impl Iterator<Item = Unit> {
        let (kind, position) = (self.base.kind(), self.base.position());
        let (start, stride) = match self.cover_kind {
            UnitKind::Column => (position % 3, 3),
            _ => (position / 3 * 3, 1),
        };
        (0..3)
            .map(move |k| start + k * stride)
            .filter(move |&p| p != position)
            .map(move |p| Unit::new(kind, p))
    }

    fn pattern(&self, uncovered: Option<Unit>) -> Pattern {
        Pattern::Locked { digit: self.digit, base: self.base, cover: self.cover(), uncovered }
    }
}

#[inline(always)]
fn first(
    kinds: UnitKindPairs,
    board: &LogicBoard,
    scope: Scope,
    conclude: impl Fn(&Lock) -> Option<Deduction>,
) -> Option<Deduction> {
    for (base_kind, cover_kind) in kinds {
        let third = |mask| THIRDS[usize::from(cover_kind == UnitKind::Column)][usize::from(mask) & 511];
        for digit in scope.digits.iter() {
            let masks = board.places_by_position(base_kind, digit);
            for position in members(masks_where(&masks, |mask| third(mask) != 0)) {
                let (base, slots) = (Unit::new(base_kind, position), third(masks[position]));
                if let Some(deduction) = conclude(&Lock { digit, base, cover_kind, slots }) {
                    return Some(deduction);
                }
            }
        }
    }
    None
}

/// For each mask of two slots or more, the third of a unit that holds it all, or 0. The first table has
/// thirds of consecutive slots, and the second a box's columns.
static THIRDS: [[u16; 512]; 2] = {
    let mut tables = [[0; 512]; 2];
    let mut n = 0;
    while n < 2 * 3 * 512 {
        let (table, k, mask) = (n / (3 * 512), n / 512 % 3, (n % 512) as u16);
        let third = if table == 0 { 0o007 << (3 * k) } else { 0o111 << k };
        if mask & !third == 0 && mask.count_ones() >= 2 {
            tables[table][mask as usize] = third;
        }
        n += 1;
    }
    tables
};
