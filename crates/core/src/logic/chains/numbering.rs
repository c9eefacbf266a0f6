//! Numbers for a board's candidates, and who shares a group with whom.

use super::group::{BOX, CELL, COLUMN, Group, Membership, ROW};
use super::ids::{ById, Id, IdSet};
use crate::grid::{Cell, Digit};
use crate::logic::board::LogicBoard;
use crate::logic::units::{members, seats};

/// What stays true as candidates are eliminated, so that one numbering serves many steps. Its sets and
/// lists go on holding candidates that are gone.
pub(super) struct Numbering<const W: usize> {
    pub(super) candidates: Vec<(Cell, Digit)>,
    /// A candidate's cell, box, row and column.
    pub(super) memberships: ById<[Membership; 4], W>,
    /// By group and bit position, the member.
    slots: [[Id; 9]; Group::COUNT],
    members: [IdSet<W>; Group::COUNT],
    /// The other members of a candidate's groups.
    pub(super) rivals: ById<IdSet<W>, W>,
    /// The same, group by group, one candidate's after another's.
    rival_lists: Vec<Id>,
    /// Where a candidate's list starts, where the rivals in other cells start, and where it ends.
    rival_bounds: ById<[u16; 3], W>,
}

impl<const W: usize> Numbering<W> {
    /// The board must have at most `64 * W` candidates.
    pub(super) fn new(board: &LogicBoard) -> Self {
        let mut numbering = Self {
            candidates: Vec::with_capacity(64 * W),
            memberships: ById::filled(Default::default()),
            slots: [[0; 9]; Group::COUNT],
            members: [IdSet::EMPTY; Group::COUNT],
            rivals: ById::filled(IdSet::EMPTY),
            rival_lists: Vec::with_capacity(16 * 64 * W),
            rival_bounds: ById::filled([0; 3]),
        };
        for cell in board.all_candidates().cells().iter() {
            board.candidates(cell).iter().for_each(|digit| numbering.add(cell, digit));
        }
        (0..numbering.candidates.len() as Id).for_each(|id| numbering.list_rivals(board, id));
        numbering
    }

    fn add(&mut self, cell: Cell, digit: Digit) {
        let id = self.candidates.len() as Id;
        let [row, column, square] =
            seats(cell).map(|seat| Membership { group: Group::of_unit(seat.unit, digit), bit: seat.slot });
        let own = Membership { group: Group::of_cell(cell), bit: 1 << digit.index() };
        self.candidates.push((cell, digit));
        self.memberships[id] = [own, square, row, column];
        for Membership { group, bit } in self.memberships[id] {
            self.slots[group.index()][bit.trailing_zeros() as usize] = id;
            self.members[group.index()].insert(id);
        }
    }

    fn list_rivals(&mut self, board: &LogicBoard, id: Id) {
        let ((cell, digit), own) = (self.candidates[usize::from(id)], self.memberships[id]);
        let [row, column, square] = cell.units().map(|unit| board.places(unit, digit));
        // A line's places within the box are listed with the box.
        let outside_box = |kind: usize| !(7 << (own[kind].bit.trailing_zeros() / 3 * 3));
        let masks =
            [board.candidates(cell).bits(), square, row & outside_box(ROW), column & outside_box(COLUMN)];
        for (kind, (Membership { group, bit }, mask)) in own.into_iter().zip(masks).enumerate() {
            if kind <= BOX {
                self.rival_bounds[id][kind] = self.rival_lists.len() as u16;
            }
            members(mask & !bit).for_each(|slot| self.rival_lists.push(self.slots[group.index()][slot]));
            self.rivals[id] |= self.members[group.index()];
        }
        self.rivals[id] -= IdSet::only(id);
        self.rival_bounds[id][2] = self.rival_lists.len() as u16;
    }

    #[inline(always)]
    pub(super) fn group(&self, id: Id, kind: usize) -> Group {
        self.memberships[id][kind].group
    }

    #[inline(always)]
    pub(super) fn members(&self, group: Group) -> IdSet<W> {
        self.members[group.index()]
    }

    /// The member at the lowest bit of `mask`, which must not be empty.
    #[inline(always)]
    pub(super) fn member(&self, group: Group, mask: u16) -> Id {
        self.slots[group.index()][mask.trailing_zeros() as usize]
    }

    /// The members at the bits of `mask`.
    #[inline(always)]
    pub(super) fn members_at(&self, group: Group, mask: u16) -> impl Iterator<Item = Id> + Clone {
        members(mask).map(move |slot| self.slots[group.index()][slot])
    }

    /// The candidates of the same cell, with this one.
    #[inline(always)]
    pub(super) fn in_cell_of(&self, id: Id) -> IdSet<W> {
        self.members(self.group(id, CELL))
    }

    /// The rivals in other cells.
    #[inline(always)]
    pub(super) fn peers(&self, id: Id) -> IdSet<W> {
        self.rivals[id] - self.in_cell_of(id)
    }

    /// The rivals in the order that they are found false, with or without those in the same cell.
    #[inline(always)]
    pub(super) fn rivals_in_order(&self, id: Id, within_cell: bool) -> &[Id] {
        let bounds = self.rival_bounds[id].map(usize::from);
        &self.rival_lists[bounds[usize::from(!within_cell)]..bounds[2]]
    }

    /// The groups that two candidates share, in order.
    pub(super) fn shared_groups(&self, a: Id, b: Id) -> impl Iterator<Item = Group> {
        (0..4)
            .filter(move |&kind| self.group(a, kind) == self.group(b, kind))
            .map(move |kind| self.group(a, kind))
    }
}
