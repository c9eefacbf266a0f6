//! A word of plain integers, for any CPU. The compiler vectorises it where it can.

#![allow(unsafe_code)]

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Bits, Word};

/// `N` limbs, an even number. Tests use it to try lane counts that their CPU has no vector for.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(in crate::engine) struct Portable<const N: usize>([u64; N]);

// SAFETY: it holds only integers.
unsafe impl<const N: usize> bytemuck::Zeroable for Portable<N> {}
// SAFETY: it holds only integers, and an even number of them (see `LIMBS`) leaves no padding.
unsafe impl<const N: usize> bytemuck::Pod for Portable<N> {}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Portable<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|limb| self.0[limb].$method(other.0[limb])))
            }
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Bits for Portable<N> {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(from_fn(|limb| self.0[limb] & !other.0[limb]))
    }
}

impl<const N: usize> Word for Portable<N> {
    const LIMBS: usize = if N.is_multiple_of(2) { N } else { panic!("a word is whole 128-bit blocks") };

    #[inline(always)]
    fn splat(limb: u64) -> Self {
        Self([limb; N])
    }

    #[inline(always)]
    fn shift_left(self, by: i32) -> Self {
        Self(self.0.map(|limb| limb << by))
    }

    #[inline(always)]
    fn shift_right(self, by: i32) -> Self {
        Self(self.0.map(|limb| limb >> by))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let mut zipped = [self; 2];
        for (block, (a, b)) in self.blocks().iter().zip(other.blocks()).enumerate() {
            for (half, word) in zipped.iter_mut().enumerate() {
                word.blocks_mut()[block] = from_fn(|at| [a, b][at % 2][8 * half + at / 2]);
            }
        }
        zipped
    }

    #[inline(never)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
