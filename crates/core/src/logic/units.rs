//! Units in the order that they are scanned, and tables for moving between cells and units.
//!
//! A *slot* is a cell's position within one of its units, from 0 to 8 in reading order. A set of slots,
//! digits or parallel lines is a nine-bit *mask*.

use crate::grid::{Cell, CellSet, DigitSet, Unit, UnitKind};

/// The kinds of unit, in the order of scanning.
pub(super) const KINDS: [UnitKind; 3] = [UnitKind::Box, UnitKind::Column, UnitKind::Row];

/// A set of units. Its bits stand in the order of scanning, so the lowest bit is the first to look at:
///
/// ```text
/// bit  26 … 18   17 … 9    8 … 0
///       rows     columns   boxes
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UnitSet(pub(super) u32);

impl UnitSet {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << 27) - 1);

    #[inline]
    pub(super) const fn only(unit: Unit) -> Self {
        Self::of_kind(unit.kind(), 1 << unit.position())
    }

    /// The units of one kind at the positions in `mask`.
    #[inline]
    pub(super) const fn of_kind(kind: UnitKind, mask: u16) -> Self {
        Self((mask as u32) << (18 - 9 * kind as u32))
    }

    #[inline]
    pub(super) fn contains(self, unit: Unit) -> bool {
        self.0 & Self::only(unit).0 != 0
    }

    #[inline]
    pub(super) fn first(self) -> Option<Unit> {
        SCAN.get(self.0.trailing_zeros() as usize).copied()
    }

    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = Unit> + Clone {
        std::iter::from_fn(move || {
            let unit = self.first()?;
            self.0 &= self.0 - 1;
            Some(unit)
        })
    }

    /// Every cell of these units.
    pub(super) fn cells(self) -> CellSet {
        self.iter().fold(CellSet::EMPTY, |cells, unit| cells | unit.cells())
    }
}

impl FromIterator<Unit> for UnitSet {
    fn from_iter<I: IntoIterator<Item = Unit>>(units: I) -> Self {
        Self(units.into_iter().fold(0, |bits, unit| bits | Self::only(unit).0))
    }
}

/// The units and digits that a technique has yet to look at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    pub(super) units: UnitSet,
    pub(super) digits: DigitSet,
}

impl Scope {
    pub(super) const NOTHING: Self = Self { units: UnitSet::EMPTY, digits: DigitSet::EMPTY };
    pub(super) const EVERYTHING: Self = Self { units: UnitSet::ALL, digits: DigitSet::ALL };

    /// The cells that may have changed: those whose three units all have.
    pub(super) fn cells(self) -> CellSet {
        let of_kind = |kind| UnitSet(self.units.0 & UnitSet::of_kind(kind, 511).0).cells();
        KINDS.into_iter().fold(CellSet::ALL, |cells, kind| cells & of_kind(kind))
    }

    /// Returns it, and leaves nothing in its place.
    #[inline]
    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::NOTHING)
    }

    #[inline]
    pub(super) fn widen(&mut self, other: Self) {
        self.units.0 |= other.units.0;
        self.digits |= other.digits;
    }
}

/// Where a cell stands in one of its units.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) unit: Unit,
    /// The mask of the cell's slot.
    pub(super) slot: u16,
    /// The unit's bit in a [`UnitSet`].
    pub(super) unit_bit: u32,
}

/// A cell's seats in its row, column and box.
#[inline(always)]
pub(super) fn seats(cell: Cell) -> &'static [Seat; 3] {
    &SEATS[cell.index()]
}

/// The set of a cell's three units.
#[inline(always)]
pub(super) fn units_of(cell: Cell) -> UnitSet {
    let [row, column, square] = seats(cell);
    UnitSet(row.unit_bit | column.unit_bit | square.unit_bit)
}

/// A unit's cells, by slot.
#[inline(always)]
pub(super) fn cells_of(unit: Unit) -> &'static [Cell; 9] {
    &CELLS[unit.index()]
}

/// The cell in the lowest of `slots`, which must not be empty.
#[inline(always)]
pub(super) fn cell_at(unit: Unit, slots: u16) -> Cell {
    cells_of(unit)[slots.trailing_zeros() as usize]
}

/// The cells in `slots`.
pub(super) fn cells_at(unit: Unit, slots: u16) -> CellSet {
    members(slots).map(|slot| cells_of(unit)[slot]).collect()
}

