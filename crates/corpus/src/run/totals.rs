//! What is counted in every pass over records.

use std::ops::Range;
use std::time::Duration;

use super::ordered::SerialTime;
use crate::read::{Fault, Records};

/// How many malformed records are named.
const FAULTS_SHOWN: usize = 3;

/// How far a run has come.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Corpus, Solve};
///
/// let corpus = Corpus::file("data/sample.txt").with_progress(|so_far| assert!(so_far.fraction() <= Some(1.0)));
/// assert_eq!(corpus.solve(Solve::new()).count(), 100);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub(super) records: u64,
    pub(super) bytes: u64,
    pub(super) total_bytes: Option<u64>,
}

impl Progress {
    /// How many records are done.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// The share of the input that is done, from 0 to 1. `None` for a pipe, whose length is unknown.
    pub fn fraction(&self) -> Option<f64> {
        self.total_bytes
            .map(|total| if total == 0 { 1.0 } else { (self.bytes as f64 / total as f64).min(1.0) })
    }
}

/// What is known of a finished job, whichever it was. `Corpus::write` has an example.
#[derive(Debug)]
pub struct Totals {
    /// All records, the malformed ones among them.
    #[doc(hidden)]
    pub records: u64,
    #[doc(hidden)]
    pub malformed: u64,
    /// The first few malformed records, each after its file and line.
    #[doc(hidden)]
    pub faults: Vec<(String, Fault)>,
    /// What the reader has to say: each part's layout, and what it skipped.
    #[doc(hidden)]
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub elapsed: Duration,
    #[doc(hidden)]
    pub serial: SerialTime,
}

impl Totals {
    /// How many records were read, the malformed ones among them.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// How many records were not puzzles.
    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    /// What the command's summary would say of the inputs: each one's layout, any lines that were skipped,
    /// and the first few malformed records.
    pub fn notes(&self) -> Vec<String> {
        let faults = self.faults.iter().map(|(place, fault)| format!("{place}: malformed: {fault}"));
        self.notes.iter().cloned().chain(faults).collect()
    }
}

/// The malformed records among those seen so far.
#[derive(Default)]
pub(super) struct Malformed {
    pub(super) count: u64,
    /// The first few, each after the ticket of its chunk.
    first: Vec<(u64, (String, Fault))>,
}

impl Malformed {
    /// Those in a range of a chunk.
    pub(super) fn among(records: &Records, range: Range<usize>, ticket: u64, has_lines: bool) -> Self {
        if records.malformed() == 0 {
            return Self::default();
        }
        let own = records.iter().take(range.end).skip(range.start);
        let faults = own.filter_map(|record| Some((record, record.puzzle().err()?)));
        let first = faults.clone().take(FAULTS_SHOWN).map(|(record, fault)| {
            let line = if has_lines { format!(":{}", record.line()) } else { String::new() };
            (ticket, (format!("{}{line}", records.part().name()), fault.clone()))
        });
        Self { first: first.collect(), count: faults.count() as u64 }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        self.first.sort_by_key(|&(ticket, _)| ticket);
        self.first.truncate(FAULTS_SHOWN);
    }

    pub(super) fn into_faults(self) -> Vec<(String, Fault)> {
        self.first.into_iter().map(|(_, fault)| fault).collect()
    }
}
