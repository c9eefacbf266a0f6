//! The families of chains, and how a chain's length makes its rating.

use crate::logic::rating::{Rating, Scale};
use crate::logic::technique::Technique;

/// A kind of search, all of whose chains are ranked together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// Chains and cycles with no branches.
    Simple,
    Nishio,
    Multiple,
    Dynamic,
    Plus,
    /// A run that has stalled tries the `inner` families in turn.
    Nested {
        base: u8,
        inner: &'static [Family],
    },
}

const LEVEL_2: Family = Family::Nested { base: 95, inner: &[Family::Simple] };
const LEVEL_3: Family = Family::Nested { base: 100, inner: &[Family::Simple, Family::Multiple] };
const LEVEL_4: Family = Family::Nested { base: 105, inner: &[Family::Dynamic] };

impl Family {
    /// The levels of nesting, in the order that they are tried.
    pub(crate) fn nested(scale: Scale) -> &'static [Self] {
        match scale {
            Scale::Classic => {
                &[LEVEL_2, LEVEL_3, LEVEL_4, Self::Nested { base: 110, inner: &[Self::Dynamic, LEVEL_2] }]
            }
            Scale::Sukaku => &[
                LEVEL_2,
                LEVEL_3,
                LEVEL_4,
                Self::Nested { base: 105, inner: &[Self::Plus] },
                Self::Nested { base: 105, inner: &[LEVEL_2] },
                Self::Nested { base: 105, inner: &[LEVEL_3] },
            ],
        }
    }

    /// Its technique. Simple chains have several, of which this is the first.
    pub(super) fn technique(self) -> Technique {
        match self {
            Self::Simple => Technique::XCycle,
            Self::Nishio => Technique::Nishio,
            Self::Multiple => Technique::MultipleChains,
            Self::Dynamic => Technique::DynamicChain,
            Self::Plus => Technique::DynamicChainPlus,
            Self::Nested { .. } => Technique::NestedChain,
        }
    }

    /// The rating of its shortest chains.
    pub(crate) fn base(self) -> Rating {
        match self {
            Self::Nested { base, .. } => Rating::from_tenths(base),
            _ => self.technique().rating(),
        }
    }

    /// Whether a run that has stalled looks for pointing, claiming, pairs and X-Wings.
    pub(super) fn uses_patterns(self) -> bool {
        matches!(self, Self::Plus | Self::Nested { .. })
    }

    pub(super) fn inner(self) -> &'static [Self] {
        if let Self::Nested { inner, .. } = self { inner } else { &[] }
    }
}

/// Adds a tenth for each of 6, 8, 10, 14, 18, 26, 34, … that `length` exceeds. Each of those is twice the
/// last but one, less 2.
#[inline]
pub(super) fn rating_at(base: Rating, length: u32) -> Rating {
    let (mut tenths, mut limits) = (base.tenths(), (6, 8));
    while u64::from(length) > limits.0 {
        (tenths, limits) = (tenths + 1, (limits.1, 2 * limits.0 - 2));
    }
    Rating::from_tenths(tenths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tenth_is_added_past_each_limit() {
        let limits = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770, 1026, 1538, 2050];
        for (tenths, limit) in (70..).zip(limits) {
            assert_eq!(rating_at(Rating::from_tenths(70), limit).tenths(), tenths);
            assert_eq!(rating_at(Rating::from_tenths(70), limit + 1).tenths(), tenths + 1);
        }
    }
}
