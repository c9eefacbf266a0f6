//! One lane's candidates as 96 bytes, the form in which a search keeps and splits them.
//!
//! ```text
//! byte  0..81   one for each cell: bit 0 for the digit 1, up to bit 7 for the digit 8
//! byte 81..92   the nines: one bit for each cell
//! byte 92       the cell to branch on: box × 16 + place, or 255 if no cell is a pair
//! ```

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

/// The digits of a solved node.
#[inline(always)]
pub(super) fn to_grid(node: &Node) -> Grid {
    let mut values = [0; 81];
    for (value, &bit) in values.iter_mut().zip(node) {
        // The position of the one set bit, in a form that compiles to vectors.
        let weigh = |mask: u8, weight: u8| if bit & mask == 0 { 0 } else { weight };
        *value = 9 - weigh(0xff, 1) - weigh(0x55, 1) - weigh(0x33, 2) - weigh(0x0f, 4);
    }
    Grid::from_valid_values(values)
}

#[cold]
fn fewest_candidates(node: &Node) -> usize {
    to_marks(node).fewest_candidates().index()
}

impl<W: Word> LaneBytes<W> {
    /// Guesses the lowest digit of the lane's cell to branch on, and leaves the other case in `rest`.
    #[inline(always)]
    pub(super) fn split(&mut self, lane: usize, rest: &mut Node) {
        let choice = usize::from(*self.byte(lane, CHOICE));
        let cell = match BOX_CELLS.as_flattened().get(choice / 16 * 9 + choice % 16) {
            Some(&cell) => cell,
            None => fewest_candidates(&self.get(lane)),
        };
        *rest = self.get(lane);
        // The cell has two candidates or more, so the lowest is not the nine.
        let digits = self.byte(lane, cell);
        rest[cell] = *digits & digits.wrapping_sub(1);
        *digits &= digits.wrapping_neg();
        *self.byte(lane, NINES + cell / 8) &= !(1 << (cell % 8));
    }

    /// Transposes every lane's candidates into nodes.
    #[inline(always)]
    pub(super) fn store_nodes(&mut self, sliced: &Sliced<W>, choice: &Choice<W>) {
        let cells = &sliced.candidates;
        self.gather(
            CHOICE + 1,
            #[inline(always)]
            |byte| {
                let mut words = *choice;
                if byte < NINES {
                    words.copy_from_slice(&cells[byte][..8]);
                } else if byte < CHOICE {
                    for k in 0..8 {
                        words[k] = cells[((byte - NINES) * 8 + k).min(80)][8];
                    }
                }
                words
            },
        );
    }

    /// Transposes every lane's node into candidates.
    #[inline(always)]
    pub(super) fn load_nodes(&mut self, sliced: &mut Sliced<W>) {
        let cells = &mut sliced.candidates;
        self.scatter(
            CHOICE,
            #[inline(always)]
            |byte, words| {
                if byte < NINES {
                    cells[byte][..8].copy_from_slice(&words);
                } else {
                    for k in 0..8 {
                        if let Some(digits) = cells.get_mut((byte - NINES) * 8 + k) {
                            digits[8] = words[k];
                        }
                    }
                }
            },
        );
        sliced.summarise();
    }
}
