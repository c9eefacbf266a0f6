//! Sets of candidates.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use crate::grid::{Cell, CellSet, Digit, DigitSet};

/// Any set of candidates, held as the cells of each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CandidateSet(pub(super) [CellSet; 9]);

impl CandidateSet {
    pub(super) const EMPTY: Self = Self([CellSet::EMPTY; 9]);

    /// Each of `digits` in each of `cells`.
    pub(super) fn of(cells: CellSet, digits: DigitSet) -> Self {
        Self::by_digit(|digit| if digits.contains(digit) { cells } else { CellSet::EMPTY })
    }

    #[inline]
    pub(super) fn by_digit(mut cells: impl FnMut(Digit) -> CellSet) -> Self {
        Self(array::from_fn(|index| cells(Digit::from_index(index))))
    }

    /// The cells that have a member.
    #[inline]
    pub(super) fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |any, &cells| any | cells)
    }

    /// The digits that have a member.
    pub(super) fn digits(&self) -> DigitSet {
        Digit::all().filter(|&digit| !self[digit].is_empty()).collect()
    }

    /// The members in one cell.
    #[inline]
    pub(super) fn digits_at(&self, cell: Cell) -> DigitSet {
        Digit::all().filter(|&digit| self[digit].contains(cell)).collect()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// The members, by cell and then by digit.
    pub(super) fn iter(self) -> impl Iterator<Item = (Cell, Digit)> {
        self.cells().iter().flat_map(move |cell| self.digits_at(cell).iter().map(move |digit| (cell, digit)))
    }
}

impl Index<Digit> for CandidateSet {
    type Output = CellSet;

    #[inline]
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl IndexMut<Digit> for CandidateSet {
    #[inline]
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit.index()]
    }
}

impl BitAnd for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::by_digit(|digit| self[digit] & other[digit])
    }
}

impl BitOr for CandidateSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::by_digit(|digit| self[digit] | other[digit])
    }
}

impl BitOrAssign for CandidateSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for CandidateSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::by_digit(|digit| self[digit] - other[digit])
    }
}
