//! One lane's candidates as 96 bytes, the form in which a search keeps and splits them.
//!
//! ```text
//! byte  0..81   one for each cell: bit 0 for the digit 1, up to bit 7 for the digit 8
//! byte 81..92   the nines: one bit for each cell
//! byte 92       the cell to branch on: box × 16 + place, or 255 if no cell is a pair
//! ```

use wide::u8x16;

use super::classify::Choice;
use super::sliced::Sliced;
use super::transpose::LaneBytes;
use crate::engine::boxes::BOX_CELLS;
use crate::engine::simd::Word;
use crate::grid::{Cell, DigitSet, Grid, Marks};

const NINES: usize = 81;
const CHOICE: usize = 92;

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

/// The digit of each byte of a solved node: the position of its one bit, or 9 if it has none.
#[inline(always)]
fn digits_of(bytes: [u8; 16]) -> [u8; 16] {
    let weigh = |mask: u8, weight: u8| {
        (u8x16::from(bytes) & u8x16::splat(mask)).simd_eq(u8x16::ZERO) & u8x16::splat(weight)
    };
    (u8x16::splat(1) + weigh(0xff, 1) + weigh(0x55, 1) + weigh(0x33, 2) + weigh(0x0f, 4)).to_array()
}

#[cold]
fn fewest_candidates(node: &Node) -> usize {
    to_marks(node).fewest_candidates().index()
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
    pub(super) fn solved_node(&mut self, lane: usize) -> Grid {
        let mut values = [0; 81];
        let (sixteens, last) = values.as_chunks_mut();
        for k in 0..5 {
            sixteens[k] = digits_of(*self.piece(lane, k));
        }
        last[0] = digits_of(*self.piece(lane, 5))[0];
        Grid::from_valid_values(values)
    }

    /// Guesses the lowest digit of the lane's cell to branch on, and leaves the other case in `rest`.
    #[inline(always)]
    pub(super) fn split(&mut self, lane: usize, rest: &mut Node) {
        self.read(lane, rest);
        let choice = usize::from(*self.byte(lane, CHOICE));
        let cell = match BOX_CELLS.as_flattened().get(choice / 16 * 9 + choice % 16) {
            Some(&cell) => cell,
            None => fewest_candidates(rest),
        };
        // The cell has two candidates or more, so the lowest is not the nine.
        let digits = self.byte(lane, cell);
        rest[cell] = *digits & digits.wrapping_sub(1);
        *digits &= digits.wrapping_neg();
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

    /// Transposes every lane's node into candidates.
    #[inline(always)]
    pub(super) fn load_nodes(&mut self, sliced: &mut Sliced<W>) {
        self.scatter(
            CHOICE,
            #[inline(always)]
            |byte, words| {
                if byte < NINES {
                    for digit in 0..8 {
                        *sliced.word(byte, digit) = words[digit];
                    }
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
        sliced.summarise();
    }
}
