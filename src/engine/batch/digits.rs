//! Whole grids into lanes and out again, at four bits a cell: less than half the work of a node.
//!
//! ```text
//! piece 0..5, byte k   low half: cell 8 × piece + k    high half: cell 40 + 8 × piece + k
//! piece 5, byte 0      cell 80
//! ```

use super::sliced::Sliced;
use super::transpose::Pieces;
use crate::engine::boxes::{BOX_CELLS, any_and_two, triads};
use crate::engine::simd::Word;
use crate::grid::Grid;

const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

impl<W: Word> Pieces<W> {
    #[inline(always)]
    pub(super) fn set_grid(&mut self, lane: usize, grid: &Grid) {
        let (eights, last) = grid.values().as_chunks::<8>();
        let mut pieces = [last[0].into(); 6];
        for k in 0..5 {
            pieces[k] = u64::from_le_bytes(eights[k]) | u64::from_le_bytes(eights[5 + k]) << 4;
        }
        self.set(lane, &pieces);
    }

    /// The grid of a lane that was solved at [`Self::store_digits`].
    #[inline(always)]
    pub(super) fn grid(&self, lane: usize) -> Grid {
        let pieces: [u64; 6] = self.get(lane);
        let mut values = [pieces[5] as u8; 81];
        let (eights, _) = values.as_chunks_mut::<8>();
        for k in 0..5 {
            eights[k] = (pieces[k] & LOW_HALVES).to_le_bytes();
            eights[5 + k] = (pieces[k] >> 4 & LOW_HALVES).to_le_bytes();
        }
        Grid::from_valid_values(values)
    }

    /// Turns every lane's grid into candidates, without those that a given sees.
    /// Returns the lanes in which a box has a digit twice; any other clash shows in one sweep.
    #[inline(always)]
    pub(super) fn load_digits(&self, sliced: &mut Sliced<W>) -> W {
        let mut blank = [W::none(); 81];
        let cells = &mut sliced.candidates;
        for piece in 0..5 {
            self.scatter(
                piece,
                8,
                #[inline(always)]
                |g, [a, b, c, d, high @ ..]| {
                    let cell = piece * 8 + g;
                    (blank[cell], cells[cell]) = decode([a, b, c, d]);
                    (blank[cell + 40], cells[cell + 40]) = decode(high);
                },
            );
        }
        self.scatter(
            5,
            1,
            #[inline(always)]
            |_, [a, b, c, d, ..]| (blank[80], cells[80]) = decode([a, b, c, d]),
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
        for piece in 0..5 {
            self.gather(
                piece,
                8,
                #[inline(always)]
                |g| {
                    let ([a, b, c, d], [e, f, g, h]) =
                        (encode(&cells[piece * 8 + g]), encode(&cells[40 + piece * 8 + g]));
                    [a, b, c, d, e, f, g, h]
                },
            );
        }
        let ([a, b, c, d], none) = (encode(&cells[80]), W::none());
        self.gather(
            5,
            1,
            #[inline(always)]
            |_| [a, b, c, d, none, none, none, none],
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
