//! The NEON word. Every AArch64 CPU has these instructions.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::word::Word;
use crate::engine::boxes::Bits;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Neon(uint64x2_t);

// SAFETY: a transparent wrapper of an integer vector, in which any bits are valid.
unsafe impl bytemuck::Zeroable for Neon {}
// SAFETY: as above, and it has no padding.
unsafe impl bytemuck::Pod for Neon {}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for Neon {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: NEON is part of AArch64.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
operators!(BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64);

impl Not for Neon {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all()
    }
}

impl Bits for Neon {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: NEON is part of AArch64.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }
}

impl Word for Neon {
    #[inline(always)]
    fn splat(limb: u64) -> Self {
        // SAFETY: NEON is part of AArch64.
        Self(unsafe { vdupq_n_u64(limb) })
    }

    #[inline(always)]
    fn shift_left(self, by: i32) -> Self {
        // SAFETY: NEON is part of AArch64.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(by.into())) })
    }

    #[inline(always)]
    fn shift_right(self, by: i32) -> Self {
        self.shift_left(-by)
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let (a, b): (uint8x16_t, uint8x16_t) = (bytemuck::cast(self), bytemuck::cast(other));
        // SAFETY: NEON is part of AArch64.
        unsafe { [bytemuck::cast(vzip1q_u8(a, b)), bytemuck::cast(vzip2q_u8(a, b))] }
    }
}
