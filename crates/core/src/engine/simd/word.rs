//! The vector that the kernel is written for, whatever its width.

use std::ops::Not;

use bytemuck::Pod;

use super::step::Step;
use crate::engine::boxes::Bits;

/// The lanes of the widest word.
pub(in crate::engine) const MOST_LANES: usize = 512;

/// One yes/no fact about each of many puzzles: a vector in which bit `k` belongs to *lane* `k`.
///
/// A word is made of 128-bit blocks, each of two 64-bit *limbs*.
pub trait Word: Bits + Not<Output = Self> + Pod + Send + Sync {
    const LIMBS: usize = size_of::<Self>() / 8;
    const LANES: usize = Self::LIMBS * 64;
    /// AVX-512, the one word of this width, has twice the registers of AVX2.
    const HAS_SPARE_REGISTERS: bool = Self::LANES == MOST_LANES;

    /// The word with `limb` in every limb.
    fn splat(limb: u64) -> Self;

    /// Shifts each limb towards its high bits.
    fn shift_left(self, by: i32) -> Self;

    /// Shifts each limb towards its low bits.
    fn shift_right(self, by: i32) -> Self;

    /// In each block, interleaves the bytes of the two low limbs, then those of the two high limbs.
    fn zip(self, other: Self) -> [Self; 2];

    /// Runs `work` in the function of `S` that is compiled for this word's instructions. Call it through `step!`.
    #[inline(always)]
    fn enable<S: Step, R>(work: impl FnOnce() -> R) -> R {
        S::baseline(work)
    }

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(!0)
    }

    /// The word of the first `lanes` lanes.
    #[inline(always)]
    fn first(lanes: usize) -> Self {
        let mut word = Self::none();
        for (limb, bits) in word.limbs_mut().iter_mut().enumerate() {
            *bits = !u64::MAX.unbounded_shl(lanes.saturating_sub(limb * 64) as u32);
        }
        word
    }

    #[inline(always)]
    fn limbs(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn limbs_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [[u8; 16]] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    fn has(&self, lane: usize) -> bool {
        self.limbs()[lane / 64] >> (lane % 64) & 1 != 0
    }

    #[inline(always)]
    fn insert(&mut self, lane: usize) {
        self.insert_if(lane, true);
    }

    #[inline(always)]
    fn remove(&mut self, lane: usize) {
        self.remove_if(lane, true);
    }

    /// Takes no branch, for conditions that the CPU cannot predict.
    #[inline(always)]
    fn insert_if(&mut self, lane: usize, condition: bool) {
        self.limbs_mut()[lane % Self::LANES / 64] |= u64::from(condition) << (lane % 64);
    }

    #[inline(always)]
    fn remove_if(&mut self, lane: usize, condition: bool) {
        self.limbs_mut()[lane % Self::LANES / 64] &= !(u64::from(condition) << (lane % 64));
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.limbs().iter().map(|limb| limb.count_ones() as usize).sum()
    }

    /// The lanes whose bit is set, lowest first.
    #[inline(always)]
    fn lanes(self) -> Lanes<Self> {
        Lanes { word: self, limb: 0, bits: self.limbs()[0] }
    }
}

/// The lanes of a word whose bit is set.
pub struct Lanes<W> {
    word: W,
    limb: usize,
    /// What is left of that limb.
    bits: u64,
}

impl<W: Word> Iterator for Lanes<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.bits = *self.word.limbs().get(self.limb + 1)?;
            self.limb += 1;
        }
        let lane = self.limb * 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(lane)
    }
}

/// Something to build from whichever [`Word`] an instruction set has.
pub trait WithWord {
    type Output;
    fn with<W: Word>() -> Self::Output;
}

/// Arrays of words with no lane set. Written out with [`Word::none`], they would be unrolled into thousands
/// of stores, which are slow to compile.
#[inline(always)]
pub(in crate::engine) fn zeroed<T: Pod>() -> T {
    T::zeroed()
}
