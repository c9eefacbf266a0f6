//! AVX2 and AVX-512 words.
//!
//! The two types are private. Other code gets at them only through [`with_avx2`] and [`with_avx512`],
//! which ask the CPU first; so wherever one of their methods runs, its instructions exist.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::step::Step;
use super::word::{WithWord, Word};
use crate::engine::boxes::Bits;

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
}

pub(super) fn with_avx2<B: WithWord>() -> Option<B::Output> {
    has_avx2().then(B::with::<Avx2>)
}

pub(super) fn with_avx512<B: WithWord>() -> Option<B::Output> {
    has_avx512().then(B::with::<Avx512>)
}

#[inline(always)]
pub(super) fn enable_avx2_if_present<R>(work: impl FnOnce() -> R) -> R {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    // SAFETY: the CPU is asked first.
    if has_avx2() { unsafe { with_avx2(work) } } else { work() }
}

#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    let (start, size) = (std::ptr::from_ref(value).cast::<i8>(), size_of::<T>());
    for offset in (0..size).step_by(64) {
        // SAFETY: every x86-64 CPU has this hint, and it cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(offset)) }
    }
}

/// Defines a word from the names of its intrinsics.
macro_rules! word {
    (
        $word:ident($vector:ty) runs in $compiled:ident;
        $($operator:ident $method:ident $intrinsic:ident),*;
        $and_not:ident, $splat:ident, $left:ident, $right:ident, $zip_low:ident, $zip_high:ident;
        $($ternary:ident($($input:ident),*) = $table:expr;)*
    ) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        struct $word($vector);

        // SAFETY: a transparent wrapper of an integer vector, in which any bits are valid.
        unsafe impl bytemuck::Zeroable for $word {}
        // SAFETY: as above, and it has no padding.
        unsafe impl bytemuck::Pod for $word {}

        $(impl $operator for $word {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the CPU was asked; see the module's note.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl Not for $word {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::all()
            }
        }

        impl Bits for $word {
            #[inline(always)]
            fn without(self, other: Self) -> Self {
                // SAFETY: the CPU was asked.
                Self(unsafe { $and_not(other.0, self.0) })
            }

            $(#[inline(always)]
            fn $ternary($($input: Self),*) -> Self {
                // SAFETY: the CPU was asked.
                Self(unsafe { _mm512_ternarylogic_epi64::<{ $table }>($($input.0),*) })
            })*
        }

        impl Word for $word {
            #[inline(always)]
            fn splat(limb: u64) -> Self {
                // SAFETY: the CPU was asked.
                Self(unsafe { $splat(limb as i64) })
            }

            #[inline(always)]
            fn shift_left(self, by: i32) -> Self {
                // SAFETY: the CPU was asked.
                Self(unsafe { $left(self.0, _mm_cvtsi32_si128(by)) })
            }

            #[inline(always)]
            fn shift_right(self, by: i32) -> Self {
                // SAFETY: the CPU was asked.
                Self(unsafe { $right(self.0, _mm_cvtsi32_si128(by)) })
            }

            #[inline(always)]
            fn zip(self, other: Self) -> [Self; 2] {
                // SAFETY: the CPU was asked.
                unsafe { [Self($zip_low(self.0, other.0)), Self($zip_high(self.0, other.0))] }
            }

            #[inline(always)]
            fn enable<S: Step, R>(work: impl FnOnce() -> R) -> R {
                // SAFETY: the CPU was asked.
                unsafe { S::$compiled(work) }
            }
        }
    };
}

word! {
    Avx2(__m256i) runs in avx2;
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256;
    _mm256_andnot_si256, _mm256_set1_epi64x, _mm256_sll_epi64, _mm256_srl_epi64,
    _mm256_unpacklo_epi8, _mm256_unpackhi_epi8;
}

// The three inputs' columns in a truth table, from which `vpternlog` computes any function of them.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

word! {
    Avx512(__m512i) runs in avx512;
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512;
    _mm512_andnot_si512, _mm512_set1_epi64, _mm512_sll_epi64, _mm512_srl_epi64,
    _mm512_unpacklo_epi8, _mm512_unpackhi_epi8;
    any(a, b, c) = A | B | C;
    majority(a, b, c) = (A & B) | ((A | B) & C);
    or_both(self, b, c) = A | (B & C);
    or_without(self, b, c) = A | (B & !C);
    without_both(self, b, c) = A & !(B & C);
    blend(self, b, c) = (A & !C) | (B & C);
}
