//! Whole grids into lanes and out again, at four bits a cell: less than half the work of a node.
//!
//! ```text
//! byte k of 0..41    low half: cell k    high half: cell 40 + k
//! ```

use super::sliced::Sliced;
use super::transpose::LaneBytes;
use crate::engine::boxes::{BOX_CELLS, any_and_two, triads};
use crate::engine::simd::Word;
use crate::grid::Grid;

const BYTES: usize = 41;
const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

impl<W: Word> LaneBytes<W> {
    #[inline(always)]
    fn eight_bytes(&mut self, lane: usize, k: usize) -> &mut [u8; 8] {
        &mut self.piece(lane, k / 2).as_chunks_mut().0[k % 2]
    }

    #[inline(always)]
    pub(super) fn set_grid(&mut self, lane: usize, grid: &Grid) {
        let (eights, last) = grid.values().as_chunks();
        for k in 0..5 {
            let packed = u64::from_le_bytes(eights[k]) | u64::from_le_bytes(eights[5 + k]) << 4;
            *self.eight_bytes(lane, k) = packed.to_le_bytes();
        }
        *self.byte(lane, 40) = eights[5][0] | last[0] << 4;
    }

    /// The grid of a lane that was solved at [`Self::store_digits`].
    #[inline(always)]
    pub(super) fn grid(&mut self, lane: usize) -> Grid {
        let mut values = [0; 81];
        let (eights, last) = values.as_chunks_mut();
        for k in 0..5 {
            let packed = u64::from_le_bytes(*self.eight_bytes(lane, k));
            (eights[k], eights[5 + k]) =
                ((packed & LOW_HALVES).to_le_bytes(), (packed >> 4 & LOW_HALVES).to_le_bytes());
        }
        last[0] = *self.byte(lane, 40) >> 4;
        Grid::from_valid_values(values)
    }

    /// Turns every lane's grid into candidates, without those that a given sees.
    /// Returns the lanes in which a box has a digit twice; any other clash shows in one sweep.
    #[inline(always)]
    pub(super) fn load_digits(&mut self, sliced: &mut Sliced<W>) -> W {
        let mut blank = [W::none(); 81];
        self.scatter(
            BYTES,
            #[inline(always)]
            |k, [a, b, c, d, high @ ..]| {
                blank[k] = decode([a, b, c, d], sliced, k);
                blank[40 + k] = decode(high, sliced, 40 + k);
            },
        );
        let mut clash = W::none();
        for digit in 0..9 {
            clash = clash | fill_blanks(sliced, &blank, digit);
        }
        clash
    }

    /// Turns the candidates of every solved lane into a grid.
    #[inline(always)]
    pub(super) fn store_digits(&mut self, sliced: &mut Sliced<W>) {
        self.gather(
            BYTES,
            #[inline(always)]
            |k| {
                let ([a, b, c, d], [e, f, g, h]) = (encode(sliced, k), encode(sliced, 40 + k));
                [a, b, c, d, e, f, g, h]
            },
        );
    }
}

/// From the four bits of a cell's value, sets its digit alone. Returns the lanes in which it is blank.
#[inline(always)]
fn decode<W: Word>([one, two, four, eight]: [W; 4], sliced: &mut Sliced<W>, cell: usize) -> W {
    let under_four = W::all().without(four | eight);
    let low = [W::all().without(one | two), one.without(two), two.without(one), one & two];
    let digits = [
        under_four & low[1],
        under_four & low[2],
        under_four & low[3],
        four & low[0],
        four & low[1],
        four & low[2],
        four & low[3],
        eight.without(one),
        eight & one,
    ];
    for digit in 0..9 {
        *sliced.word(cell, digit) = digits[digit];
    }
    under_four & low[0]
}

/// The four bits of a cell's one digit.
#[inline(always)]
fn encode<W: Word>(sliced: &mut Sliced<W>, cell: usize) -> [W; 4] {
    let mut digits = [W::none(); 9];
    for digit in 0..9 {
        digits[digit] = *sliced.word(cell, digit);
    }
    let [d1, d2, d3, d4, d5, d6, d7, d8, d9] = digits;
    [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9]
}

/// With only the givens set, adds `digit` to the blanks that no given sees, and derives its triads.
/// Returns the lanes in which a box has it twice.
#[inline(always)]
fn fill_blanks<W: Word>(sliced: &mut Sliced<W>, blank: &[W; 81], digit: usize) -> W {
    let (mut rows, mut columns, mut boxes) = ([W::none(); 9], [W::none(); 9], [W::none(); 9]);
    let mut clash = W::none();
    for square in 0..9 {
        let lines = triads(&sliced.candidates[square][digit]);
        let (anywhere, two_rows) = any_and_two(lines[0], lines[1], lines[2]);
        clash = clash | two_rows | any_and_two(lines[3], lines[4], lines[5]).1;
        boxes[square] = anywhere;
        for k in 0..3 {
            let (row, column) = (square / 3 * 3 + k, square % 3 * 3 + k);
            (rows[row], columns[column]) = (rows[row] | lines[k], columns[column] | lines[3 + k]);
        }
    }
    for (square, cells) in BOX_CELLS.iter().enumerate() {
        let places = &mut sliced.candidates[square][digit];
        for place in 0..9 {
            let seen = boxes[square] | rows[square / 3 * 3 + place / 3] | columns[square % 3 * 3 + place % 3];
            places[place] = places[place] | blank[cells[place]].without(seen);
        }
        sliced.triads[square][digit] = triads(places);
    }
    clash
}
