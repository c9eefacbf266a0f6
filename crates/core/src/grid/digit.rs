//! Digits and sets of them.

use std::fmt;

use super::set::bit_set;

/// A digit from 1 to 9.
///
/// ```
/// use ninefold::Digit;
///
/// assert_eq!(Digit::new(7).map(Digit::get), Some(7));
/// assert_eq!(Digit::new(0), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if it is from 1 to 9.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=9) { Some(Self(value)) } else { None }
    }

    /// The value, from 1 to 9.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The digit at a position from 0 to 8.
    #[inline]
    #[doc(hidden)]
    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(index as u8 + 1)
    }

    /// The position from 0 to 8.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    #[inline]
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self::from_index)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

bit_set! {
    /// A set of digits: bit 0 stands for 1, and bit 8 for 9.
    DigitSet(u16) of 9 Digit
}
