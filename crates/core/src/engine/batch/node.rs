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
use crate::engine::bands::Bands;
use crate::engine::bitboard;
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
pub(super) fn to_marks(node: &Node, eliminations: Option<&Marks>) -> Marks {
    let mut marks = bitboard::candidates(&Bands(cast(*node)), eliminations);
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

    /// Leaves a stuck lane with the first side of its guess, and puts the second in `rest`.
    /// A node with no pair needs its puzzle's `eliminations`.
    #[inline(always)]
    pub(super) fn split(
        &mut self,
        lane: usize,
        rest: &mut Node,
        eliminations: impl FnOnce() -> Option<Marks>,
    ) {
        self.read(lane, rest);
        match self.piece(lane, 0)[DIGITS] {
            0 => self.split_without_pair(lane, rest, eliminations),
            digits => rest[DIGITS] = digits >> 4,
        }
    }

    #[cold]
    #[inline(never)]
    fn split_without_pair(
        &mut self,
        lane: usize,
        rest: &mut Node,
        eliminations: impl FnOnce() -> Option<Marks>,
    ) {
        step!(W, SplitWithoutPair, {
            let mut first = Bands(cast(*rest));
            let guess = bitboard::triad_to_guess(&first, eliminations().as_ref());
            *rest = cast(first.split(guess).0);
            self.write(lane, &cast(first.0));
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
