//! Warnings about single records, of which a corpus may cause millions.

use std::fmt::Display;

use super::summary::{Tally, commas, say};

const SHOWN: usize = 10;

/// The first few warnings, and how many there were.
#[derive(Default)]
pub(super) struct Warnings {
    first: Vec<String>,
    count: u64,
}

impl Warnings {
    pub(super) fn add(&mut self, warning: impl Display) {
        self.count += 1;
        if self.first.len() < SHOWN {
            self.first.push(warning.to_string());
        }
    }

    /// Prints them, even with `--quiet`.
    pub(super) fn print(&self) {
        self.first.iter().for_each(|warning| say(format_args!("warning: {warning}")));
        match self.count - self.first.len() as u64 {
            0 => {}
            more => say(format_args!("warning: and {} more", commas(more))),
        }
    }
}

impl Tally for Warnings {
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        self.first.truncate(SHOWN);
    }
}
