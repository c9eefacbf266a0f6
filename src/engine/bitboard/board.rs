//! One puzzle's candidates in nine 128-bit registers, with all nine boxes worked on at once.
//!
//! Register `p` holds the cell at place `p` of every box. Each of its 32-bit items is a band:
//!
//! ```text
//!                 item 0: top band   item 1: middle band   item 2: bottom band   item 3: zero
//!
//! an item, bit    29 28 ...... 20   19 18 ...... 10    9  8 ....... 0
//!                  g  9 ....... 1    g  9 ....... 1    g  9 ....... 1     digit
//!                     right box        middle box         left box
//! ```
//! The guard bits `g` are zero in a board. A carry into one tells that its field is not empty.

use wide::u32x4 as Quad;

use crate::engine::boxes::{BOX_CELLS, Bits, allowed_lines, at_least_two, triads};
use crate::grid::{Cell, DigitSet, Grid, Marks};

const FIELD: u32 = 10;

const fn in_every_field(bits: u32) -> Quad {
    let item = bits | bits << FIELD | bits << (2 * FIELD);
    Quad::from_array([item, item, item, 0])
}

const DIGITS: Quad = in_every_field(0x1ff);
const GUARDS: Quad = in_every_field(0x200);
const NOTHING: Quad = in_every_field(0);

impl Bits for Quad {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
}

/// The guard bit of each field that is not empty.
#[inline(always)]
fn guard_if_any(fields: Quad) -> Quad {
    (fields + DIGITS) & GUARDS
}

/// All nine digits in each field that is not empty.
#[inline(always)]
fn fill_if_any(fields: Quad) -> Quad {
    let guards = guard_if_any(fields);
    guards - (guards >> 9u32)
}

/// Each field without its lowest digit. Adding 511 subtracts one and borrows from no neighbour.
#[inline(always)]
fn without_lowest(fields: Quad) -> Quad {
    fields & (fields + DIGITS)
}

#[inline(always)]
fn is_zero(quad: Quad) -> bool {
    let [low, high]: [u64; 2] = bytemuck::cast(quad);
    low | high == 0
}

/// Brings each box the fields of the two other boxes in its band. Guards and top bits are garbage.
#[inline(always)]
fn band_neighbours(fields: Quad) -> [Quad; 2] {
    [fields >> FIELD | fields << (2 * FIELD), fields >> (2 * FIELD) | fields << FIELD]
}

/// Brings each box the fields of the two other boxes in its stack.
#[inline(always)]
fn stack_neighbours(fields: Quad) -> [Quad; 2] {
    let [top, middle, bottom, zero] = fields.to_array();
    [Quad::from_array([middle, bottom, top, zero]), Quad::from_array([bottom, top, middle, zero])]
}

/// A cell as a bit of a set laid out like a register: the field is its box, the bit its place.
#[derive(Clone, Copy)]
struct Spot(u32);

impl Spot {
    const fn new(square: usize, place: usize) -> Self {
        Self((square / 3 * 32 + square % 3 * FIELD as usize + place) as u32)
    }

    const fn band(self) -> usize {
        (self.0 / 32) as usize
    }

    const fn place(self) -> usize {
        (self.0 % 32 % FIELD) as usize
    }

    /// Where the cell's field starts in its band's item.
    const fn shift(self) -> u32 {
        self.0 % 32 / FIELD * FIELD
    }
}

/// The spot of each cell, in reading order.
static SPOTS: [Spot; 81] = {
    let mut spots = [Spot(0); 81];
    let mut n = 0;
    while n < 81 {
        spots[BOX_CELLS[n / 9][n % 9]] = Spot::new(n / 9, n % 9);
        n += 1;
    }
    spots
};

/// For each spot, the peers that count for its [score](crate::engine::boxes#branching), then against it.
static SCORING: [[u128; 2]; 96] = {
    let mut peers = [[0; 2]; 96];
    let mut n = 0;
    while n < 81 * 81 {
        let (cell, other) = (Cell::from_index(n / 81), Cell::from_index(n % 81));
        let [row, column, square] = cell.units();
        let shared = row.cells().contains(other) as usize
            + column.cells().contains(other) as usize
            + square.cells().contains(other) as usize;
        if let 1 | 2 = shared {
            peers[SPOTS[n / 81].0 as usize][shared - 1] |= 1 << SPOTS[n % 81].0;
        }
        n += 1;
    }
    peers
};

/// What is left once nothing more can be deduced.
pub(super) enum Verdict {
    Dead,
    Solved,
    Stuck,
}

#[derive(Clone, Copy)]
pub(super) struct Board([Quad; 9]);

impl Board {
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

    #[inline(always)]
    fn candidates(&self, spot: Spot) -> u32 {
        self.0[spot.place()].as_array()[spot.band()] >> spot.shift() & 0x1ff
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

    /// Guesses the first digit of the cell to branch on, and returns the board without that digit.
    #[inline(always)]
    pub(super) fn split(&mut self) -> Self {
        let pair = self.best_pair();
        let spot = pair.unwrap_or_else(|| self.fewest_candidates());
        let digits = self.candidates(spot);
        let lowest = digits & digits.wrapping_neg();
        let higher = digits ^ lowest;
        let prefers_higher = pair.is_some() && self.places(spot, higher) > self.places(spot, lowest);
        let first = std::hint::select_unpredictable(prefers_higher, higher, lowest);
        let in_field = |digits: u32| {
            const BANDS: [[u32; 4]; 3] = [[!0, 0, 0, 0], [0, !0, 0, 0], [0, 0, !0, 0]];
            Quad::splat(digits << spot.shift()) & Quad::from_array(BANDS[spot.band()])
        };
        let mut rest = *self;
        rest.0[spot.place()] ^= in_field(first);
        self.0[spot.place()] ^= in_field(digits ^ first);
        rest
    }

    /// How many places the one digit in `bit` has in the box of `spot`.
    #[inline(always)]
    fn places(&self, spot: Spot, bit: u32) -> u32 {
        let bit = bit << spot.shift();
        // Nine times the highest bit of a digit still fits an item.
        let sums = self.0.iter().fold(NOTHING, |sums, &cells| sums + (cells & Quad::splat(bit)));
        sums.as_array()[spot.band()] >> bit.trailing_zeros()
    }

    /// The first pair, box by box, of the highest score.
    #[inline(always)]
    fn best_pair(&self) -> Option<Spot> {
        let (mut open, mut wide) = (NOTHING, NOTHING);
        for (place, &cells) in self.0.iter().enumerate() {
            let second = without_lowest(cells);
            open |= guard_if_any(second) >> (9 - place as u32);
            wide |= guard_if_any(without_lowest(second)) >> (9 - place as u32);
        }
        let (mut pairs, open): (u128, u128) = (bytemuck::cast(open.without(wide)), bytemuck::cast(open));
        let mut best = 0;
        while pairs != 0 {
            let spot = pairs.trailing_zeros();
            let [plus, minus] = SCORING[spot as usize];
            let score = (plus & open).count_ones() + 4 - (minus & open).count_ones();
            best = best.max(score << 8 | (255 - spot));
            pairs &= pairs - 1;
        }
        (best != 0).then_some(Spot(255 - (best & 255)))
    }

    #[cold]
    fn fewest_candidates(&self) -> Spot {
        SPOTS[self.to_marks().fewest_candidates().index()]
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
