//! Small sets held in one integer.

/// Defines a set of `$item`s in which bit `item.index()` stands for `item`.
macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident($bits:ty) of $size:literal $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name($bits);

        impl $name {
            pub const EMPTY: Self = Self(0);
            pub const ALL: Self = Self((1 << $size) - 1);

            #[inline]
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits & Self::ALL.0)
            }
            #[inline]
            pub const fn bits(self) -> $bits {
                self.0
            }
            #[inline]
            pub const fn only(item: $item) -> Self {
                Self(1 << item.index())
            }
            #[inline]
            pub const fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 != 0
            }
            #[inline]
            pub const fn insert(&mut self, item: $item) {
                self.0 |= Self::only(item).0;
            }
            #[inline]
            pub const fn remove(&mut self, item: $item) {
                self.0 &= !Self::only(item).0;
            }
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
            /// The smallest member.
            #[inline]
            pub const fn first(self) -> Option<$item> {
                if self.0 == 0 { None } else { Some(<$item>::from_index(self.0.trailing_zeros() as usize)) }
            }
            /// The member, if there is exactly one.
            #[inline]
            pub const fn single(self) -> Option<$item> {
                if self.0 & self.0.wrapping_sub(1) == 0 { self.first() } else { None }
            }
            /// The members, smallest first.
            #[inline]
            pub fn iter(mut self) -> impl Iterator<Item = $item> + Clone {
                std::iter::from_fn(move || {
                    let item = self.first()?;
                    self.0 &= self.0 - 1;
                    Some(item)
                })
            }
        }

        impl std::ops::BitAnd for $name {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }
        impl std::ops::BitOr for $name {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
        impl std::ops::Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
        impl std::ops::BitAndAssign for $name {
            #[inline]
            fn bitand_assign(&mut self, other: Self) {
                *self = *self & other;
            }
        }
        impl std::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }
        impl std::ops::SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
        impl FromIterator<$item> for $name {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::EMPTY, |set, item| set | Self::only(item))
            }
        }
    };
}
pub(super) use bit_set;
