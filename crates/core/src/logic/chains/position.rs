//! The grid that a search works on.

use std::ops::{Index, IndexMut};

use wide::i16x16;

use super::group::{Group, Membership};
use super::ids::{Id, IdSet};
use super::numbering::Numbering;
use crate::logic::board::LogicBoard;

/// A set of groups, by their numbers.
pub(super) type GroupSet = IdSet<6>;

/// Added to the mask of a group whose true member is known. Its four bits keep the group from passing for
/// one of three members or fewer.
pub(super) const SETTLED: u16 = 0b1111 << 9;

/// By group, a bit for each member that is left. It is padded to whole vectors.
#[derive(Clone)]
pub(super) struct GroupMasks([u16; 21 * 16]);

impl GroupMasks {
    /// The groups that have exactly two members.
    #[inline]
    pub(super) fn pairs(&self) -> GroupSet {
        self.select(self, |mask, _| {
            let rest = without_lowest(mask);
            without_lowest(rest).simd_eq(i16x16::ZERO) & !rest.simd_eq(i16x16::ZERO)
        })
    }

    /// The groups that have three members or fewer, and had more in `earlier`.
    #[inline]
    pub(super) fn shrunk_since(&self, earlier: &Self) -> GroupSet {
        self.select(earlier, |mask, before| {
            without_lowest(without_lowest(without_lowest(mask))).simd_eq(i16x16::ZERO) & !mask.simd_eq(before)
        })
    }

    /// The groups whose masks, here and in `other`, pass a test that takes sixteen at a time.
    #[inline(always)]
    fn select(&self, other: &Self, test: impl Fn(i16x16, i16x16) -> i16x16) -> GroupSet {
        let mut groups = GroupSet::EMPTY;
        let sixteens = self.0.as_chunks::<16>().0.iter().zip(other.0.as_chunks::<16>().0);
        for (at, (&own, &other)) in sixteens.enumerate() {
            let passing = test(bytemuck::cast(own), bytemuck::cast(other)).to_bitmask();
            groups.0[at / 4] |= u64::from(passing) << (16 * (at % 4));
        }
        groups
    }

    /// Notes that the candidate with these memberships is true.
    #[inline(always)]
    pub(super) fn settle(&mut self, memberships: &[Membership; 4]) {
        memberships.iter().for_each(|membership| self[membership.group] |= SETTLED);
    }
}

#[inline(always)]
fn without_lowest(masks: i16x16) -> i16x16 {
    masks & (masks - i16x16::ONE)
}

impl Index<Group> for GroupMasks {
    type Output = u16;

    #[inline(always)]
    fn index(&self, group: Group) -> &u16 {
        &self.0[group.index()]
    }
}

impl IndexMut<Group> for GroupMasks {
    #[inline(always)]
    fn index_mut(&mut self, group: Group) -> &mut u16 {
        &mut self.0[group.index()]
    }
}

/// The candidates that are not known to be true or false.
#[derive(Clone)]
pub(super) struct Position<const W: usize> {
    pub(super) open: IdSet<W>,
    pub(super) masks: GroupMasks,
}

impl<const W: usize> Position<W> {
    pub(super) fn new(numbering: &Numbering<W>, open: IdSet<W>) -> Self {
        let mut masks = GroupMasks([0; _]);
        for id in open.iter() {
            numbering.memberships[id].iter().for_each(|membership| masks[membership.group] |= membership.bit);
        }
        Self { open, masks }
    }

    pub(super) fn of_board(numbering: &Numbering<W>, board: &LogicBoard) -> Self {
        let mut open = IdSet::EMPTY;
        for (id, &(cell, digit)) in numbering.candidates.iter().enumerate() {
            open.0[id / 64] |= u64::from(board.candidates(cell).contains(digit)) << (id % 64);
        }
        Self::new(numbering, open)
    }

    /// The mask of a group's open members.
    #[inline(always)]
    pub(super) fn choices(&self, group: Group) -> u16 {
        let mask = self.masks[group];
        if mask < SETTLED { mask } else { 0 }
    }

    /// What a conclusion eliminates here: its candidate if it is false, else the rest of its cell.
    #[inline]
    pub(super) fn victims(&self, numbering: &Numbering<W>, id: Id, holds: bool) -> IdSet<W> {
        if holds { (numbering.in_cell_of(id) & self.open) - IdSet::only(id) } else { IdSet::only(id) }
    }
}
