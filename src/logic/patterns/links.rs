//! Two strong links on one digit, joined by a unit (the *bridge*).
//!
//! A *strong link* is a unit in which the digit has two places, or two groups of places: one in the
//! bridge, and the other at the link's *end*. The bridge holds the digit only once, so at least one of
//! the two ends holds it, and no cell that sees both ends can.

use crate::grid::{CellSet, Digit, DigitSet, Unit, UnitKind};
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, UnitSet, seeing_all, size, units_of};

/// One strong link, as seen from a bridge.
#[derive(Clone, Copy)]
struct Link {
    unit: Unit,
    /// Every place of the digit in the unit.
    places: CellSet,
    /// The places of the digit, outside the unit and the bridge, that see the whole end.
    seeing_end: CellSet,
}

/// The first pair of two-place links, in units whose kinds `fits` accepts, that eliminates something.
pub(in crate::logic) fn simple(
    technique: Technique,
    fits: fn(UnitKind, UnitKind) -> bool,
    board: &Board,
    scope: Scope,
) -> Option<Deduction> {
    first(technique, 2, board, scope, |a, b| fits(a.unit.kind(), b.unit.kind()))
}

/// The first pair of links that eliminates something, and in which one has more than two places.
pub(in crate::logic) fn grouped(technique: Technique, board: &Board, scope: Scope) -> Option<Deduction> {
    first(technique, 6, board, scope, |a, b| (a.places | b.places).len() > 4)
}

fn first(
    technique: Technique,
    most_places: usize,
    board: &Board,
    scope: Scope,
    fits: impl Fn(&Link, &Link) -> bool,
) -> Option<Deduction> {
    let mut links = Vec::new();
    for digit in scope.digits.iter() {
        let fitting = |&unit: &Unit| (2..=most_places).contains(&size(board.places(unit, digit)));
        let units: UnitSet = Unit::all().filter(fitting).collect();
        for bridge in UnitSet::ALL.iter().filter(|&bridge| size(board.places(bridge, digit)) >= 2) {
            links.clear();
            links.extend(links_from(bridge, units, board, digit));
            for (at, a) in links.iter().enumerate() {
                for b in &links[at + 1..] {
                    let victims = a.seeing_end & b.seeing_end;
                    if !victims.is_empty() && (a.places & b.places).is_empty() && fits(a, b) {
                        let pattern = Pattern::Links { digit, units: [a.unit, b.unit], bridge };
                        let effect = Effect::Eliminate(victims, DigitSet::only(digit));
                        return Some(Deduction::new(technique, pattern, effect));
                    }
                }
            }
        }
    }
    None
}

/// The links among `units` that start in `bridge` and whose end is seen by another place of the digit.
fn links_from(bridge: Unit, units: UnitSet, board: &Board, digit: Digit) -> impl Iterator<Item = Link> {
    let everywhere = board.cells_with(digit);
    let crossing = (everywhere & bridge.cells()).iter().fold(0, |bits, cell| bits | units_of(cell).0);
    UnitSet(crossing & units.0).iter().filter_map(move |unit| {
        let places = everywhere & unit.cells();
        let end = places - bridge.cells();
        if end.is_empty() {
            return None;
        }
        let seeing_end = (everywhere & seeing_all(end)) - unit.cells() - bridge.cells();
        (!seeing_end.is_empty()).then_some(Link { unit, places, seeing_end })
    })
}
