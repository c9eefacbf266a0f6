//! The patterns that a run may use: pointing and claiming, hidden and naked pairs, and X-Wings.
//!
//! They are all one thing. If the members of one or two groups (the *bases*) lie wholly in as many others
//! (the *covers*), then the covers' other members are false.

use super::group::{BOX, CELL, COLUMN, Group, ROW};
use super::ids::IdSet;
use super::numbering::Numbering;
use super::position::{GroupMasks, GroupSet, Position};
use crate::grid::{Digit, Unit};
use crate::logic::rating::Scale;
use crate::logic::units::{UnitSet, cells_of, masks_where, members, size};

/// Pointing and claiming name their one base, and their one cover, twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Overlap {
    pub(super) bases: [Group; 2],
    pub(super) covers: [Group; 2],
}

impl Overlap {
    /// The covers' members outside the bases.
    #[inline]
    pub(super) fn victims<const W: usize>(self, numbering: &Numbering<W>) -> IdSet<W> {
        members_of(self.covers, numbering) - members_of(self.bases, numbering)
    }

    /// The bases' members outside the covers, which the pattern needs to be false.
    pub(super) fn obstacles<const W: usize>(self, numbering: &Numbering<W>) -> IdSet<W> {
        members_of(self.bases, numbering) - members_of(self.covers, numbering)
    }
}

#[inline(always)]
fn members_of<const W: usize>([a, b]: [Group; 2], numbering: &Numbering<W>) -> IdSet<W> {
    numbering.members(a) | numbering.members(b)
}

/// An overlap, after its place in the order of scanning.
pub(super) type OrderedOverlap = ([u16; 4], Overlap);

/// What the scan depends on besides the position.
#[derive(Clone, Copy)]
pub(super) struct ScanRules {
    pub(super) scale: Scale,
    /// The units in which a hidden pair counts: those with five empty cells or more.
    pub(super) hidden_pair_units: UnitSet,
}

/// The scans of one run. Each takes every overlap of its kind, so the next need look only at the bases
/// that have shrunk.
pub(super) struct OverlapScan {
    seen: GroupMasks,
    /// By kind of pattern, the groups that have shrunk since it was last sought.
    shrunk: [GroupSet; 4],
}

impl OverlapScan {
    pub(super) fn new(start: &GroupMasks) -> Self {
        Self { seen: start.clone(), shrunk: [GroupSet::EMPTY; 4] }
    }

    /// Fills `found` with all the overlaps, in order, of the first kind that has any with a victim.
    pub(super) fn scan<const W: usize>(
        &mut self,
        numbering: &Numbering<W>,
        position: &Position<W>,
        rules: ScanRules,
        found: &mut Vec<OrderedOverlap>,
    ) {
        let shrunk = position.masks.shrunk_since(&self.seen);
        self.seen.clone_from(&position.masks);
        self.shrunk.iter_mut().for_each(|groups| *groups |= shrunk);
        found.clear();
        let mut finder = OverlapFinder { numbering, position, rules, found };
        let mut take = |kind: usize, among: GroupSet| {
            (std::mem::replace(&mut self.shrunk[kind], GroupSet::EMPTY) & among).iter().map(Group)
        };
        take(0, of_kinds(BOX, COLUMN)).for_each(|base| finder.locked(base));
        if finder.found.is_empty() {
            let pairs = position.masks.pairs();
            take(1, pairs & of_kinds(BOX, COLUMN)).for_each(|base| finder.hidden_pairs(base));
            if finder.found.is_empty() {
                take(2, pairs & of_kinds(CELL, CELL)).for_each(|base| finder.naked_pairs(base));
            }
            if finder.found.is_empty() {
                take(3, pairs & of_kinds(ROW, COLUMN)).for_each(|base| finder.x_wings(base));
            }
        }
        put_in_order(found);
    }
}

/// It stands outside the generic code, so that its sort is compiled once.
fn put_in_order(found: &mut Vec<OrderedOverlap>) {
    found.sort_unstable_by_key(|&(order, _)| order);
    found.dedup_by_key(|&mut (order, _)| order);
}

