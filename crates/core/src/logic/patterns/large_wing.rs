//! Wings of four to seven cells.
//!
//! Some cells of a unit (the *set*) have one digit more than they need. Another cell has just two of those
//! digits, and sees every place in the set of one of them, the *tied* digit. If that cell takes the tied
//! digit, the set needs all of its others. So the cell's second digit is either there or in the set.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use crate::grid::{Cell, CellSet, Digit, DigitSet, Unit};
use crate::logic::board::LogicBoard;
use crate::logic::candidates::CandidateSet;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rating::Rating;
use crate::logic::shapes::{LargeWing, Subset};
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, UnitSet, cells_at, masks_where, seeing_slots, size};

use super::subset::candidate_masks;

/// The best wing of `count` cells.
pub(crate) fn find(
    technique: Technique,
    count: usize,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    let pairs = board.cells_of_size::<2>();
    // A unit that has not changed can make a wing only with a cell that has.
    let changed = pairs & scope.cells();
    let units = if changed.is_empty() { scope.units } else { UnitSet::ALL };
    let mut search = WingSearch { technique, count, board, best: None };
    for unit in units.iter().filter(|&unit| size(board.blanks(unit)) >= count) {
        let others = match scope.units.contains(unit) {
            true => pairs - unit.cells(),
            false => changed.iter().filter(|&other| may_tie(board, unit, other)).collect(),
        };
        if others.is_empty() {
            continue;
        }
        let masks = candidate_masks(board, unit);
        let usable = masks_where(&masks, |mask| (2..=count).contains(&size(mask)));
        if size(usable) + 1 >= count {
            search.choose(&WingUnit { unit, masks, others }, 0, 0, usable);
        }
    }
    search.best.map(|(_, deduction)| deduction)
}

/// Whether the unit has places for both of a cell's digits, and the cell sees one of them.
fn may_tie(board: &LogicBoard, unit: Unit, other: Cell) -> bool {
    let places = board.candidates(other).iter().map(|digit| board.cells_with(digit) & unit.cells());
    places.clone().all(|cells| !cells.is_empty())
        && places.clone().any(|cells| !(cells & other.peers()).is_empty())
}

/// A unit to take sets from.
struct WingUnit {
    unit: Unit,
    /// By slot, the candidates.
    masks: [u16; 9],
    /// The cells that may complete a wing. One within the unit would only make a naked set.
    others: CellSet,
}

/// The lowest rating; most eliminations; doubly tied; the fullest cell; the greatest total of candidates,
/// compared digit by digit as text is; the earliest set; the earliest other cell.
type WingRank = (Rating, Reverse<(usize, bool, usize, [usize; 2], u128)>, Cell);

struct WingSearch<'a> {
    technique: Technique,
    count: usize,
    board: &'a LogicBoard,
    best: Option<(WingRank, Deduction)>,
}

impl WingSearch<'_> {
    /// Completes the `chosen` slots, which have `digits`, with some of `usable`.
    fn choose(&mut self, source: &WingUnit, chosen: u16, digits: u16, mut usable: u16) {
        let wanted = self.count - 1 - size(chosen);
        while size(usable) >= wanted {
            let slot = usable.trailing_zeros() as usize;
            usable &= usable - 1;
            let (chosen, digits) = (chosen | 1 << slot, digits | source.masks[slot]);
            if wanted > 1 && size(digits) <= self.count {
                self.choose(source, chosen, digits, usable);
            } else if wanted == 1 && size(digits) == self.count {
                self.try_set(source, chosen, DigitSet::from_bits(digits));
            }
        }
    }

    #[inline]
    fn try_set(&mut self, source: &WingUnit, slots: u16, digits: DigitSet) {
        // By digit, its places that see all of its places in the set. Every digit takes the same steps, as
        // branches would often be mispredicted.
        let (mut tying, mut foreign) = (CellSet::EMPTY, CellSet::EMPTY);
        let seeing = CandidateSet::by_digit(|digit| {
            let (cells, places) =
                (self.board.cells_with(digit), self.board.places(source.unit, digit) & slots);
            let seeing = cells & seeing_slots(source.unit, places);
            tying |= seeing;
            foreign |= select_unpredictable(places == 0, cells, CellSet::EMPTY);
            seeing
        });
        for other in ((tying & source.others) - foreign).iter() {
            let pair = self.board.candidates(other);
            let tied: DigitSet = pair.iter().filter(|&digit| seeing[digit].contains(other)).collect();
            let victims = |digit: Digit| {
                if pair.contains(digit) { seeing[digit] & other.peers() } else { seeing[digit] }
            };
            let losing = if tied == pair { digits } else { pair - tied };
            if losing.iter().any(|digit| !victims(digit).is_empty()) {
                let set = Subset { unit: source.unit, cells: cells_at(source.unit, slots), digits };
                let victims = CandidateSet::by_digit(|digit| {
                    if losing.contains(digit) { victims(digit) } else { CellSet::EMPTY }
                });
                self.offer(LargeWing { set, other, tied }, victims);
            }
        }
    }

    fn offer(&mut self, mut wing: LargeWing, victims: CandidateSet) {
        let sizes = wing.set.cells.iter().map(|cell| self.board.candidates(cell).len());
        let (fullest, total) = (sizes.clone().max().unwrap_or(0), sizes.sum::<usize>());
        let extra = match (self.count, fullest) {
            (4, 3) => 1,
            (5, 3) => 2,
            (5, 2 | 4) => 1,
            _ => 0,
        };
        // A doubly tied wing that eliminates just one of the tied digits needs only the other tie.
        let lost = victims.digits();
        if lost.len() == 1 {
            wing.tied -= lost;
        }
        let as_text = if total < 10 { [total, 0] } else { [total / 10, total % 10 + 1] };
        let merits =
            (victims.len(), wing.tied.len() == 2, fullest, as_text, wing.set.cells.bits().reverse_bits());
        let rank =
            (Rating::from_tenths(self.technique.rating().tenths() + extra), Reverse(merits), wing.other);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let (pattern, effect) = (Pattern::LargeWing(wing), Effect::EliminateEach(Box::new(victims)));
            self.best =
                Some((rank, Deduction { technique: self.technique, rating: rank.0, pattern, effect }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::test_sketch::found;

    fn four(sketch: &str) -> String {
        found(|board, scope| find(Technique::WxyzWing, 4, board, scope), sketch)
    }

    #[test]
    fn one_tie_eliminates_the_other_digit() {
        assert_eq!(four("r1c1=12 r1c4=23 r1c7=34 r5c1=14"), "5.5: 4 from r5c7");
    }

    #[test]
    fn two_ties_eliminate_every_digit() {
        assert_eq!(
            four("r1c1=12 r1c2=34 r1c7=23 r2c3=14"),
            "5.5: 1 from r1c3 r2c12 r3c123, 2 from r1c345689, 3 from r1c345689, 4 from r1c3 r2c12 r3c123"
        );
    }

    #[test]
    fn a_place_that_the_cell_does_not_see_breaks_the_tie() {
        assert_eq!(four("r1c1=12 r1c4=123 r1c7=34 r5c1=14"), "nothing");
    }
}
