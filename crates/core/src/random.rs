//! Seeded randomness that never changes: stored seeds depend on every step here.
//!
//! Only the raw ChaCha8 stream comes from a library. Drawing from a range and shuffling are written
//! out, because libraries may change theirs between releases.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// One of the 2⁶⁴ independent streams that a seed has.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(stream);
        Self(chacha)
    }

    /// A uniform draw from `0..bound`, by Lemire's multiply-and-reject. `bound` is 1 to 2³² − 1.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!((1..=u32::MAX as usize).contains(&bound));
        let bound = bound as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// Fisher–Yates, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The FNV-1a hash of some pieces, end to end. It names a stream by content, so that a puzzle gets the same
/// numbers on any thread and in any shard.
#[inline]
pub fn stream_of(pieces: &[&[u8]]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    pieces.iter().copied().flatten().fold(0xcbf2_9ce4_8422_2325, mix)
}
