//! A word for any CPU, of the 128-bit vectors that nearly all have, or else of plain integers.

#![allow(unsafe_code)]

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::cast;
use wide::{u8x16, u64x2};

use super::word::Word;
use crate::engine::boxes::Bits;

/// `N` blocks of 128 lanes. Tests use it to try lane counts that their CPU has no vector for.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::engine) struct Portable<const N: usize>([u64x2; N]);

// SAFETY: a transparent wrapper of an array of `Pod` vectors, which is `Pod` at any length.
unsafe impl<const N: usize> bytemuck::Zeroable for Portable<N> {}
// SAFETY: as above.
unsafe impl<const N: usize> bytemuck::Pod for Portable<N> {}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Portable<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|block| self.0[block].$method(other.0[block])))
            }
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Portable<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all()
    }
}

impl<const N: usize> Bits for Portable<N> {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(from_fn(|block| self.0[block] & !other.0[block]))
    }
}

impl<const N: usize> Word for Portable<N> {
    #[inline(always)]
    fn splat(limb: u64) -> Self {
        Self([u64x2::splat(limb); N])
    }

    #[inline(always)]
    fn shift_left(self, by: i32) -> Self {
        Self(self.0.map(|block| block << by as u32))
    }

    #[inline(always)]
    fn shift_right(self, by: i32) -> Self {
        Self(self.0.map(|block| block >> by as u32))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let bytes = |block: usize| (cast::<_, u8x16>(self.0[block]), cast::<_, u8x16>(other.0[block]));
        let low = from_fn(|block| cast(u8x16::interleave_low(bytes(block).0, bytes(block).1)));
        let high = from_fn(|block| cast(u8x16::interleave_high(bytes(block).0, bytes(block).1)));
        [Self(low), Self(high)]
    }
}
