//! A puzzle part-way through its solution.

use std::array;

use super::candidates::CandidateSet;
use super::units::{Scope, UnitSet, seats, size, slots_by_unit, units_of};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid, Marks, Unit, UnitKind};

/// The digits placed and the candidates left. The candidates are held three ways, by cell, by digit and
/// by unit, so that each technique reads its own view; only `remove` changes them.
#[derive(Clone, Debug)]
pub(super) struct LogicBoard {
    grid: Grid,
    /// A filled cell has no candidates.
    marks: Marks,
    cells_with: CandidateSet,
    /// By unit and digit, the slots that the digit can take.
    places: [[u16; 9]; 27],
    /// By digit, the units in which it has exactly one place.
    one_place: [UnitSet; 9],
    /// By unit, its empty slots.
    blanks: [u16; 27],
    /// The units with exactly one empty slot.
    one_blank: UnitSet,
    /// What has lost a candidate since the walk last took this.
    pub(super) changes: Scope,
}

impl LogicBoard {
    /// Each blank gets the digits that no peer holds.
    pub(super) fn new(puzzle: &Grid) -> Self {
        let mut used = [DigitSet::EMPTY; 27];
        // By value, the cells that hold it, and their peers. Value 0 gathers the blanks.
        let (mut holders, mut seen) = ([CellSet::EMPTY; 10], [CellSet::EMPTY; 10]);
        for (cell, &value) in Cell::all().zip(puzzle.values()) {
            let given = DigitSet::from_bits((1 << value) >> 1);
            seats(cell).iter().for_each(|seat| used[seat.unit.index()] |= given);
            holders[usize::from(value)].insert(cell);
            seen[usize::from(value)] |= cell.peers();
        }
        let marks = Marks::new(array::from_fn(|index| {
            let open = if puzzle.values()[index] == 0 { DigitSet::ALL } else { DigitSet::EMPTY };
            seats(Cell::from_index(index)).iter().fold(open, |left, seat| left - used[seat.unit.index()])
        }));
        let cells_with: [CellSet; 9] = array::from_fn(|index| holders[0] - seen[index + 1]);
        let (by_digit, blanks) = (cells_with.map(slots_by_unit), slots_by_unit(holders[0]));
        Self {
            grid: *puzzle,
            marks,
            cells_with: CandidateSet(cells_with),
            places: array::from_fn(|unit| array::from_fn(|digit| by_digit[digit][unit])),
            one_place: by_digit.each_ref().map(units_with_one),
            blanks,
            one_blank: units_with_one(&blanks),
            changes: Scope::EVERYTHING,
        }
    }

    /// As [`Self::new`], keeping only the marked candidates.
    pub(super) fn from_marks(marks: &Marks) -> Self {
        let mut board = Self::new(&marks.givens());
        Cell::all().for_each(|cell| board.eliminate(CellSet::only(cell), board.marks[cell] - marks[cell]));
        board
    }

    /// Takes away a candidate that the cell has.
    #[inline(always)]
    fn remove(&mut self, cell: Cell, digit: Digit) {
        self.marks[cell].remove(digit);
        self.cells_with[digit].remove(cell);
        for seat in seats(cell) {
            let places = &mut self.places[seat.unit.index()][digit.index()];
            *places &= !seat.slot;
            self.one_place[digit.index()].0 ^= bit_if_under_two(*places, seat.unit_bit);
        }
        self.changes.widen(Scope { units: units_of(cell), digits: DigitSet::only(digit) });
    }

    /// Fills an empty cell, and takes the digit from its peers.
    #[inline]
    pub(super) fn place(&mut self, cell: Cell, digit: Digit) {
        self.grid.set(cell, Some(digit));
        for seat in seats(cell) {
            let blanks = &mut self.blanks[seat.unit.index()];
            *blanks &= !seat.slot;
            self.one_blank.0 ^= bit_if_under_two(*blanks, seat.unit_bit);
        }
        for candidate in self.marks[cell].iter() {
            self.remove(cell, candidate);
        }
        for peer in (self.cells_with(digit) & cell.peers()).iter() {
            self.remove(peer, digit);
        }
    }

    /// Takes `digits` from those of `cells` that have them.
    pub(super) fn eliminate(&mut self, cells: CellSet, digits: DigitSet) {
        for digit in digits.iter() {
            (self.cells_with(digit) & cells).iter().for_each(|cell| self.remove(cell, digit));
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn marks(&self) -> &Marks {
        &self.marks
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.blanks[..9].iter().fold(0, |any, &blanks| any | blanks) == 0
    }

    #[inline]
    pub(super) fn candidates(&self, cell: Cell) -> DigitSet {
        self.marks[cell]
    }

    /// The digits that are a candidate in any of `cells`.
    pub(super) fn candidates_in(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.marks[cell])
    }

    /// Those of `cells` that have a candidate besides `digits`.
    pub(super) fn exits(&self, cells: CellSet, digits: DigitSet) -> CellSet {
        cells.iter().filter(|&cell| !(self.marks[cell] - digits).is_empty()).collect()
    }

    #[inline]
    pub(super) fn cells_with(&self, digit: Digit) -> CellSet {
        self.cells_with[digit]
    }

    #[inline]
    pub(super) fn all_candidates(&self) -> &CandidateSet {
        &self.cells_with
    }

    /// The cells that have exactly `COUNT` candidates.
    #[inline]
    pub(super) fn cells_of_size<const COUNT: usize>(&self) -> CellSet {
        // `at_least[n]` holds the cells with more than `n` candidates among the digits so far.
        let mut at_least = [CellSet::EMPTY; 4];
        for &cells in &self.cells_with.0 {
            for n in (1..=COUNT).rev() {
                let promoted = at_least[n - 1] & cells;
                at_least[n] |= promoted;
            }
            at_least[0] |= cells;
        }
        at_least[COUNT - 1] - at_least[COUNT]
    }

    /// By digit, the slots that it can take in `unit`.
    #[inline]
    pub(super) fn places_in(&self, unit: Unit) -> &[u16; 9] {
        &self.places[unit.index()]
    }

    /// The slots that `digit` can take in `unit`.
    #[inline]
    pub(super) fn places(&self, unit: Unit, digit: Digit) -> u16 {
        self.places[unit.index()][digit.index()]
    }

    /// By position, the slots that `digit` can take in the units of one kind.
    #[inline]
    pub(super) fn places_by_position(&self, kind: UnitKind, digit: Digit) -> [u16; 9] {
        array::from_fn(|position| self.places(Unit::new(kind, position), digit))
    }

    /// By digit, the units in which it has exactly one place.
    #[inline]
    pub(super) fn units_with_one_place(&self) -> &[UnitSet; 9] {
        &self.one_place
    }

    /// The empty slots of `unit`.
    #[inline]
    pub(super) fn blanks(&self, unit: Unit) -> u16 {
        self.blanks[unit.index()]
    }

    #[inline]
    pub(super) fn units_with_one_blank(&self) -> UnitSet {
        self.one_blank
    }
}

/// The units whose mask has exactly one slot.
#[inline]
fn units_with_one(masks: &[u16; 27]) -> UnitSet {
    let bit = |unit: Unit| UnitSet::only(unit).0 * u32::from(size(masks[unit.index()]) == 1);
    UnitSet(Unit::all().fold(0, |bits, unit| bits | bit(unit)))
}

/// Keeps a set of "units with exactly one" true as a mask loses a slot: the unit enters the set when one
/// slot is left, and leaves it when none is.
#[inline(always)]
fn bit_if_under_two(left: u16, unit_bit: u32) -> u32 {
    unit_bit * u32::from(size(left) < 2)
}
