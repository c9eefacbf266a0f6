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

impl<W: Word> LaneBytes<W> {
    #[inline(always)]
    pub(super) fn set_grid(&mut self, lane: usize, grid: &Grid) {
        let (values, mut bytes) = (grid.values(), [0; 48]);
        for k in 0..BYTES {
            bytes[k] = values[k] | values[40 + k] << 4;
        }
        self.set(lane, &bytes);
    }

    /// The grid of a lane that was solved at [`Self::store_digits`].
    #[inline(always)]
    pub(super) fn grid(&self, lane: usize) -> Grid {
        let (bytes, mut values) = (self.get::<48>(lane), [0; 81]);
        for k in 0..40 {
            values[k] = bytes[k] & 15;
        }
        for k in 0..BYTES {
            values[40 + k] = bytes[k] >> 4;
        }
        Grid::from_valid_values(values)
    }

    /// Turns every lane's grid into candidates, without those that a given sees.
    /// Returns the lanes in which a box has a digit twice; any other clash shows in one sweep.
    #[inline(always)]
    pub(super) fn load_digits(&mut self, sliced: &mut Sliced<W>) -> W {
        let mut blank = [W::none(); 81];
        let cells = &mut sliced.candidates;
        self.scatter(
            BYTES,
            #[inline(always)]
            |k, [a, b, c, d, high @ ..]| {
                (blank[k], cells[k]) = decode([a, b, c, d]);
                (blank[40 + k], cells[40 + k]) = decode(high);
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
    pub(super) fn store_digits(&mut self, sliced: &Sliced<W>) {
        let cells = &sliced.candidates;
        self.gather(
            BYTES,
            #[inline(always)]
            |k| {
                let ([a, b, c, d], [e, f, g, h]) = (encode(&cells[k]), encode(&cells[40 + k]));
                [a, b, c, d, e, f, g, h]
            },
        );
    }
}

/// From the four bits of a value up to 9: where it is 0, and where it is each digit.
#[inline(always)]
fn decode<W: Word>([one, two, four, eight]: [W; 4]) -> (W, [W; 9]) {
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
    (under_four & low[0], digits)
}

/// The four bits of a cell's one digit.
#[inline(always)]
fn encode<W: Word>(&[d1, d2, d3, d4, d5, d6, d7, d8, d9]: &[W; 9]) -> [W; 4] {
    [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9]
}

/// With only the givens set, adds `digit` to the blanks that no given sees, and derives its triads.
/// Returns the lanes in which a box has it twice.
#[inline(always)]
fn fill_blanks<W: Word>(sliced: &mut Sliced<W>, blank: &[W; 81], digit: usize) -> W {
    let (mut rows, mut columns, mut boxes) = ([W::none(); 9], [W::none(); 9], [W::none(); 9]);
    let mut clash = W::none();
    for (square, cells) in BOX_CELLS.iter().enumerate() {
        let mut given = [W::none(); 9];
        for place in 0..9 {
            given[place] = sliced.candidates[cells[place]][digit];
        }
        let lines = triads(&given);
        let (anywhere, two_rows) = any_and_two(lines[0], lines[1], lines[2]);
        clash = clash | two_rows | any_and_two(lines[3], lines[4], lines[5]).1;
        boxes[square] = anywhere;
        for k in 0..3 {
            let (row, column) = (square / 3 * 3 + k, square % 3 * 3 + k);
            (rows[row], columns[column]) = (rows[row] | lines[k], columns[column] | lines[3 + k]);
        }
    }
    for (square, cells) in BOX_CELLS.iter().enumerate() {
        let mut places = [W::none(); 9];
        for (place, &cell) in cells.iter().enumerate() {
            let seen = boxes[square] | rows[square / 3 * 3 + place / 3] | columns[square % 3 * 3 + place % 3];
            places[place] = sliced.candidates[cell][digit] | blank[cell].without(seen);
            sliced.candidates[cell][digit] = places[place];
        }
        sliced.triads[square][digit] = triads(&places);
    }
    clash
}
