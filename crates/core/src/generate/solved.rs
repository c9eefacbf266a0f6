//! A puzzle with a solution, and what can be told about a clue without a search.

use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, Unit, UnitKind};

/// A set of units.
///
/// ```text
/// bit 26 … 18   17 … 9    8 … 0
///     boxes     columns   rows
/// ```
type Units = u32;
const ALL_UNITS: Units = (1 << 27) - 1;

/// The three units of each cell.
static UNITS_OF: [Units; 81] = {
    let mut table = [0; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, square] = Cell::from_index(index).units();
        table[index] = 1 << row.index() | 1 << column.index() | 1 << square.index();
        index += 1;
    }
    table
};

/// The cells of each set of rows, of columns, and of boxes.
static CELLS_OF: [[CellSet; 512]; 3] = {
    let mut table = [[CellSet::EMPTY; 512]; 3];
    let mut n = 0;
    while n < 3 * 511 {
        let (kind, set) = (n / 511, n % 511 + 1_usize);
        let lowest =
            Unit::new([UnitKind::Row, UnitKind::Column, UnitKind::Box][kind], set.trailing_zeros() as usize);
        table[kind][set] = CellSet::from_bits(table[kind][set & (set - 1)].bits() | lowest.cells().bits());
        n += 1;
    }
    table
};

/// A solution, and the cells of it that are clues.
#[derive(Clone, Debug)]
pub(super) struct SolvedPuzzle {
    solution: Grid,
    clues: CellSet,
    /// The solution's digits in `clues`.
    puzzle: Grid,
    /// For each digit, the units that have it as a clue.
    units_with: [Units; 9],
}

impl SolvedPuzzle {
    /// `solution` must be a full grid that keeps the rules.
    pub(super) fn full(solution: Grid) -> Self {
        Self { solution, clues: CellSet::ALL, puzzle: solution, units_with: [ALL_UNITS; 9] }
    }

    /// `solution` must solve `puzzle`.
    pub(super) fn new(puzzle: &Grid, solution: Grid) -> Self {
        let mut board = Self { solution, clues: CellSet::EMPTY, puzzle: Grid::EMPTY, units_with: [0; 9] };
        board.reveal(puzzle.givens().map(|(cell, _)| cell).collect());
        board
    }

    pub(super) fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    pub(super) fn solution(&self) -> &Grid {
        &self.solution
    }

    pub(super) fn clues(&self) -> CellSet {
        self.clues
    }

    /// The solution's digit in a cell.
    #[inline]
    pub(super) fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.solution.values()[cell.index()]) - 1)
    }

    #[inline]
    pub(super) fn hide(&mut self, cell: Cell) {
        self.clues.remove(cell);
        self.puzzle.set(cell, None);
        self.units_with[self.digit(cell).index()] &= !UNITS_OF[cell.index()];
    }

    #[inline]
    pub(super) fn reveal(&mut self, cells: CellSet) {
        self.clues |= cells;
        for cell in cells.iter() {
            self.puzzle.set(cell, Some(self.digit(cell)));
            self.units_with[self.digit(cell).index()] |= UNITS_OF[cell.index()];
        }
    }

    /// The digits that no clue keeps out of a blank cell.
    #[inline]
    pub(super) fn candidates(&self, cell: Cell) -> DigitSet {
        let units = UNITS_OF[cell.index()];
        let bit = |(index, with): (usize, &Units)| u16::from(with & units == 0) << index;
        DigitSet::from_bits(self.units_with.iter().enumerate().map(bit).sum())
    }

    /// The blank cells that no clue keeps `digit` out of.
    #[inline]
    pub(super) fn places(&self, digit: Digit) -> CellSet {
        let units = self.units_with[digit.index()] as usize;
        let closed = |kind: usize| CELLS_OF[kind][units >> (9 * kind) & 511];
        CellSet::ALL - (self.clues | closed(0) | closed(1) | closed(2))
    }

    /// Whether a blank cell is a naked or a hidden single, so that a clue there would add nothing.
    ///
    /// Looking here for the opposite as well, a swap of digits that meets no clue, costs as much as the
    /// searches that it saves.
    #[inline]
    pub(super) fn is_single(&self, cell: Cell) -> bool {
        let digit = self.digit(cell);
        let elsewhere = self.places(digit) - CellSet::only(cell);
        let is_naked = self.candidates(cell) == DigitSet::only(digit);
        cell.units().iter().fold(is_naked, |found, unit| found | (unit.cells() & elsewhere).is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::full_grid;
    use crate::random::Random;

    #[test]
    fn candidates_and_places_follow_the_clues_as_they_come_and_go() {
        let (mut board, mut random) = (SolvedPuzzle::full(full_grid(5, 0)), Random::new(5, 1));
        for _ in 0..300 {
            let cell = Cell::from_index(random.below(81));
            if random.below(4) == 0 {
                board.reveal(CellSet::only(cell))
            } else {
                board.hide(cell)
            }
            for blank in (CellSet::ALL - board.clues()).iter() {
                let seen: DigitSet =
                    blank.peers().iter().filter_map(|peer| board.puzzle().get(peer)).collect();
                assert_eq!(board.candidates(blank), DigitSet::ALL - seen);
                assert!(
                    Digit::all().all(|digit| board.places(digit).contains(blank) != seen.contains(digit))
                );
            }
        }
    }
}
