//! The options of a list, and why some cannot be met.

use std::ops::RangeInclusive;

use super::symmetry::Symmetry;
use crate::logic::{Difficulty, Rating, Scale, Technique};

/// The options as they were given.
#[derive(Clone, Debug, Default)]
pub(super) struct Request {
    pub(super) symmetry: Symmetry,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) rating: Option<RangeInclusive<Rating>>,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) technique: Option<Technique>,
    pub(super) scale: Option<Scale>,
}

/// Why no puzzle can meet a [`Generator`](super::Generator)'s options.
///
/// ```
/// let error = ninefold::generate::Generator::new(7).with_clues(16..=16).puzzles(0..1).unwrap_err();
/// assert_eq!(error.to_string(), "no puzzle with fewer than 17 clues has a unique solution");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImpossibleRequest(pub(super) String);

pub(super) fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), ImpossibleRequest> {
    if holds { Ok(()) } else { Err(ImpossibleRequest(otherwise())) }
}
