//! One puzzle's candidates in [nine registers](super::fields), with all nine boxes worked on at once.

use wide::u32x4 as Quad;

use super::fields::{
    DIGITS, FIELD, GUARDS, NOTHING, SPOTS, Spot, band_neighbours, fill_if_any, is_zero, stack_neighbours,
    without_lowest,
};
use crate::engine::bands::Bands;
use crate::engine::boxes::{BOX_CELLS, Bits, allowed_lines, at_least_two, triads};
use crate::grid::{Cell, DigitSet, Grid, Marks};

/// What is left once nothing more can be deduced.
pub(super) enum Verdict {
    Dead,
    Solved,
    Stuck,
}

#[derive(Clone, Copy)]
pub(super) struct PackedBoard(pub(super) [Quad; 9]);

impl PackedBoard {
    pub(super) const DEAD: Self = Self([NOTHING; 9]);

    #[inline(always)]
    fn from_cells(candidates: impl Fn(usize) -> u32) -> Self {
        let mut items = [[0; 4]; 9];
        for (square, cells) in BOX_CELLS.iter().enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                items[place][square / 3] |= candidates(cell) << Spot::new(square, place).shift();
            }
        }
        Self(bytemuck::cast(items))
    }

    #[inline(always)]
    pub(super) fn from_grid(grid: &Grid) -> Self {
        const CANDIDATES: [u32; 16] = [0x1ff, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        Self::from_cells(|cell| CANDIDATES[usize::from(grid.values()[cell] & 15)])
    }

    pub(super) fn from_marks(marks: &Marks) -> Self {
        Self::from_cells(|cell| marks[Cell::from_index(cell)].bits().into())
    }

    /// The candidates that `bands` leave, before singles have evicted any.
    #[inline(always)]
    pub(super) fn within(mut self, bands: &Bands) -> Self {
        // As a loop, this is not unrolled, and works out each position anew at several times the cost.
        let triads = [
            triads_of(bands, 0),
            triads_of(bands, 1),
            triads_of(bands, 2),
            triads_of(bands, 3),
            triads_of(bands, 4),
            triads_of(bands, 5),
        ];
        for place in 0..9 {
            self.0[place] &= triads[place / 3] & triads[3 + place % 3];
        }
        self
    }

    pub(super) fn to_bands(self) -> Bands {
        let triads = triads(&self.0);
        Bands::of_triads(|square, triad| Spot::new(square, 0).field_of(&triads[triad]))
    }

    #[inline(always)]
    pub(super) fn candidates(&self, spot: Spot) -> u32 {
        spot.field_of(&self.0[spot.place()])
    }

    pub(super) fn to_marks(self) -> Marks {
        Marks::new(SPOTS.map(|spot| DigitSet::from_bits(self.candidates(spot) as u16)))
    }

    /// The digits of a solved board.
    #[inline(always)]
    pub(super) fn to_grid(self) -> Grid {
        let mut values = [0; 81];
        for (square, cells) in BOX_CELLS.iter().enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                values[cell] = self.candidates(Spot::new(square, place)).trailing_zeros() as u8 + 1;
            }
        }
        Grid::from_valid_values(values)
    }

    /// Every candidate that either board has.
    pub(super) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] | other.0[place]))
    }

    /// Whether this board has every candidate that `other` has.
    pub(super) fn includes(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(&own, other)| is_zero(other.without(own)))
    }

    /// Applies locked candidates, hidden singles and naked singles until none makes progress.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Verdict {
        let mut cells = self.0;
        let mut before = triads(&cells);
        loop {
            lock_candidates(&mut cells, &before);
            let hidden = place_hidden_singles(&mut cells);
            let (open, mut faults) = place_naked_singles(&mut cells, &hidden);
            let after = triads(&cells);
            faults |= DIGITS.without(after[0] | after[1] | after[2]);
            if !is_zero(faults) {
                return Verdict::Dead;
            }
            let mut changed = NOTHING;
            for line in 0..6 {
                changed |= before[line] ^ after[line];
            }
            if is_zero(changed) {
                self.0 = cells;
                return if is_zero(open) { Verdict::Solved } else { Verdict::Stuck };
            }
            before = after;
        }
    }
}

#[inline(always)]
fn lock_candidates(cells: &mut [Quad; 9], triads: &[Quad; 6]) {
    let [[a, d], [b, e], [c, f]] = [0, 1, 2].map(|row| band_neighbours(triads[row]));
    let rows = allowed_lines([a, b, c], [d, e, f]);
    let [[a, d], [b, e], [c, f]] = [3, 4, 5].map(|column| stack_neighbours(triads[column]));
    let columns = allowed_lines([a, b, c], [d, e, f]);
    for place in 0..9 {
        cells[place] &= rows[place / 3] & columns[place % 3];
    }
}

/// A digit with one place in its box evicts the others from that cell. Returns the cells so taken.
#[inline(always)]
fn place_hidden_singles(cells: &mut [Quad; 9]) -> [Quad; 9] {
    let open_digits = at_least_two(cells);
    let mut taken = [NOTHING; 9];
    for place in 0..9 {
        taken[place] = fill_if_any(cells[place].without(open_digits));
        cells[place] = cells[place].without(taken[place] & open_digits);
    }
    taken
}

/// A cell with one digit evicts it from the rest of its box.
/// Returns whether any cell is open, and whether any is empty or taken twice.
#[inline(always)]
fn place_naked_singles(cells: &mut [Quad; 9], taken: &[Quad; 9]) -> (Quad, Quad) {
    let mut open = [NOTHING; 9];
    let (mut placed, mut any_open, mut filled, mut faults) = (NOTHING, NOTHING, GUARDS, NOTHING);
    for place in 0..9 {
        filled &= cells[place] + DIGITS;
        open[place] = fill_if_any(without_lowest(cells[place]));
        any_open |= open[place];
        faults |= open[place] & taken[place];
        let single = cells[place].without(open[place]);
        faults |= placed & single;
        placed |= single;
    }
    for place in 0..9 {
        cells[place] = cells[place].without(placed & open[place]);
    }
    (any_open, faults | (filled ^ GUARDS))
}

/// The digits that one triad of each box may hold.
#[inline(always)]
fn triads_of(bands: &Bands, triad: usize) -> Quad {
    #[inline(always)]
    fn band(bands: &Bands, left: usize, triad: usize) -> u32 {
        bands.digits(left, triad)
            | bands.digits(left + 1, triad) << FIELD
            | bands.digits(left + 2, triad) << (2 * FIELD)
    }
    Quad::from_array([band(bands, 0, triad), band(bands, 3, triad), band(bands, 6, triad), 0])
}
