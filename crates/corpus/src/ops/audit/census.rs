//! What is counted record by record.

use super::bias::{Frequencies, add};
use crate::ops::answers::MALFORMED;
use crate::ops::tally::Tally;
use ninefold_core::engine::Status;
use ninefold_core::logic::Difficulty;

/// The statuses that `solve` gives, from the best to the worst.
pub(crate) const STATUSES: [&str; 5] = [
    Status::Unique.name(),
    Status::Multiple.name(),
    Status::Unsolvable.name(),
    Status::Invalid.name(),
    MALFORMED,
];

/// Some records of one kind: how many, and the file and line of the first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sightings {
    pub count: u64,
    pub first: String,
}

impl Sightings {
    #[inline]
    pub(super) fn add(&mut self, place: impl FnOnce() -> String) {
        self.merge_with(1, place);
    }

    fn merge_with(&mut self, count: u64, first: impl FnOnce() -> String) {
        if self.count == 0 {
            self.first = first();
        }
        self.count += count;
    }
}

#[derive(Clone)]
pub(crate) struct Census {
    /// By [`STATUSES`].
    pub statuses: [Sightings; STATUSES.len()],
    pub(crate) stated_solutions: u64,
    pub(crate) wrong_solutions: Sightings,
    /// How many puzzles have each number of clues.
    pub clues: [u64; 82],
    /// The unique puzzles, by [`Difficulty`].
    pub(crate) difficulties: [u64; Difficulty::ALL.len()],
    pub(super) frequencies: Frequencies,
}

impl Census {
    /// The records with this status, or with `None` the malformed ones.
    pub(super) fn of_status(&mut self, status: Option<Status>) -> &mut Sightings {
        &mut self.statuses[match status {
            Some(Status::Unique) => 0,
            Some(Status::Multiple) => 1,
            Some(Status::Invalid) => 3,
            Some(_) => 2,
            None => 4,
        }]
    }
    pub(crate) fn records(&self) -> u64 {
        self.statuses.iter().map(|status| status.count).sum()
    }

    /// The least, mean and greatest number of clues.
    pub(crate) fn clue_range(&self) -> Option<(usize, f64, usize)> {
        let (least, most) =
            (self.clues.iter().position(|&n| n > 0)?, self.clues.iter().rposition(|&n| n > 0)?);
        let total: u64 = (0..).zip(self.clues).map(|(clues, puzzles)| clues * puzzles).sum();
        Some((least, total as f64 / self.clues.iter().sum::<u64>() as f64, most))
    }
}

impl Default for Census {
    fn default() -> Self {
        Self {
            statuses: Default::default(),
            stated_solutions: 0,
            wrong_solutions: Sightings::default(),
            clues: [0; 82],
            difficulties: Default::default(),
            frequencies: Frequencies::default(),
        }
    }
}

impl Tally for Census {
    fn merge(&mut self, other: Self) {
        let own = self.statuses.iter_mut().chain([&mut self.wrong_solutions]);
        for (own, other) in own.zip(other.statuses.into_iter().chain([other.wrong_solutions])) {
            own.merge_with(other.count, || other.first);
        }
        self.stated_solutions += other.stated_solutions;
        add(&mut self.clues, &other.clues);
        add(&mut self.difficulties, &other.difficulties);
        self.frequencies.merge(&other.frequencies);
    }
}
