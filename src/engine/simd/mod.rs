//! The instruction sets, and the one place that asks the CPU which it has.

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::Pod;
pub(super) use portable::Portable;

use super::boxes::Bits;

#[cfg(target_endian = "big")]
compile_error!("the engines' packed layouts assume a little-endian CPU");

/// The lanes of the widest word.
pub(super) const MOST_LANES: usize = 512;

/// One yes/no fact about each of many puzzles: a vector in which bit `k` belongs to *lane* `k`.
///
/// A word is made of 128-bit blocks, each of two 64-bit *limbs*.
pub(super) trait Word: Bits + Pod + Send + Sync {
    const LIMBS: usize = size_of::<Self>() / 8;
    const LANES: usize = Self::LIMBS * 64;

    /// The word with `limb` in every limb.
    fn splat(limb: u64) -> Self;

    /// Shifts each limb towards its high bits.
    fn shift_left(self, by: i32) -> Self;

    /// Shifts each limb towards its low bits.
    fn shift_right(self, by: i32) -> Self;

    /// In each block, interleaves the bytes of the two low limbs, then those of the two high limbs.
    fn zip(self, other: Self) -> [Self; 2];

    /// Runs `work`, which must be `#[inline(always)]`, as a function compiled for this word's instructions.
    fn enable<R>(work: impl FnOnce() -> R) -> R;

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
    fn blocks(&self) -> &[[u8; 16]] {
        bytemuck::cast_slice(std::slice::from_ref(self))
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
pub(super) struct Lanes<W> {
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

/// Hints that `value` is about to be used, on CPUs for which stable Rust has such a hint.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(value);
}

/// Something to build from whichever [`Word`] an instruction set has.
pub(super) trait WithWord {
    type Output;
    fn with<W: Word>() -> Self::Output;
}

/// An instruction set for the batch engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simd {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

impl Simd {
    /// From the slowest to the fastest.
    pub(crate) const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// The fastest that this CPU runs.
    pub(crate) fn detect() -> Self {
        Self::ALL.into_iter().rfind(|simd| simd.is_supported()).unwrap_or(Self::Portable)
    }

    pub(crate) fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Neon => cfg!(target_arch = "aarch64"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::has_avx2(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::has_avx512(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Builds `B` from this set's word, or from the portable word if the CPU lacks the set.
    pub(super) fn build<B: WithWord>(self) -> B::Output {
        let native = match self {
            #[cfg(target_arch = "aarch64")]
            Self::Neon if self.is_supported() => Some(B::with::<neon::Neon>()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::with_avx2::<B>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::with_avx512::<B>(),
            _ => None,
        };
        native.unwrap_or_else(B::with::<Portable<2>>)
    }

    /// Runs `work`, which must be `#[inline(always)]`, with the bit counting and three-operand
    /// instructions that come with AVX2, where this set includes them.
    #[inline(always)]
    pub(crate) fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 | Self::Avx512 => x86::enable_avx2_if_present(work),
            _ => work(),
        }
    }
}
