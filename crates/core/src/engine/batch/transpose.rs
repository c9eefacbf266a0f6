//! Turning words, which hold one bit of every lane, into the bytes of one lane each, and back.
//!
//! Each byte of a lane comes from eight words, lowest bit first. Three rounds of shifts gather those
//! bits into bytes, and four rounds of shuffles gather sixteen bytes into a lane's *piece*.

use crate::engine::simd::{Word, zeroed};

/// `PIECES` × 16 bytes for each lane, left where the shuffles put them: piece `k` of a lane is
/// 128-bit block `lane / 128` of `words[lane % 128][k]`.
pub(crate) struct LaneBytes<W, const PIECES: usize = 6> {
    words: [[W; PIECES]; 128],
    /// One piece, halfway: byte `p` of `halfway[j][g]` is byte `g` of lane `8p + j`.
    halfway: [[W; 16]; 8],
}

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

/// Transposes the 16×16 bytes in each block of sixteen words, half at a time so as to stay in registers.
#[inline(always)]
fn transpose_bytes<W: Word>(read: impl Fn(usize) -> W, mut write: impl FnMut(usize, W)) {
    transpose_half::<W, 0>(&read, &mut write);
    transpose_half::<W, 1>(&read, &mut write);
}

#[inline(always)]
fn transpose_half<W: Word, const HALF: usize>(read: &impl Fn(usize) -> W, write: &mut impl FnMut(usize, W)) {
    let mut v = [W::none(); 8];
    for k in 0..8 {
        v[k] = read(k).zip(read(k + 8))[HALF];
    }
    for _ in 0..3 {
        let ([a, b], [c, d], [e, f], [g, h]) =
            (v[0].zip(v[4]), v[1].zip(v[5]), v[2].zip(v[6]), v[3].zip(v[7]));
        v = [a, b, c, d, e, f, g, h];
    }
    for k in 0..8 {
        write(8 * HALF + k, v[k]);
    }
}

impl<W: Word, const PIECES: usize> LaneBytes<W, PIECES> {
    pub(crate) fn new() -> Self {
        Self { words: zeroed(), halfway: zeroed() }
    }

    /// Fills the first `bytes` of every lane, asking `bits_of` for each one's words.
    #[inline(always)]
    pub(crate) fn gather(&mut self, bytes: usize, mut bits_of: impl FnMut(usize) -> [W; 8]) {
        let Self { words, halfway } = self;
        for piece in 0..bytes.div_ceil(16) {
            for g in 0..16.min(bytes - 16 * piece) {
                let v = transpose_bits(bits_of(16 * piece + g));
                for j in 0..8 {
                    halfway[j][g] = v[j];
                }
            }
            for j in 0..8 {
                transpose_bytes(
                    #[inline(always)]
                    |g| halfway[j][g],
                    #[inline(always)]
                    |p, word| words[8 * p + j][piece] = word,
                );
            }
        }
    }

    /// The reverse of [`Self::gather`]: hands the words of each of the first `bytes` to `receive`.
    #[inline(always)]
    pub(crate) fn scatter(&mut self, bytes: usize, mut receive: impl FnMut(usize, [W; 8])) {
        let Self { words, halfway } = self;
        for piece in 0..bytes.div_ceil(16) {
            for j in 0..8 {
                transpose_bytes(
                    #[inline(always)]
                    |p| words[8 * p + j][piece],
                    #[inline(always)]
                    |g, word| halfway[j][g] = word,
                );
            }
            for g in 0..16.min(bytes - 16 * piece) {
                let mut v = [W::none(); 8];
                for j in 0..8 {
                    v[j] = halfway[j][g];
                }
                receive(16 * piece + g, transpose_bits(v));
            }
        }
    }

    #[inline(always)]
    pub(crate) fn piece(&mut self, lane: usize, piece: usize) -> &mut [u8; 16] {
        &mut self.words[lane % 128][piece].blocks_mut()[lane % W::LANES / 128]
    }
}
