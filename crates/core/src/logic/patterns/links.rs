//! Two strong links on one digit, joined by a unit (the *bridge*).
//!
//! A *strong link* is a unit in which the digit has two places, or two groups of places: one in the
//! bridge, and the other at the link's *end*. The bridge holds the digit only once, so at least one of
//! the two ends holds it, and no cell that sees both ends can.

use crate::grid::{CellSet, Digit, DigitSet, Unit, UnitKind};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::technique::Technique;
use crate::logic::units::{KINDS, Scope, UnitSet, cell_at, cells_of, masks_where, members, size, units_of};

/// The most places that two groups can have.
const MOST_PLACES: usize = 6;

/// A strong link, in one of its two directions.
#[derive(Clone, Copy)]
struct BridgedLink {
    unit: Unit,
    is_grouped: bool,
    /// The units that hold all of its places but the end.
    bridges: UnitSet,
    /// The digit's places outside the unit that see the whole end.
    seeing_end: CellSet,
}

/// The first pair of two-place links, in units whose kinds `fits` accepts, that eliminates something.
pub(crate) fn simple(
    technique: Technique,
    fits: fn(UnitKind, UnitKind) -> bool,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    let kinds = if fits(UnitKind::Box, UnitKind::Box) { &KINDS } else { &KINDS[1..] };
    first(technique, kinds, 2, board, scope, |a, b| fits(a.unit.kind(), b.unit.kind()))
}

/// The first pair of links that eliminates something, and in which one has more than two places.
pub(crate) fn grouped(technique: Technique, board: &LogicBoard, scope: Scope) -> Option<Deduction> {
    first(technique, &KINDS, MOST_PLACES, board, scope, |a, b| a.is_grouped || b.is_grouped)
}

/// Takes the lowest digit that has such a pair, and of its pairs, the one whose bridge is scanned first.
fn first(
    technique: Technique,
    kinds: &[UnitKind],
    most_places: usize,
    board: &LogicBoard,
    scope: Scope,
    fits: impl Fn(&BridgedLink, &BridgedLink) -> bool,
) -> Option<Deduction> {
    let mut links = Vec::with_capacity(64);
    scope.digits.iter().find_map(|digit| {
        links.clear();
        for &kind in kinds {
            let masks = board.places_by_position(kind, digit);
            for position in members(masks_where(&masks, |mask| (2..=most_places).contains(&size(mask)))) {
                add_links(&mut links, board, Unit::new(kind, position), digit);
            }
        }
        let mut best = None;
        // Once a pair is found, only an earlier bridge can beat it.
        let mut wanted = UnitSet::ALL.0;
        for (at, a) in links.iter().enumerate() {
            for b in &links[at + 1..] {
                let (bridges, seeing) = (a.bridges.0 & b.bridges.0 & wanted, a.seeing_end & b.seeing_end);
                // Each half alone is hard to predict, but nearly every pair fails one of them.
                if (bridges == 0) | seeing.is_empty() {
                    continue;
                }
                for bridge in UnitSet(bridges).iter() {
                    let victims = seeing - bridge.cells();
                    let shared = board.cells_with(digit) & a.unit.cells() & b.unit.cells();
                    if !victims.is_empty() && shared.is_empty() && fits(a, b) {
                        best = Some((Pattern::Links { digit, units: [a.unit, b.unit], bridge }, victims));
                        wanted = UnitSet::only(bridge).0 - 1;
                        break;
                    }
                }
            }
        }
        let (pattern, victims) = best?;
        Some(Deduction::new(technique, pattern, Effect::Eliminate(victims, DigitSet::only(digit))))
    })
}

/// Adds the links of one unit whose end is seen by another place of the digit.
#[inline(always)]
fn add_links(links: &mut Vec<BridgedLink>, board: &LogicBoard, unit: Unit, digit: Digit) {
    let slots = board.places(unit, digit);
    let (is_grouped, outside) = (size(slots) > 2, board.cells_with(digit) - unit.cells());
    let mut add = |bridges: u32, seeing_end: CellSet| {
        if !seeing_end.is_empty() {
            links.push(BridgedLink { unit, is_grouped, bridges: UnitSet(bridges), seeing_end });
        }
    };
    if !is_grouped {
        let (one, other) = (cell_at(unit, slots), cell_at(unit, slots & (slots - 1)));
        for (inner, end) in [(one, other), (other, one)] {
            add(units_of(inner).0 & !units_of(end).0, outside & end.peers());
        }
        return;
    }
    let places = members(slots).map(|slot| cells_of(unit)[slot]);
    let (any, all) =
        places.clone().fold((0, !0), |(any, all), cell| (any | units_of(cell).0, all & units_of(cell).0));
    for bridge in UnitSet(any & !all).iter().map(|bridge| UnitSet::only(bridge).0) {
        let end = places.clone().filter(|&cell| units_of(cell).0 & bridge == 0);
        add(bridge, end.fold(outside, |seeing, cell| seeing & cell.peers()));
    }
}
