//! Rows, columns and boxes, and the tables that follow from them.

use std::fmt;

use super::cell::{Cell, CellSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    Row,
    Column,
    Box,
}

/// A row, column or box. Indices 0 to 8 are the rows, 9 to 17 the columns, 18 to 26 the boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

impl Unit {
    /// The unit of this kind at a position from 0 to 8. Boxes count in reading order.
    #[inline]
    pub(crate) const fn new(kind: UnitKind, position: usize) -> Self {
        debug_assert!(position < 9);
        Self(kind as u8 * 9 + position as u8)
    }

    #[inline]
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn kind(self) -> UnitKind {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box][self.index() / 9]
    }

    /// The position among units of its kind, from 0 to 8.
    #[inline]
    pub(crate) const fn position(self) -> usize {
        self.index() % 9
    }

    /// The unit's `k`th cell in reading order, `k` from 0 to 8.
    #[inline]
    pub(crate) const fn cell(self, k: usize) -> Cell {
        let p = self.position();
        Cell::from_index(match self.kind() {
            UnitKind::Row => p * 9 + k,
            UnitKind::Column => k * 9 + p,
            UnitKind::Box => (p / 3 * 3 + k / 3) * 9 + p % 3 * 3 + k % 3,
        })
    }

    #[inline]
    pub(crate) const fn cells(self) -> CellSet {
        UNIT_CELLS[self.index()]
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["row", "column", "box"][self.kind() as usize], self.position() + 1)
    }
}

impl Cell {
    /// The cell's row, column and box.
    #[inline]
    pub(crate) const fn units(self) -> [Unit; 3] {
        let (row, column) = (self.index() / 9, self.index() % 9);
        [
            Unit::new(UnitKind::Row, row),
            Unit::new(UnitKind::Column, column),
            Unit::new(UnitKind::Box, row / 3 * 3 + column / 3),
        ]
    }

    /// The 20 other cells that share a unit with this one.
    #[inline]
    pub(crate) const fn peers(self) -> CellSet {
        PEERS[self.index()]
    }
}

static UNIT_CELLS: [CellSet; 27] = {
    let mut sets = [CellSet::EMPTY; 27];
    let mut n = 0;
    while n < 27 * 9 {
        sets[n / 9].insert(Unit((n / 9) as u8).cell(n % 9));
        n += 1;
    }
    sets
};

static PEERS: [CellSet; 81] = {
    let mut sets = [CellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::from_index(index);
        let [row, column, square] = cell.units();
        sets[index] = CellSet::from_bits(row.cells().bits() | column.cells().bits() | square.cells().bits());
        sets[index].remove(cell);
        index += 1;
    }
    sets
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_lies_in_its_three_units_and_has_twenty_peers() {
        for cell in Cell::all() {
            let holding: Vec<Unit> = Unit::all().filter(|unit| unit.cells().contains(cell)).collect();
            assert_eq!(holding, cell.units());
            assert_eq!(cell.peers().len(), 20);
        }
        assert_eq!(Cell::new(4, 8).unwrap().units().map(|u| u.to_string()), ["row 4", "column 8", "box 6"]);
    }
}
