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

/// A stack of nodes for each lane, stored level by level: the deep levels, which few searches reach,
/// are never touched and so take no memory.
pub(super) struct Stacks {
    bytes: Vec<u8>,
    lanes: usize,
}

impl Stacks {
    /// Each guess fills a cell, so no stack grows deeper than this.
    const LEVELS: usize = 81;

    pub(super) fn new(lanes: usize) -> Self {
        Self { bytes: vec![0; Self::LEVELS * lanes * size_of::<Node>()], lanes }
    }

    #[inline(always)]
    pub(super) fn at(&mut self, lane: usize, level: usize) -> &mut Node {
        &mut self.bytes.as_chunks_mut().0[level * self.lanes + lane]
    }
}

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
    pub(super) fn solution(&mut self, lane: usize) -> Grid {
        to_grid(
            #[inline(always)]
            |k| u8x16::from(*self.piece(lane, k)),
        )
    }

    /// The solution of `rest`, the other side of the symmetric guess that solved the lane: wherever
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
