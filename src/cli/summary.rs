//! What a command says on stderr when it ends.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::time::Instant;

use super::exit::Exit;
use crate::write::printable;

/// Writes one line to stderr. Control characters are spelled out, and a closed stderr is no error.
pub(super) fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

/// A number with its thousands marked: `49,158`.
pub(super) fn commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", commas(number / 1000), number % 1000),
    }
}

/// `1 record`, or `2,048 records`.
pub(super) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", commas(number), if number == 1 { "" } else { "s" })
}

/// A time to about three figures: `840 ns`, `12.5 ms`, `3.20 s`.
pub(super) fn duration(seconds: f64) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= size).unwrap_or(("ns", 1e-9));
    let amount = seconds / size;
    format!("{amount:.*} {unit}", usize::from(amount < 10.0) + usize::from(amount < 100.0))
}

/// `49,158 records in 21.0 ms, 2,340,857 per second`.
pub(super) fn pace(number: u64, noun: &str, seconds: f64) -> String {
    let rate = number as f64 / seconds.max(1e-9);
    let rate = if rate < 10.0 && number > 0 { format!("{rate:.2}") } else { commas(rate.round() as u64) };
    format!("{} in {}, {rate} per second", counted(number, noun), duration(seconds))
}

/// What a command counts in each chunk, to be added up for its summary.
pub(super) trait Tally: Default + Send {
    fn merge(&mut self, other: Self);
}

impl Tally for () {
    fn merge(&mut self, (): Self) {}
}

/// How often each of a few words came up. It displays as `1,200 unique, 3 multiple`, commonest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts(Vec<(&'static str, u64)>);

impl Counts {
    #[inline]
    pub(super) fn add(&mut self, word: &'static str, times: u64) {
        match self.0.iter_mut().find(|entry| entry.0 == word) {
            Some(entry) => entry.1 += times,
            None if times > 0 => self.0.push((word, times)),
            None => {}
        }
    }

    pub(super) fn get(&self, word: &str) -> u64 {
        self.0.iter().find(|entry| entry.0 == word).map_or(0, |entry| entry.1)
    }
}

impl Tally for Counts {
    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(word, times)| self.add(word, times));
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

/// What is known of any run over records.
pub(super) struct Summary {
    pub(super) quiet: bool,
    pub(super) started: Instant,
    /// All records, the malformed ones among them.
    pub(super) records: u64,
    pub(super) malformed: u64,
    /// What the reader has to say, and the first few malformed records.
    pub(super) notes: Vec<String>,
}

impl Summary {
    /// Prints the notes, then the pace with the command's `results`, such as its [`Counts`].
    pub(super) fn print(&self, results: impl Display) {
        self.notes.iter().for_each(|note| self.say(note));
        let pace = pace(self.records, "record", self.started.elapsed().as_secs_f64());
        match results.to_string() {
            results if results.is_empty() => self.say(pace),
            results => self.say(format_args!("{pace}: {results}")),
        }
    }

    /// Prints one more line, unless `--quiet`.
    pub(super) fn say(&self, line: impl Display) {
        if !self.quiet {
            say(line);
        }
    }

    /// Exit code 1 if a record was malformed.
    pub(super) fn exit(&self) -> Exit {
        Exit::flagged_if(self.malformed > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        assert_eq!([0, 999, 1000, 12_003_045].map(commas), ["0", "999", "1,000", "12,003,045"]);
        assert_eq!([8.4e-7, 0.0125, 3.2, 7200.0].map(duration), ["840 ns", "12.5 ms", "3.20 s", "7200 s"]);
        assert_eq!(pace(1, "record", 4.0), "1 record in 4.00 s, 0.25 per second");
    }
}