/// The groups of the kinds from `first` to `last`.
#[inline(always)]
fn of_kinds(first: usize, last: usize) -> GroupSet {
    let below = |end: usize| {
        IdSet(std::array::from_fn(|word| ((1_u128 << end.saturating_sub(64 * word).min(64)) - 1) as u64))
    };
    below(81 * (last + 1)) - below(81 * first)
}

struct OverlapFinder<'a, const W: usize> {
    numbering: &'a Numbering<W>,
    position: &'a Position<W>,
    rules: ScanRules,
    found: &'a mut Vec<OrderedOverlap>,
}

impl<const W: usize> OverlapFinder<'_, W> {
    #[inline]
    fn locked(&mut self, base: Group) {
        let mask = self.position.choices(base);
        if size(mask) < 2 {
            return;
        }
        let (slot, first) = (mask.trailing_zeros(), self.numbering.member(base, mask));
        let (in_a_row, in_a_column) =
            (mask & !(0o007 << (slot / 3 * 3)) == 0, mask & !(0o111 << (slot % 3)) == 0);
        let (turn, cover_kind) = match base.kind() {
            BOX if in_a_column => (0, COLUMN),
            BOX if in_a_row => (1, ROW),
            COLUMN if in_a_row => (2, BOX),
            ROW if in_a_row => (3, BOX),
            _ => return,
        };
        let cover = self.numbering.group(first, cover_kind);
        if size(self.position.masks[cover]) > size(mask) {
            let (unit, digit) = (base.0 / 9, base.0 % 9);
            let order = match self.rules.scale {
                Scale::Sukaku => [turn, digit, unit, 0],
                Scale::Classic => [turn, unit, cover.0 / 9, digit],
            };
            self.found.push((order, Overlap { bases: [base; 2], covers: [cover; 2] }));
        }
    }

    #[inline]
    fn hidden_pairs(&mut self, base: Group) {
        let (start, digit) = (base.0 / 9 * 9, base.0 % 9);
        for other in self.twins(base, |digit| Group(start + digit as u16)) {
            let unit = UnitSet::only(base.unit());
            if self.rules.hidden_pair_units.0 & unit.0 != 0 {
                let order = [unit.0.trailing_zeros() as u16, 1 << digit | 1 << other, 0, 0];
                self.add_pair(order, [base, Group(start + other as u16)], CELL);
            }
        }
    }

    #[inline]
    fn naked_pairs(&mut self, base: Group) {
        for (unit, cover_kind) in base.cell().units().into_iter().zip([ROW, COLUMN, BOX]) {
            let cells = cells_of(unit);
            for other in self.twins(base, |slot| Group::of_cell(cells[slot])) {
                let own = cells.iter().position(|&cell| cell == base.cell()).unwrap_or(0);
                let order = [UnitSet::only(unit).0.trailing_zeros() as u16, 1 << own | 1 << other, 0, 0];
                self.add_pair(order, [base, Group::of_cell(cells[other])], cover_kind);
            }
        }
    }

    #[inline]
    fn x_wings(&mut self, base: Group) {
        let (unit, digit): (Unit, Digit) = (base.unit(), base.digit());
        let line = |position| Group::of_unit(Unit::new(unit.kind(), position), digit);
        for other in self.twins(base, line) {
            let order =
                [u16::from(base.kind() == ROW), 1 << unit.position() | 1 << other, digit.index() as u16, 0];
            self.add_pair(order, [base, line(other)], ROW + COLUMN - base.kind());
        }
    }

    /// Which of nine groups, other than `base`, have the same mask.
    #[inline(always)]
    fn twins<F: Fn(usize) -> Group>(&self, base: Group, nine: F) -> impl Iterator<Item = usize> + use<W, F> {
        let masks =
            std::array::from_fn(|at| if nine(at) == base { 0 } else { self.position.masks[nine(at)] });
        members(masks_where(&masks, |mask| mask == self.position.masks[base]))
    }

    fn add_pair(&mut self, order: [u16; 4], bases: [Group; 2], cover_kind: usize) {
        let mask = self.position.masks[bases[0]];
        let cover = |mask| self.numbering.group(self.numbering.member(bases[0], mask), cover_kind);
        let overlap = Overlap { bases, covers: [cover(mask), cover(mask & (mask - 1))] };
        if overlap.victims(self.numbering).meets(self.position.open) {
            self.found.push((order, overlap));
        }
    }
}
