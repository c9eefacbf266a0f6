//! The instruction sets, and the one place that asks the CPU which it has.

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod step;
mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use portable::Portable;
pub use step::Step;
pub(crate) use step::step;
pub(super) use word::{Lanes, MOST_LANES, zeroed};
pub(crate) use word::{WithWord, Word};

#[cfg(target_endian = "big")]
compile_error!("the engines' packed layouts assume a little-endian CPU");

/// Hints that `value` is about to be used, on CPUs for which stable Rust has such a hint.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(value);
}

/// An instruction set for the batch engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

impl Simd {
    /// From the slowest to the fastest.
    pub const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// The fastest that this CPU runs.
    pub fn detect() -> Self {
        Self::ALL.into_iter().rfind(|simd| simd.is_supported()).unwrap_or(Self::Portable)
    }

    pub fn is_supported(self) -> bool {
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

    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Builds `B` from this set's word, or from the portable word if the CPU lacks the set.
    pub(crate) fn build<B: WithWord>(self) -> B::Output {
        let native = match self {
            #[cfg(target_arch = "aarch64")]
            Self::Neon if self.is_supported() => Some(B::with::<neon::Neon>()),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::with_avx2::<B>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::with_avx512::<B>(),
            _ => None,
        };
        native.unwrap_or_else(B::with::<Portable<1>>)
    }

    /// Runs `work`, which must be `#[inline(always)]`, with the bit counting and three-operand
    /// instructions that come with AVX2, where this set includes them.
    #[inline(always)]
    pub fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 | Self::Avx512 => x86::enable_avx2_if_present(work),
            _ => work(),
        }
    }
}
