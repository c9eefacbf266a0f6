//! What jobs count for their summaries.

use std::fmt::{self, Display};

use super::words::commas;

/// How many warnings are kept.
const WARNINGS_SHOWN: usize = 10;

/// What a job counts in each chunk. Tallies are merged in input order.
pub trait Tally: Default + Send + 'static {
    fn merge(&mut self, other: Self);
}

impl Tally for () {
    fn merge(&mut self, (): Self) {}
}

/// How often each of a few words came up. It displays as `1,200 unique, 3 multiple`, commonest first.
#[derive(Clone, Debug, Default)]
pub struct Counts(Vec<(&'static str, u64)>);

impl Counts {
    #[inline]
    pub fn add(&mut self, word: &'static str, times: u64) {
        match self.0.iter_mut().find(|entry| entry.0 == word) {
            Some(entry) => entry.1 += times,
            None if times > 0 => self.0.push((word, times)),
            None => {}
        }
    }

    pub fn get(&self, word: &str) -> u64 {
        self.0.iter().find(|entry| entry.0 == word).map_or(0, |entry| entry.1)
    }

    pub fn total(&self) -> u64 {
        self.0.iter().map(|entry| entry.1).sum()
    }
}

impl Tally for Counts {
    fn merge(&mut self, other: Self) {
        for (word, times) in other.0 {
            self.add(word, times);
        }
    }
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = self.0.clone();
        entries.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        let entries: Vec<_> =
            entries.iter().map(|&(word, times)| format!("{} {word}", commas(times))).collect();
        f.write_str(&entries.join(", "))
    }
}

/// Warnings about single records, of which a corpus may cause millions: the first few, and their number.
#[derive(Default)]
pub struct Warnings {
    first: Vec<String>,
    count: u64,
}

impl Warnings {
    pub(crate) fn add(&mut self, warning: impl Display) {
        self.count += 1;
        if self.first.len() < WARNINGS_SHOWN {
            self.first.push(warning.to_string());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The first few, and then how many more there are.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let more = self.count - self.first.len() as u64;
        self.first.iter().cloned().chain((more > 0).then(|| format!("and {} more", commas(more))))
    }
}

impl Tally for Warnings {
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        self.first.truncate(WARNINGS_SHOWN);
    }
}
