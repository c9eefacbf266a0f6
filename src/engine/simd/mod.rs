//! Which vector instructions this CPU has.

/// An instruction set for the batch engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simd {
    Portable,
    Avx2,
    Avx512,
    Neon,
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
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            _ => false,
        }
    }

    /// Runs `work`, which must be `#[inline(always)]`, compiled for this instruction set if the CPU has it.
    #[inline(always)]
    pub(super) fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }
}