/// By unit, the slots that `cells` take up.
#[inline]
pub(super) fn slots_by_unit(cells: CellSet) -> [u16; 27] {
    let ninth = |bits: u128, k: usize| (bits >> (9 * k)) as u16 & 511;
    let mut masks = [0; 27];
    let mut transposed = 0;
    for row in 0..9 {
        let mask = ninth(cells.bits(), row);
        masks[row] = mask;
        transposed |= SPREAD[usize::from(mask)] << row;
        for stack in 0..3 {
            masks[18 + row / 3 * 3 + stack] |= (mask >> (3 * stack) & 7) << (row % 3 * 3);
        }
    }
    (0..9).for_each(|column| masks[9 + column] = ninth(transposed, column));
    masks
}

/// The cells that are peers of every one of `cells`.
pub(super) fn seeing_all(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::ALL, |seeing, cell| seeing & cell.peers())
}

/// The cells that are peers of every one of a unit's `slots`.
#[inline(always)]
pub(super) fn seeing_slots(unit: Unit, slots: u16) -> CellSet {
    let ([low, middle, high], slots) = (&SEEING[unit.index()], usize::from(slots));
    low[slots & 7] & middle[slots >> 3 & 7] & high[slots >> 6 & 7]
}

/// The positions in a mask, lowest first.
#[inline(always)]
pub(super) fn members(mask: u16) -> impl Iterator<Item = usize> + Clone {
    DigitSet::from_bits(mask).iter().map(|digit| digit.index())
}

/// Which of nine masks pass a test. It asks them all, as a branch on each would often be mispredicted.
#[inline(always)]
pub(super) fn masks_where(masks: &[u16; 9], test: impl Fn(u16) -> bool) -> u16 {
    let mut passing = 0;
    for (at, &mask) in masks.iter().enumerate() {
        passing |= u16::from(test(mask)) << at;
    }
    passing
}

/// How many positions a mask has. A table, because baseline x86-64 cannot count bits in one step.
#[inline(always)]
pub(super) fn size(mask: u16) -> usize {
    usize::from(SIZES[usize::from(mask) & 511])
}

static SIZES: [u8; 512] = {
    let mut sizes = [0; 512];
    let mut mask = 0;
    while mask < 512 {
        sizes[mask] = mask.count_ones() as u8;
        mask += 1;
    }
    sizes
};

/// Each mask with its bit `k` moved to bit `9 * k`, which turns a row into a column.
static SPREAD: [u128; 512] = {
    let mut spread = [0; 512];
    let mut mask = 1;
    while mask < 512 {
        spread[mask] = spread[mask >> 1] << 9 | (mask & 1) as u128;
        mask += 1;
    }
    spread
};

/// By unit, third of it, and choice among that third's slots, the cells that see them all.
static SEEING: [[[CellSet; 8]; 3]; 27] = {
    let mut sets = [[[CellSet::ALL; 8]; 3]; 27];
    let mut n = 0;
    while n < 27 * 9 * 8 {
        let (unit, slot, choice) = (SCAN[n / 72], n / 8 % 9, n % 8);
        if choice >> (slot % 3) & 1 != 0 {
            let set = &mut sets[unit.index()][slot / 3][choice];
            *set = CellSet::from_bits(set.bits() & unit.cell(slot).peers().bits());
        }
        n += 1;
    }
    sets
};

static SCAN: [Unit; 27] = {
    let mut units = [Unit::new(UnitKind::Box, 0); 27];
    let mut n = 0;
    while n < 27 {
        units[n] = Unit::new(KINDS[n / 9], n % 9);
        n += 1;
    }
    units
};

static CELLS: [[Cell; 9]; 27] = {
    let mut cells = [[Cell::from_index(0); 9]; 27];
    let mut n = 0;
    while n < 27 * 9 {
        let unit = SCAN[n / 9];
        cells[unit.index()][n % 9] = unit.cell(n % 9);
        n += 1;
    }
    cells
};

static SEATS: [[Seat; 3]; 81] = {
    let mut seats = [[Seat { unit: SCAN[0], slot: 0, unit_bit: 0 }; 3]; 81];
    let mut n = 0;
    while n < 27 * 9 {
        let (unit, slot) = (SCAN[n / 9], n % 9);
        seats[unit.cell(slot).index()][unit.kind() as usize] =
            Seat { unit, slot: 1 << slot, unit_bit: UnitSet::only(unit).0 };
        n += 1;
    }
    seats
};
