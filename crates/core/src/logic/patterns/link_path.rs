//! Three or four strong links on one digit, joined end to end.
//!
//! If the first link's free end lacks the digit, its other end has it; then the next link's near end,
//! which shares a unit with that, lacks it; and so on. So one of the two free ends holds the digit.

use std::cmp::Reverse;
use std::sync::LazyLock;

use crate::grid::{CellSet, Digit, DigitSet, Unit, UnitKind};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Effect, Pattern};
use crate::logic::rating::Rating;
use crate::logic::shapes::{LinkPath, StrongLink};
use crate::logic::technique::Technique;
use crate::logic::units::{Scope, UnitSet, cells_of, members, size, units_of};

/// The best use of `count` links.
pub(crate) fn find(
    technique: Technique,
    count: usize,
    board: &LogicBoard,
    scope: Scope,
) -> Option<Deduction> {
    let mut search =
        PathSearch { technique, count, digit: Digit::from_index(0), links: Vec::new(), best: None };
    for digit in scope.digits.iter().filter(|&digit| board.cells_with(digit).len() > 2 * count) {
        search.digit = digit;
        search.list_links(board);
        for first in 0..search.links.len() {
            let PathLink { places, near, .. } = search.links[first];
            search.extend([first; 4], 1, places, near.seen_by - places);
        }
    }
    search.best.map(|(_, deduction)| deduction)
}

#[derive(Clone, Copy)]
struct LinkEnd {
    cells: CellSet,
    /// The units that hold it all.
    units: UnitSet,
    /// The digit's places that see it all.
    seen_by: CellSet,
}

/// A strong link, in one of its two directions.
#[derive(Clone, Copy)]
struct PathLink {
    unit: Unit,
    places: CellSet,
    near: LinkEnd,
    far: LinkEnd,
    /// The links that can come next, as bits. A digit has at most 36 links.
    next: u128,
    /// By the number of links after it, the places that see the far end of some such path.
    reach: [CellSet; 4],
}

/// The lowest rating; most eliminations; fewest grouped links; least sequence of kinds; fewest columns;
/// fewest rows; lowest digit; lowest units.
type PathRank = (Rating, Reverse<usize>, usize, [u8; 4], usize, usize, Digit, [u8; 4]);

struct PathSearch {
    technique: Technique,
    count: usize,
    digit: Digit,
    links: Vec<PathLink>,
    best: Option<(PathRank, Deduction)>,
}

impl PathSearch {
    fn list_links(&mut self, board: &LogicBoard) {
        self.links.clear();
        let holders = board.cells_with(self.digit);
        for unit in Unit::all() {
            let slots = board.places(unit, self.digit);
            for half in HALVES[usize::from(unit.kind() == UnitKind::Box)][usize::from(slots)]
                .into_iter()
                .filter(|&half| half != 0)
            {
                let [a, b] = [half, slots & !half].map(|slots| end(unit, slots, holders));
                let link = |near, far: LinkEnd| PathLink {
                    unit,
                    places: a.cells | b.cells,
                    near,
                    far,
                    next: 0,
                    reach: [far.seen_by; 4],
                };
                self.links.extend([link(a, b), link(b, a)]);
            }
        }
        // By unit, the links whose near end lies in it. By cell, the links that have it as a place.
        let (mut starting_in, mut using) = ([0_u128; 32], [0_u128; 81]);
        for (at, link) in self.links.iter().enumerate() {
            bits(link.near.units.0.into()).for_each(|unit| starting_in[unit] |= 1 << at);
            link.near.cells.iter().for_each(|cell| using[cell.index()] |= 3 << (at & !1));
        }
        for link in &mut self.links {
            let joined = bits(link.far.units.0.into()).fold(0, |next, unit| next | starting_in[unit]);
            link.next = link.places.iter().fold(joined, |next, cell| next & !using[cell.index()]);
        }
        for after in 1..self.count {
            for at in 0..self.links.len() {
                let reaches = bits(self.links[at].next).map(|next| self.links[next].reach[after - 1]);
                self.links[at].reach[after] =
                    reaches.fold(CellSet::EMPTY, |all, cells| all | cells) - self.links[at].places;
            }
        }
    }

    /// Adds links in every way to the first `length` of `path`. `victims` are the places outside those
    /// links that see the first free end.
    fn extend(&mut self, mut path: [usize; 4], length: usize, places: CellSet, victims: CellSet) {
        let last = &self.links[path[length - 1]];
        // A ring with a victim can be entered next to it, so no path without one need be followed.
        if (victims & last.reach[self.count - length]).is_empty() {
            return;
        } else if length == self.count {
            return self.offer(&path[..length], places);
        }
        for next in bits(last.next) {
            let added = self.links[next].places;
            if (added & places).is_empty() {
                path[length] = next;
                self.extend(path, length + 1, places | added, victims - added);
            }
        }
    }

