//! The 324 sets of candidates that each have exactly one true member.

use crate::grid::{Cell, Digit, Unit, UnitKind};

/// A cell's candidates, or a digit's places in a unit. The kinds stand in the order in which a statement
/// draws its implications:
///
/// ```text
/// 0 … 80    81 … 161    162 … 242    243 … 323
/// cells      boxes        rows        columns       a unit's are 9 * position + digit
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group(pub(super) u16);

/// The kinds of group, which are also the positions of a candidate's four groups.
pub(super) const CELL: usize = 0;
pub(super) const BOX: usize = 1;
pub(super) const ROW: usize = 2;
pub(super) const COLUMN: usize = 3;

impl Group {
    pub(super) const COUNT: usize = 4 * 81;

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    #[inline]
    pub(super) fn of_cell(cell: Cell) -> Self {
        Self(cell.index() as u16)
    }

    #[inline]
    pub(super) fn of_unit(unit: Unit, digit: Digit) -> Self {
        let kind = [ROW, COLUMN, BOX][unit.kind() as usize];
        Self((81 * kind + 9 * unit.position() + digit.index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub(super) fn kind(self) -> usize {
        self.index() / 81
    }

    /// The cell of a cell's group.
    #[inline]
    pub(super) fn cell(self) -> Cell {
        Cell::from_index(self.index())
    }

    /// The unit of a unit's group.
    #[inline]
    pub(super) fn unit(self) -> Unit {
        Unit::new([UnitKind::Box, UnitKind::Row, UnitKind::Column][self.kind() - BOX], self.index() / 9 % 9)
    }

    /// The digit of a unit's group.
    #[inline]
    pub(super) fn digit(self) -> Digit {
        Digit::from_index(self.index() % 9)
    }
}

/// Where a candidate stands in one of its groups: at its digit in a cell, and at its slot in a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Membership {
    pub(super) group: Group,
    pub(super) bit: u16,
}
