//! `score`: a model's answers, found in free text and judged by the rules.

// A module imports only from those listed above it.
mod accuracy;
mod verdict;

mod judge;
mod tally;

mod job;

#[cfg(test)]
mod tests;

pub use job::Score;
pub use tally::ACCURACY_PLACES;
pub use tally::{ScoreTally, Scorecard};
pub use verdict::{AnswerVerdict, Scored};
