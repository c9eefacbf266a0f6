//! `solve`'s statistics.

use std::collections::BTreeMap;
use std::time::Duration;

use hdrhistogram::Histogram;

use crate::ops::answers::MALFORMED;
use crate::ops::tally::{Counts, Tally};
use crate::ops::words::counted;
use crate::read::Records;
use ninefold_core::any_rules::AnySolver;
use ninefold_core::engine::Status;
use ninefold_core::geometry::Answer;

/// In the order of their discriminants, which index [`SolveFigures::statuses`].
const STATUSES: [Status; 6] =
    [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid, Status::Solved, Status::Timeout];

/// The figures of each input, by its position.
#[derive(Default)]
pub struct SolveTally(BTreeMap<usize, SolveFigures>);

impl SolveTally {
    pub(super) fn add(&mut self, input: usize, figures: SolveFigures) {
        self.0.entry(input).or_default().add(&figures);
    }

    pub fn of_input(&self, input: usize) -> SolveFigures {
        self.0.get(&input).cloned().unwrap_or_default()
    }

    pub fn total(&self) -> SolveFigures {
        let mut total = SolveFigures::default();
        self.0.values().for_each(|figures| total.add(figures));
        total
    }
}

impl Tally for SolveTally {
    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(input, figures)| self.add(input, figures));
    }
}

/// What was counted in one chunk, or in many.
#[derive(Clone, Default)]
pub struct SolveFigures {
    statuses: [u64; STATUSES.len()],
    malformed: u64,
    pub guesses: u64,
    pub most_guesses: u64,
    /// How many puzzles have as many solutions as the limit, or more.
    pub(super) capped: u64,
    /// The time that workers spent.
    pub busy: Duration,
    /// The time of each puzzle, if that was measured.
    pub times: Option<Times>,
}

impl SolveFigures {
    /// The figures of a chunk, whose records with no answer are malformed.
    pub(super) fn of_chunk(records: &Records, solver: &AnySolver, limit: u64) -> Self {
        // Sums that a fold passes on stay in registers, so the commonest status is left to subtraction.
        let (mut statuses, mut capped) = ([0; STATUSES.len()], 0);
        let (guesses, most_guesses) = solver.answers().fold((0, 0), |(guesses, most), answer| {
            if answer.status() != Status::Unique {
                statuses[answer.status() as usize] += 1;
                capped += u64::from(answer.solutions() == limit);
            }
            (guesses + answer.guesses(), answer.guesses().max(most))
        });
        let puzzles = (records.len() - records.malformed()) as u64;
        statuses[Status::Unique as usize] = puzzles - statuses.iter().sum::<u64>();
        Self {
            statuses,
            malformed: records.malformed() as u64,
            guesses,
            most_guesses,
            capped,
            ..Self::default()
        }
    }

    /// Counts a record that was solved by itself, with its time. A malformed one has neither.
    pub(super) fn add_timed(&mut self, timed: Option<(Answer, u64)>, limit: u64) {
        let Some((answer, nanos)) = timed else { return self.malformed += 1 };
        self.statuses[answer.status() as usize] += 1;
        self.capped += u64::from(answer.solutions() == limit);
        self.guesses += answer.guesses();
        self.most_guesses = self.most_guesses.max(answer.guesses());
        self.times.get_or_insert_with(Times::new).record(nanos);
    }

    /// Notes that the time ran out while the solutions of a puzzle with several were listed.
    pub(super) fn time_out_a_multiple(&mut self) {
        self.statuses[Status::Multiple as usize] -= 1;
        self.statuses[Status::Timeout as usize] += 1;
    }

    fn add(&mut self, other: &Self) {
        self.statuses.iter_mut().zip(other.statuses).for_each(|(sum, more)| *sum += more);
        self.malformed += other.malformed;
        self.guesses += other.guesses;
        self.most_guesses = self.most_guesses.max(other.most_guesses);
        self.capped += other.capped;
        self.busy += other.busy;
        if let Some(times) = &other.times {
            self.times.get_or_insert_with(Times::new).add(times);
        }
    }

    /// Says that counts stopped at `limit`, if any did.
    pub fn capped_note(&self, limit: u64) -> Option<String> {
        let (puzzles, limit) = (counted(self.capped, "puzzle"), counted(limit, "solution"));
        (self.capped > 0).then(|| format!("{puzzles} reached the limit of {limit} and may have more"))
    }

    /// How many records have each status.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        STATUSES.iter().zip(self.statuses).for_each(|(status, count)| counts.add(status.name(), count));
        counts.add(MALFORMED, self.malformed);
        counts
    }
}

/// Times in nanoseconds. The percentiles are good to three figures, and the rest is exact.
#[derive(Clone)]
pub struct Times {
    histogram: Histogram<u64>,
    min: u64,
    max: u64,
    sum: u64,
}

impl Times {
    fn new() -> Self {
        Self { histogram: Histogram::new(3).expect("3 figures are allowed"), min: u64::MAX, max: 0, sum: 0 }
    }

    fn record(&mut self, nanos: u64) {
        self.histogram += nanos;
        (self.min, self.max, self.sum) = (self.min.min(nanos), self.max.max(nanos), self.sum + nanos);
    }

    fn add(&mut self, other: &Self) {
        self.histogram += &other.histogram;
        (self.min, self.max, self.sum) =
            (self.min.min(other.min), self.max.max(other.max), self.sum + other.sum);
    }

    /// The least, the mean, the percentiles 50, 90, 99 and 99.9, and the most.
    pub fn values(&self) -> [u64; 7] {
        let at = |quantile| self.histogram.value_at_quantile(quantile).clamp(self.min, self.max);
        [self.min, self.sum / self.histogram.len(), at(0.5), at(0.9), at(0.99), at(0.999), self.max]
    }
}