    fn offer(&mut self, path: &[usize], places: CellSet) {
        let links: Vec<PathLink> = path.iter().map(|&at| self.links[at]).collect();
        let joints = (0..self.count).map(|at| (links[at].far, links[(at + 1) % self.count].near));
        let units: Vec<Unit> =
            joints.clone().filter_map(|(a, b)| UnitSet(a.units.0 & b.units.0).first()).collect();
        let eliminating = joints.skip(if units.len() == self.count { 0 } else { self.count - 1 });
        let victims = eliminating.map(|(a, b)| (a.seen_by & b.seen_by) - places);
        let rank = self.rank(&links, victims.clone().map(CellSet::len).sum());
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            let strong =
                |link: &PathLink| StrongLink { unit: link.unit, ends: [link.near.cells, link.far.cells] };
            let path =
                LinkPath { digit: self.digit, links: links.iter().map(strong).collect(), joints: units };
            let victims = victims.fold(CellSet::EMPTY, |all, cells| all | cells);
            let (pattern, effect) =
                (Pattern::LinkPath(Box::new(path)), Effect::Eliminate(victims, DigitSet::only(self.digit)));
            self.best =
                Some((rank, Deduction { technique: self.technique, rating: rank.0, pattern, effect }));
        }
    }

    fn rank(&self, links: &[PathLink], eliminations: usize) -> PathRank {
        let of_kind = |kind| links.iter().filter(|link| link.unit.kind() == kind).count();
        let [rows, columns, boxes] = [UnitKind::Row, UnitKind::Column, UnitKind::Box].map(of_kind);
        let grouped = links.iter().filter(|link| link.places.len() > 2).count();
        let extra = if grouped > 0 { 3 } else { u8::from(boxes > 0) + u8::from(rows > 0 && columns > 0) };
        // Boxes count as 0, and rows and columns as 1 and 2, either way round.
        let (mut least, mut units) = ([u8::MAX; 4], [u8::MAX; 4]);
        for (codes, is_reversed) in
            [([1, 2, 0], false), ([1, 2, 0], true), ([2, 1, 0], false), ([2, 1, 0], true)]
        {
            let mut kinds = [0; 4];
            kinds.iter_mut().zip(links).for_each(|(code, link)| *code = codes[link.unit.kind() as usize]);
            if is_reversed {
                kinds[..links.len()].reverse();
            }
            least = least.min(kinds);
        }
        units.iter_mut().zip(links).for_each(|(order, link)| *order = (link.unit.index() as u8 + 9) % 27);
        units.sort_unstable();
        let rating = Rating::from_tenths(self.technique.rating().tenths() + extra);
        (rating, Reverse(eliminations), grouped, least, columns, rows, self.digit, units)
    }
}

#[inline]
fn end(unit: Unit, slots: u16, holders: CellSet) -> LinkEnd {
    let start = LinkEnd { cells: CellSet::EMPTY, units: UnitSet::ALL, seen_by: holders };
    members(slots).map(|slot| cells_of(unit)[slot]).fold(start, |end, cell| LinkEnd {
        cells: end.cells | CellSet::only(cell),
        units: UnitSet(end.units.0 & units_of(cell).0),
        seen_by: end.seen_by & cell.peers(),
    })
}

/// The positions of the bits that are set.
#[inline(always)]
fn bits(set: u128) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    rest.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// [`halves`] of every mask, in a line and in a box.
static HALVES: LazyLock<[[[u16; 2]; 512]; 2]> = LazyLock::new(|| {
    [UnitKind::Row, UnitKind::Box].map(|kind| std::array::from_fn(|slots| halves(kind, slots as u16)))
});

/// For each link that a digit's slots in a unit make, the slots of one end. The rest are 0.
fn halves(kind: UnitKind, slots: u16) -> [u16; 2] {
    const ROWS: [u16; 3] = [0o007, 0o070, 0o700];
    const COLUMNS: [u16; 3] = [0o111, 0o222, 0o444];
    if !(2..=6).contains(&size(slots)) {
        return [0; 2];
    }
    let spread = |thirds: [u16; 3]| thirds.iter().filter(|&&third| slots & third != 0).count();
    let first_of_two = |thirds: [u16; 3]| match (spread(thirds), slots & thirds[0]) {
        (2, 0) => slots & thirds[1],
        (2, first) => first,
        _ => 0,
    };
    if kind == UnitKind::Box && (spread(ROWS) == 1 || spread(COLUMNS) == 1) {
        return [0; 2];
    } else if size(slots) == 2 {
        return [slots & (slots - 1), 0];
    } else if kind != UnitKind::Box {
        return [first_of_two(ROWS), 0];
    }
    let mut crosses = ROWS.into_iter().flat_map(|row| COLUMNS.map(|column| (row, column)));
    match crosses.find(|(row, column)| slots & !(row | column) == 0) {
        // The crossing cell joins the longer arm, or else the column.
        Some((row, column)) => {
            [slots & if size(slots & row) > size(slots & column) { row } else { column }, 0]
        }
        None => [first_of_two(ROWS), first_of_two(COLUMNS)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::test_sketch::found;

    fn three(sketch: &str) -> String {
        found(|board, scope| find(Technique::ThreeStrongLinks, 3, board, scope), sketch)
    }

    #[test]
    fn cells_that_see_both_free_ends_lose_the_digit() {
        assert_eq!(three("5@c1=15 5@c5=59 5@c9=29"), "5.4: 5 from r1c78 r2c23");
    }

    #[test]
    fn a_ring_eliminates_at_every_joint() {
        assert_eq!(three("5@c1=15 5@c5=59 5@c9=19"), "5.4: 5 from r1c234678 r5c234678 r9c234678");
    }

    #[test]
    fn a_group_rates_higher() {
        assert_eq!(three("5@c1=15 5@c5=59 5@c9=239"), "5.7: 5 from r1c78");
    }

    #[test]
    fn links_that_are_not_joined_tell_nothing() {
        assert_eq!(three("5@c1=15 5@c5=48 5@c9=29"), "nothing");
    }
}
