//! Compiling each step of the kernel as a function of its own, under a name that a profiler shows.
//!
//! A function can use an instruction set only if it is marked with it, and a generic function cannot be.
//! So each step has a marked function for each set, and a word calls the one that it needs.

#![allow(unsafe_code)]

/// The functions of one step. Each only calls `work`, which is inlined into it.
pub trait Step {
    fn baseline<R>(work: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must have AVX2, BMI1, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<R>(work: impl FnOnce() -> R) -> R;

    /// # Safety
    /// The CPU must have those, and AVX-512 F and BW.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<R>(work: impl FnOnce() -> R) -> R;
}

/// `step!(W, Name, work)` evaluates `work` in a function that is compiled for the word `W`, and has
/// `Name` in its symbol. All that `work` calls must be `#[inline(always)]`, or a step itself.
macro_rules! step {
    ($word:ty, $name:ident, $work:expr) => {{
        struct $name;

        #[allow(unsafe_code)]
        impl $crate::engine::Step for $name {
            #[inline(never)]
            fn baseline<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            #[inline(never)]
            unsafe fn avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
            #[inline(never)]
            unsafe fn avx512<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }

        <$word>::enable::<$name, _>(
            #[inline(always)]
            || $work,
        )
    }};
}
pub(crate) use step;
