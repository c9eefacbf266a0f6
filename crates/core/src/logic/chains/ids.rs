//! Sets and tables of numbered candidates. Each has room for `64 * W`.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

/// A candidate's number. Numbers rise by cell, and then by digit.
pub(super) type Id = u16;

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal {
    pub(super) id: Id,
    pub(super) holds: bool,
}

/// Bit `id % 64` of word `id / 64` stands for `id`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(super) struct IdSet<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> IdSet<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub(super) fn only(id: Id) -> Self {
        // Every word is written, as a set that is built in one piece can be read back without a stall.
        Self(array::from_fn(|word| u64::from(usize::from(id / 64) == word) << (id % 64)))
    }

    #[inline(always)]
    pub(super) fn contains(&self, id: Id) -> bool {
        self.0[usize::from(id / 64)] >> (id % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, id: Id) {
        self.0[usize::from(id / 64)] |= 1 << (id % 64);
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, lowest first.
    #[inline(always)]
    pub(super) fn iter(mut self) -> impl Iterator<Item = Id> + Clone {
        let mut words_left = (0..W).fold(0_u32, |left, word| left | u32::from(self.0[word] != 0) << word);
        std::iter::from_fn(move || {
            let at = words_left.trailing_zeros();
            let word = self.0.get_mut(at as usize)?;
            let id = (64 * at + word.trailing_zeros()) as Id;
            *word &= *word - 1;
            words_left ^= u32::from(*word == 0) << at;
            Some(id)
        })
    }
}

/// Defines an operator, and its assigning form, word by word.
macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $trait for IdSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<const W: usize> $assign_trait for IdSet<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for at in 0..W {
                    let ($a, $b) = (self.0[at], other.0[at]);
                    self.0[at] = $word;
                }
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// A value for each candidate.
#[derive(Clone)]
pub(super) struct ById<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> ById<T, W> {
    #[inline]
    pub(super) const fn filled(value: T) -> Self {
        Self([[value; 64]; W])
    }
}

impl<T, const W: usize> Index<Id> for ById<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.0.as_flattened()[usize::from(id)]
    }
}

impl<T, const W: usize> IndexMut<Id> for ById<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(id)]
    }
}
