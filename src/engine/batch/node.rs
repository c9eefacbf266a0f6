//! One lane's candidates as 96 bytes, the form in which a search keeps and splits them.
//!
//! ```text
//! byte  0..81   one for each cell: bit 0 for the digit 1, up to bit 7 for the digit 8
//! byte 81..92   the nines: one bit for each cell
//! byte 92       the cell to branch on: box × 16 + place, or 255 if no cell is a pair
//! ```

use super::classify::Choice;
use super::sliced::Sliced;
use super::transpose::{PIECES, Pieces};
use crate::engine::boxes::BOX_CELLS;
use crate::engine::simd::Word;
use crate::grid::{Cell, DigitSet, Grid, Marks};

const NINES: usize = 81;
const CHOICE: usize = 92;
/// The pieces before this one hold nothing but whole cells.
const MIXED: usize = NINES / 8;

/// The bytes above, little-endian.
pub(super) type Node = [u64; PIECES];

#[inline(always)]
fn byte(node: &Node, at: usize) -> u8 {
    (node[at / 8] >> (at % 8 * 8)) as u8
}

/// The piece and the bit within it that stand for a cell's nine.
#[inline(always)]
fn nine(cell: usize) -> (usize, u64) {
    let bit = NINES * 8 + cell;
    (bit / 64, 1 << (bit % 64))
}

pub(super) fn from_marks(marks: &Marks) -> Node {
    let mut node = [0; PIECES];
    for cell in Cell::all() {
        let (at, digits) = (cell.index(), u64::from(marks[cell].bits()));
        let (piece, bit) = nine(at);
        node[at / 8] |= (digits & 0xff) << (at % 8 * 8);
        node[piece] |= (digits >> 8) * bit;
    }
    node
}

pub(super) fn to_marks(node: &Node) -> Marks {
    Marks::new(std::array::from_fn(|cell| {
        let (piece, bit) = nine(cell);
        DigitSet::from_bits(u16::from(byte(node, cell)) | u16::from(node[piece] & bit != 0) << 8)
    }))
}

/// The digits of a solved node.
#[inline(always)]
pub(super) fn to_grid(node: &Node) -> Grid {
    let bytes: [u8; 96] = bytemuck::cast(node.map(u64::to_le));
    let mut values = [0; 81];
    for (value, &bit) in values.iter_mut().zip(&bytes) {
        // The position of the one set bit, in a form that compiles to vectors.
        let weigh = |mask: u8, weight: u8| if bit & mask == 0 { 0 } else { weight };
        *value = 9 - weigh(0xff, 1) - weigh(0x55, 1) - weigh(0x33, 2) - weigh(0x0f, 4);
    }
    Grid::from_valid_values(values)
}

impl<W: Word> Pieces<W> {
    /// Guesses the lowest digit of the lane's cell to branch on, and leaves the other case in `rest`.
    #[inline(always)]
    pub(super) fn split(&mut self, lane: usize, rest: &mut Node) {
        *rest = self.get(lane);
        let choice = usize::from(byte(rest, CHOICE));
        let cell = match BOX_CELLS.get(choice / 16).and_then(|cells| cells.get(choice % 16)) {
            Some(&cell) => cell,
            None => fewest_candidates(rest),
        };
        // The cell has two candidates or more, so the lowest is not the nine.
        let digits = u64::from(byte(rest, cell));
        let (lowest, shift) = (digits & digits.wrapping_neg(), cell % 8 * 8);
        let (piece, bit) = nine(cell);
        rest[cell / 8] ^= lowest << shift;
        *self.piece_mut(lane, cell / 8) ^= (digits ^ lowest) << shift;
        *self.piece_mut(lane, piece) &= !bit;
    }

    /// Transposes every lane's candidates into nodes.
    #[inline(always)]
    pub(super) fn store_nodes(&mut self, sliced: &Sliced<W>, choice: &Choice<W>) {
        let cells = &sliced.candidates;
        let mut mixed = [[W::none(); 8]; (PIECES - MIXED) * 8];
        mixed[0] = first_eight(&cells[80]);
        for (cell, digits) in cells.iter().enumerate() {
            mixed[1 + cell / 8][cell % 8] = digits[8];
        }
        mixed[CHOICE - MIXED * 8] = *choice;
        for piece in 0..MIXED {
            self.gather(
                piece,
                8,
                #[inline(always)]
                |g| first_eight(&cells[piece * 8 + g]),
            );
        }
        self.gather(
            MIXED,
            8,
            #[inline(always)]
            |g| mixed[g],
        );
        self.gather(
            MIXED + 1,
            CHOICE % 8 + 1,
            #[inline(always)]
            |g| mixed[8 + g],
        );
    }

    /// Transposes every lane's node into candidates.
    #[inline(always)]
    pub(super) fn load_nodes(&self, sliced: &mut Sliced<W>) {
        let cells = &mut sliced.candidates;
        for piece in 0..MIXED {
            self.scatter(
                piece,
                8,
                #[inline(always)]
                |g, words| cells[piece * 8 + g][..8].copy_from_slice(&words),
            );
        }
        for (piece, groups) in [(MIXED, 8), (MIXED + 1, CHOICE % 8)] {
            self.scatter(
                piece,
                groups,
                #[inline(always)]
                |g, words| match (piece * 8 + g).checked_sub(NINES) {
                    None => cells[80][..8].copy_from_slice(&words),
                    Some(byte) => {
                        cells[byte * 8..].iter_mut().zip(words).for_each(|(digits, word)| digits[8] = word)
                    }
                },
            );
        }
        sliced.summarise();
    }
}

#[inline(always)]
fn first_eight<W: Word>(digits: &[W; 9]) -> [W; 8] {
    let [eight @ .., _] = *digits;
    eight
}

#[cold]
fn fewest_candidates(node: &Node) -> usize {
    to_marks(node).fewest_candidates().index()
}
