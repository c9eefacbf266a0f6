//! Whole grids into lanes and out again, at four bits a cell.
//!
//! ```text
//! byte          0..16    16..32   32..40   40
//! low half      0..16    32..48   64..72   80     cells
//! high half    16..32    48..64   72..80
//! ```

use bytemuck::cast;
use wide::u64x2;

use super::numbers::{from_one_hot, to_one_hot};
use super::sliced::{Band, Sliced, for_each_box};
use super::transpose::LaneBytes;
use crate::engine::bands::{box_in, crossings_through};
use crate::engine::boxes::BOX_CELLS;
use crate::engine::simd::{Word, step, zeroed};
use crate::grid::Grid;

const BYTES: usize = 41;
const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// The bits of every cell's value, as they lie in the bytes: two cells to each.
type Values<W> = [[W; 4]; 2 * BYTES];

/// `[box][digit][triad]`: the digit is given there.
type Given<W> = [[[W; 6]; 9]; 9];

/// `[box][place]`: where the cell is among [`Values`].
static HALF_BYTES: [[u8; 9]; 9] = {
    let mut halves = [[0; 9]; 9];
    let mut n = 0;
    while n < 81 {
        halves[n / 9][n % 9] = match BOX_CELLS[n / 9][n % 9] {
            cell @ 0..64 => cell / 32 * 32 + cell % 16 * 2 + cell / 16 % 2,
            cell @ 64..80 => 64 + cell % 8 * 2 + cell / 8 % 2,
            _ => 80,
        } as u8;
        n += 1;
    }
    halves
};

#[inline(always)]
fn half_byte(square: usize, place: usize) -> usize {
    // Saying that it is in range spares a bounds check.
    usize::from(HALF_BYTES[square][place]).min(80)
}

/// Room for a block of grids on their way into or out of the lanes.
pub(super) struct Digits<W> {
    bytes: LaneBytes<W, 3>,
    values: Values<W>,
    given: Given<W>,
}

impl<W: Word> Digits<W> {
    pub(super) fn new() -> Self {
        Self { bytes: LaneBytes::new(), values: zeroed(), given: zeroed() }
    }

    #[inline(always)]
    pub(super) fn set_grid(&mut self, lane: usize, grid: &Grid) {
        let (sixteens, last) = grid.values().as_chunks::<16>();
        for k in 0..2 {
            let (low, high): (u64x2, u64x2) = (cast(sixteens[2 * k]), cast(sixteens[2 * k + 1]));
            *self.bytes.piece(lane, k) = cast(low | high << 4u32);
        }
        let [low, high]: [u64; 2] = cast(sixteens[4]);
        *self.bytes.piece(lane, 2) = cast([low | high << 4, last[0].into()]);
    }

    /// The grid of a lane that was solved at [`Self::store`].
    #[inline(always)]
    pub(super) fn grid(&mut self, lane: usize) -> Grid {
        let mut values = [0; 81];
        let (sixteens, last) = values.as_chunks_mut::<16>();
        for k in 0..2 {
            let (packed, halves): (u64x2, _) = (cast(*self.bytes.piece(lane, k)), u64x2::splat(LOW_HALVES));
            (sixteens[2 * k], sixteens[2 * k + 1]) = (cast(packed & halves), cast(packed >> 4u32 & halves));
        }
        let [packed, rest]: [u64; 2] = cast(*self.bytes.piece(lane, 2));
        (sixteens[4], last[0]) = (cast([packed & LOW_HALVES, packed >> 4 & LOW_HALVES]), rest as u8 & 15);
        Grid::from_valid_values(values)
    }

    /// Turns every lane's grid into its state. Givens that clash leave their digit no crossing.
    pub(super) fn load(&mut self, sliced: &mut Sliced<W>) {
        let Self { bytes, values, given } = self;
        let pairs = values.as_flattened_mut().as_chunks_mut::<8>().0;
        step!(
            W,
            SliceDigits,
            bytes.scatter(
                BYTES,
                #[inline(always)]
                |byte, words| pairs[byte] = words
            )
        );
        step!(W, PlaceGivens, {
            for square in 0..9 {
                find_givens(values, square, sliced, &mut given[square]);
            }
            for band in 0..3 {
                cross_givens(given, band, 0, &mut sliced.bands[band]);
                cross_givens(given, 3 + band, 3, &mut sliced.bands[3 + band]);
            }
        });
    }

    /// Turns the bands of every solved lane into a grid.
    pub(super) fn store(&mut self, sliced: &Sliced<W>) {
        let Self { bytes, values, .. } = self;
        step!(W, ReadDigits, {
            for_each_box!(|square, diagonal| read_box(sliced, square, diagonal, values));
        });
        let pairs = values.as_flattened().as_chunks::<8>().0;
        step!(
            W,
            UnsliceDigits,
            bytes.gather(
                BYTES,
                #[inline(always)]
                |byte| pairs[byte]
            )
        );
    }
}

/// Marks a box's givens as done, and notes their triads.
#[inline(always)]
fn find_givens<W: Word>(values: &Values<W>, square: usize, sliced: &mut Sliced<W>, given: &mut [[W; 6]; 9]) {
    for row in 0..3 {
        let mut cells = [[W::none(); 9]; 3];
        for column in 0..3 {
            let place = 3 * row + column;
            (sliced.free[square][place], cells[column]) = to_one_hot(values[half_byte(square, place)]);
        }
        for digit in 0..9 {
            let (given, done) = (&mut given[digit], &mut sliced.done[square][digit]);
            given[row] = W::any(cells[0][digit], cells[1][digit], cells[2][digit]);
            *done = if row == 0 { given[row] } else { *done | given[row] };
            for column in 0..3 {
                let above = if row == 0 { W::none() } else { given[3 + column] };
                given[3 + column] = above | cells[column][digit];
            }
        }
    }
}

/// Leaves each digit the crossings of `band` that miss none of its givens.
#[inline(always)]
fn cross_givens<W: Word>(given: &Given<W>, band: usize, first_triad: usize, crossings: &mut Band<W>) {
    let boxes = [&given[box_in(band, 0)], &given[box_in(band, 1)], &given[box_in(band, 2)]];
    for digit in 0..9 {
        let mut misses = [W::none(); 6];
        for diagonal in 0..3 {
            let lines = &boxes[diagonal][digit][first_triad..];
            for line in 0..3 {
                let elsewhere = lines[(line + 1) % 3] | lines[(line + 2) % 3];
                let [a, b] = crossings_through(diagonal, line);
                (misses[a], misses[b]) = (misses[a] | elsewhere, misses[b] | elsewhere);
            }
        }
        for crossing in 0..6 {
            crossings[9 * crossing + digit] = !misses[crossing];
        }
    }
}

#[inline(always)]
fn read_box<W: Word>(sliced: &Sliced<W>, square: usize, diagonal: usize, values: &mut Values<W>) {
    let (mut rows, mut columns) = ([[W::none(); 9]; 3], [[W::none(); 9]; 3]);
    for digit in 0..9 {
        let triads = sliced.triads(square, diagonal, digit);
        for line in 0..3 {
            (rows[line][digit], columns[line][digit]) = (triads.0[line], triads.1[line]);
        }
    }
    for row in 0..3 {
        for column in 0..3 {
            let mut digits = rows[row];
            for digit in 0..9 {
                digits[digit] = digits[digit] & columns[column][digit];
            }
            values[half_byte(square, 3 * row + column)] = from_one_hot(&digits);
        }
    }
}
