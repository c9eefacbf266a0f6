//! Sets of the 729 clues that a grid can have.

use std::sync::LazyLock;

use crate::grid::{Cell, CellSet, Digit, Grid};

/// A digit in a cell: `9 × cell + digit`, both counted from 0.
pub(super) type Clue = usize;
pub(super) const CLUES: usize = 729;

pub(super) fn clue(cell: Cell, digit: Digit) -> Clue {
    9 * cell.index() + digit.index()
}

#[inline]
pub(super) fn with_clue(mut grid: Grid, clue: Clue) -> Grid {
    grid.set(Cell::from_index(clue / 9), Some(Digit::from_index(clue % 9)));
    grid
}

/// For each clue, all of its cell and those of its digit in its peers.
static CONFLICTS: LazyLock<Vec<ClueSet>> = LazyLock::new(|| {
    let conflicts = |(cell, digit): (Cell, Digit)| {
        let mut set = ClueSet::in_cells(CellSet::only(cell));
        cell.peers().iter().for_each(|peer| set.insert(clue(peer, digit)));
        set
    };
    Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit))).map(conflicts).collect()
});

/// Bit `clue % 64` of word `clue / 64` stands for `clue`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ClueSet([u64; 12]);

impl ClueSet {
    pub(super) fn in_cells(cells: CellSet) -> Self {
        let mut set = Self::default();
        for cell in cells.iter() {
            Digit::all().for_each(|digit| set.insert(clue(cell, digit)));
        }
        set
    }

    /// The clues of a full grid.
    pub(super) fn of(grid: &Grid) -> Self {
        Self::shared(grid, grid)
    }

    /// The clues that two full grids share.
    #[inline]
    pub(super) fn shared(one: &Grid, other: &Grid) -> Self {
        let mut set = Self::default();
        for (cell, (&value, &other)) in one.values().iter().zip(other.values()).enumerate() {
            let clue = 9 * cell + usize::from(value) - 1;
            set.0[clue / 64] |= u64::from(value == other) << (clue % 64);
        }
        set
    }

    #[inline]
    pub(super) fn insert(&mut self, clue: Clue) {
        self.0[clue / 64] |= 1 << (clue % 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, clue: Clue) {
        self.0[clue / 64] &= !(1 << (clue % 64));
    }

    #[inline]
    pub(super) fn remove_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= !other);
    }

    #[inline]
    pub(super) fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }

    /// Removes the clues that cannot be added to a grid that has `clue`.
    #[inline]
    pub(super) fn remove_conflicts(&mut self, clue: Clue) {
        self.remove_all(&CONFLICTS[clue]);
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Removes and returns some member. Each `turn` looks for it in another place.
    #[inline]
    pub(super) fn take_any(&mut self, turn: usize) -> Option<Clue> {
        let word = (0..12).map(|step| (turn + step) % 12).find(|&word| self.0[word] != 0)?;
        let start = (turn * 37 % 64) as u32;
        let clue = 64 * word + ((start + self.0[word].rotate_right(start).trailing_zeros()) % 64) as usize;
        self.remove(clue);
        Some(clue)
    }

    /// The members, lowest first.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Clue> {
        (0..12).flat_map(move |word| {
            let mut bits = self.0[word];
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(lowest)
            })
        })
    }
}
