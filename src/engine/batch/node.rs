//! One lane's candidates as 96 bytes, the form in which a search keeps and splits them.
//!
//! ```text
//! byte  0..81   one for each cell: bit 0 for the digit 1, up to bit 7 for the digit 8
//! byte 81..92   the nines: one bit for each cell
//! byte 92       the cell to branch on: band × 64 + stack × 16 + row × 4 + column, or 255 if no cell is a pair
//! ```

use wide::u8x16;

use super::classify::Choice;
use super::sliced::Sliced;
use super::transpose::LaneBytes;
use crate::engine::simd::Word;
use crate::grid::{Cell, DigitSet, Grid, Marks};

const NINES: usize = 81;
const CHOICE: usize = 92;
const NO_PAIR: u8 = 255;

pub(super) type Node = [u8; 96];

pub(super) fn from_marks(marks: &Marks) -> Node {
    let mut node = [0; 96];
    for cell in 0..81 {
        let [low, nine] = marks[Cell::from_index(cell)].bits().to_le_bytes();
        node[cell] = low;
        node[NINES + cell / 8] |= nine << (cell % 8);
    }
    node
}

pub(super) fn to_marks(node: &Node) -> Marks {
    let mut cells = [0; 88];
    for (at, eight) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        for k in 0..8 {
            eight[k] = u16::from(node[at * 8 + k]) | if node[NINES + at] & 1 << k == 0 { 0 } else { 256 };
        }
    }
    Marks::new(std::array::from_fn(|cell| DigitSet::from_bits(cells[cell])))
}

/// Reads a solved node, 16 cells at a time. A digit is the position of its cell's one bit, or else 9.
#[inline(always)]
fn to_grid(mut cells: impl FnMut(usize) -> u8x16) -> Grid {
    let mut values = [0; 81];
    for (k, part) in values.chunks_mut(16).enumerate() {
        let bytes = cells(k);
        let lacks =
            |mask: u8, weight: u8| (bytes & u8x16::splat(mask)).simd_eq(u8x16::ZERO) & u8x16::splat(weight);
        let digits = u8x16::splat(1) + lacks(0xff, 1) + lacks(0x55, 1) + lacks(0x33, 2) + lacks(0x0f, 4);
        part.copy_from_slice(&digits.to_array()[..part.len()]);
    }
    Grid::from_valid_values(values)
}

/// Whether the node is still as it was before its guess. Without a pair, a split is made at once.
pub(super) fn awaits_side(node: &Node) -> bool {
    node[CHOICE] != NO_PAIR
}

impl<W: Word> LaneBytes<W> {
    #[inline(always)]
    pub(super) fn node(&mut self, lane: usize) -> Node {
        let mut node = [0; 96];
        self.read(lane, &mut node);
        node
    }

    /// The digits of a lane whose node is solved.
    #[inline(always)]
    pub(super) fn solution(&mut self, lane: usize) -> Grid {
        to_grid(
            #[inline(always)]
            |k| u8x16::from(*self.piece(lane, k)),
        )
    }

    /// The solution on the other side of the symmetric guess at `rest` that solved the lane: wherever
    /// `rest` has a candidate besides the lane's digit, that candidate.
    #[inline(always)]
    pub(super) fn mirrored_solution(&mut self, lane: usize, rest: &Node) -> Grid {
        let bits = u8x16::from([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        to_grid(
            #[inline(always)]
            |k| {
                let own = u8x16::from(*self.piece(lane, k));
                let others = u8x16::from(rest.as_chunks::<16>().0[k]) & !own;
                let nines =
                    [rest[NINES + 2 * k], rest[NINES + 2 * k + 1]].map(|byte| u64::from_ne_bytes([byte; 8]));
                let unchanged = (others | (bytemuck::cast::<_, u8x16>(nines) & bits)).simd_eq(u8x16::ZERO);
                others | (own & unchanged)
            },
        )
    }

    /// Copies a stuck lane's node to `rest`. The two take their sides of the guess when they are next sliced.
    #[inline(always)]
    pub(super) fn split(&mut self, lane: usize, rest: &mut Node) {
        self.read(lane, rest);
        if *self.byte(lane, CHOICE) == NO_PAIR {
            self.split_without_pair(lane, rest);
        }
    }

    #[cold]
    fn split_without_pair(&mut self, lane: usize, rest: &mut Node) {
        let cell = to_marks(rest).fewest_candidates().index();
        // The cell has several candidates, so the lowest is not the nine.
        let lowest = rest[cell] & rest[cell].wrapping_neg();
        rest[cell] ^= lowest;
        *self.byte(lane, cell) = lowest;
        *self.byte(lane, NINES + cell / 8) &= !(1 << (cell % 8));
    }

    /// Transposes every lane's candidates into nodes.
    #[inline(always)]
    pub(super) fn store_nodes(&mut self, sliced: &mut Sliced<W>, choice: &Choice<W>) {
        self.gather(
            CHOICE + 1,
            #[inline(always)]
            |byte| {
                let mut words = *choice;
                if byte < NINES {
                    for digit in 0..8 {
                        words[digit] = *sliced.word(byte, digit);
                    }
                } else if byte < CHOICE {
                    for k in 0..8 {
                        words[k] = *sliced.word(((byte - NINES) * 8 + k).min(80), 8);
                    }
                }
                words
            },
        );
    }

    /// Transposes every lane's node into candidates, but not triads. Returns the cells to branch on.
    #[inline(always)]
    pub(super) fn load_nodes(&mut self, sliced: &mut Sliced<W>) -> Choice<W> {
        let mut choice = [W::none(); 8];
        self.scatter(
            CHOICE + 1,
            #[inline(always)]
            |byte, words| {
                if byte < NINES {
                    for digit in 0..8 {
                        *sliced.word(byte, digit) = words[digit];
                    }
                } else if byte == CHOICE {
                    choice = words;
                } else {
                    for k in 0..8 {
                        let cell = (byte - NINES) * 8 + k;
                        if cell < 81 {
                            *sliced.word(cell, 8) = words[k];
                        }
                    }
                }
            },
        );
        choice
    }
}
