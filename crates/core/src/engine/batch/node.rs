//! One lane's state as 48 bytes, the form in which a search keeps and splits it.
//!
//! A node is the six [bands](crate::engine::bands). Two of their spare bytes hold a guess that is yet to be made:
//!
//! ```text
//! byte  7   the cell: band × 64 + stack × 16 + row × 4 + column
//! byte 15   low half: the digit to put there, or 0 for no guess    high half: the cell's other digit
//! ```

use bytemuck::cast;

use super::sliced::Sliced;
use super::transpose::LaneBytes;
use crate::engine::bands::{Bands, TriadGuess};
use crate::engine::bitboard;
use crate::engine::job::Puzzles;
use crate::engine::simd::{Word, step};
use crate::grid::{Cell, Digit, DigitSet, Marks};

const CELL: usize = 7;
const DIGITS: usize = 15;
/// The last byte is spare.
const BYTES: usize = 47;

pub(super) type Node = [u8; 48];

/// A node for each lane.
pub(super) type Nodes<W> = LaneBytes<W, 3>;

/// The candidates of a node, with its guess made.
pub(super) fn to_marks(node: &Node, puzzle: &Marks) -> Marks {
    let mut marks = bitboard::candidates(&Bands(cast(*node)), puzzle);
    if let Some(digit) = Digit::new(node[DIGITS] & 15) {
        let [column, row, stack, band] = [0, 2, 4, 6].map(|shift| usize::from(node[CELL] >> shift & 3));
        marks[Cell::from_index(band * 27 + row * 9 + stack * 3 + column)] = DigitSet::only(digit);
    }
    marks
}

/// The solution on the other side of the symmetric guess at `rest` that led to `solved`.
#[inline(always)]
pub(super) fn mirrored(solved: &Node, rest: &Node) -> Node {
    cast(Bands(cast(*solved)).mirrored(Bands(cast(*rest))).0)
}

impl<W: Word> Nodes<W> {
    /// Copies a lane's node straight to where it is wanted: a stop on the stack would stall the CPU.
    #[inline(always)]
    pub(super) fn read(&mut self, lane: usize, node: &mut Node) {
        for (k, piece) in node.as_chunks_mut().0.iter_mut().enumerate() {
            *piece = *self.piece(lane, k);
        }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, lane: usize, node: &Node) {
        for (k, piece) in node.as_chunks().0.iter().enumerate() {
            *self.piece(lane, k) = *piece;
        }
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, lane: usize, source: &mut Self, from: usize) {
        for k in 0..3 {
            *self.piece(lane, k) = *source.piece(from, k);
        }
    }

    /// Leaves a stuck lane with the first side of its guess, and puts the second in `rest`. Returns whether it has one.
    #[inline(always)]
    pub(super) fn split_at_pair(&mut self, lane: usize, rest: &mut Node) -> bool {
        self.read(lane, rest);
        let digits = self.piece(lane, 0)[DIGITS];
        rest[DIGITS] = digits >> 4;
        digits != 0
    }

    /// Parts a lane and its copy in `rest` by the fallback of the puzzle at `index`.
    #[inline(always)]
    pub(super) fn split_without_pair(
        &mut self,
        lane: usize,
        rest: &mut Node,
        puzzles: &Puzzles<'_>,
        index: usize,
    ) {
        step!(W, SplitWithoutPair, {
            // Reading `rest`, which was just written in part, would stall the CPU.
            let mut node = [0; 48];
            self.read(lane, &mut node);
            let bands = Bands(cast(node));
            let TriadGuess { band, through, others } = puzzles.guess_without_pair(index, &bands);
            rest.as_chunks_mut().0[band] = (bands.0[band] & !through).to_le_bytes();
            self.piece(lane, band / 2).as_chunks_mut().0[band % 2] = (bands.0[band] & !others).to_le_bytes();
        });
    }

    /// Transposes every lane's state into its node.
    pub(super) fn store_nodes(&mut self, sliced: &Sliced<W>) {
        let bytes = sliced.bands.as_flattened().as_chunks::<8>().0;
        step!(
            W,
            UnsliceNodes,
            self.gather(
                BYTES,
                #[inline(always)]
                |byte| bytes[byte]
            )
        );
    }

    /// Transposes every lane's node into its bands.
    pub(super) fn load_nodes(&mut self, sliced: &mut Sliced<W>) {
        let bytes = sliced.bands.as_flattened_mut().as_chunks_mut::<8>().0;
        step!(
            W,
            SliceNodes,
            self.scatter(
                BYTES,
                #[inline(always)]
                |byte, words| bytes[byte] = words
            )
        );
    }
}
