//! Dividing the input among several runs.

use std::ops::Range;
use std::str::FromStr;

/// One of several consecutive slices of the whole input. It parses from `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// This shard's part of `0..total`.
    pub fn range(self, total: u64) -> Range<u64> {
        let edge = |index| scale(index, self.count, total);
        edge(self.index)..edge(self.index + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
        match numbers {
            Some((k @ 1.., count)) if k <= count => Ok(Self { index: k - 1, count }),
            _ => Err("expected K/N with K from 1 to N, such as 2/8".into()),
        }
    }
}

/// The place in `0..=to` that matches `position` in `0..=from`.
pub(in crate::read) fn scale(position: u64, from: u64, to: u64) -> u64 {
    (u128::from(position) * u128::from(to) / u128::from(from.max(1))) as u64
}

/// Lays things of some sizes end to end, and returns the part of each that `whole` covers.
pub(in crate::read) fn spread(
    whole: Range<u64>,
    sizes: impl Iterator<Item = u64>,
) -> impl Iterator<Item = Range<u64>> {
    sizes.scan(0_u64, move |offset, size| {
        let within = |position: u64| position.saturating_sub(*offset).min(size);
        let part = within(whole.start)..within(whole.end);
        *offset = offset.saturating_add(size);
        Some(part)
    })
}
