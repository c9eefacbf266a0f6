//! Turning words, which hold one bit of every lane, into 64-bit *pieces* of one lane each, and back.
//!
//! Eight *groups* of eight words make one piece of every lane: word `k` of group `g` is bit `k` of
//! byte `g`. Three rounds of shifts gather the bytes, and three or four of byte shuffles the pieces.

use crate::engine::simd::Word;

/// The most pieces that a lane has.
pub(super) const PIECES: usize = 12;

/// The pieces of all lanes, left where the shuffles put them:
///
/// ```text
/// lane number, bits    … 8 7 | 6 5 4 | 3 | 2 1 0
///                      block |   q   | h |   j
///
/// its piece k is limb  2 × block + h  of word  [8 × j + q][k]
/// ```
pub(super) struct Pieces<W>([[W; PIECES]; 64]);

/// Transposes the 8×8 bits at each byte position of eight words.
#[inline(always)]
fn transpose_bits<W: Word>(mut v: [W; 8]) -> [W; 8] {
    for (by, mask, firsts) in [
        (1, 0x5555_5555_5555_5555, [0, 2, 4, 6]),
        (2, 0x3333_3333_3333_3333, [0, 1, 4, 5]),
        (4, 0x0f0f_0f0f_0f0f_0f0f, [0, 1, 2, 3]),
    ] {
        for a in firsts {
            let differs = (v[a].shift_right(by as i32) ^ v[a + by]) & W::splat(mask);
            v[a + by] = v[a + by] ^ differs;
            v[a] = v[a] ^ differs.shift_left(by as i32);
        }
    }
    v
}

/// A perfect shuffle of the 128 bytes in each block of eight words: it rotates the seven bits that
/// number a byte by one. Three of these and then four more leave everything as it was.
#[inline(always)]
fn shuffle_bytes<W: Word>(v: [W; 8]) -> [W; 8] {
    let ([a, b], [c, d], [e, f], [g, h]) = (v[0].zip(v[4]), v[1].zip(v[5]), v[2].zip(v[6]), v[3].zip(v[7]));
    [a, b, c, d, e, f, g, h]
}

impl<W: Word> Pieces<W> {
    pub(super) fn new() -> Self {
        Self([[W::none(); PIECES]; 64])
    }

    /// Fills piece `piece` of every lane from the first `groups` of its eight groups.
    #[inline(always)]
    pub(super) fn gather(&mut self, piece: usize, groups: usize, group: impl Fn(usize) -> [W; 8]) {
        let mut bytes = [[W::none(); 8]; 8];
        for g in 0..groups {
            let v = transpose_bits(group(g));
            for j in 0..8 {
                bytes[j][g] = v[j];
            }
        }
        for j in 0..8 {
            let v = shuffle_bytes(shuffle_bytes(shuffle_bytes(bytes[j])));
            for q in 0..8 {
                self.0[8 * j + q][piece] = v[q];
            }
        }
    }

    /// The reverse of [`Self::gather`]: hands each of the first `groups` groups to `receive`.
    #[inline(always)]
    pub(super) fn scatter(&self, piece: usize, groups: usize, mut receive: impl FnMut(usize, [W; 8])) {
        let mut bytes = [[W::none(); 8]; 8];
        for j in 0..8 {
            let mut v = [W::none(); 8];
            for q in 0..8 {
                v[q] = self.0[8 * j + q][piece];
            }
            v = shuffle_bytes(shuffle_bytes(shuffle_bytes(shuffle_bytes(v))));
            for g in 0..8 {
                bytes[g][j] = v[g];
            }
        }
        for g in 0..groups {
            receive(g, transpose_bits(bytes[g]));
        }
    }

    /// The word and limb that hold a lane's pieces.
    #[inline(always)]
    fn locate(lane: usize) -> (usize, usize) {
        (8 * (lane & 7) + (lane >> 4 & 7), (2 * (lane >> 7) + (lane >> 3 & 1)) % W::LIMBS)
    }

    /// A lane's first `N` pieces.
    #[inline(always)]
    pub(super) fn get<const N: usize>(&self, lane: usize) -> [u64; N] {
        let (word, limb) = Self::locate(lane);
        let mut pieces = [0; N];
        for k in 0..N {
            pieces[k] = self.0[word][k].limbs()[limb];
        }
        pieces
    }

    #[inline(always)]
    pub(super) fn set<const N: usize>(&mut self, lane: usize, pieces: &[u64; N]) {
        for k in 0..N {
            *self.piece_mut(lane, k) = pieces[k];
        }
    }

    #[inline(always)]
    pub(super) fn piece_mut(&mut self, lane: usize, piece: usize) -> &mut u64 {
        let (word, limb) = Self::locate(lane);
        &mut self.0[word][piece].limbs_mut()[limb]
    }
}
