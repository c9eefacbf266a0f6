//! Skipping repeats, where a geometry has so few puzzles that draws repeat.

use std::collections::HashSet;

use crate::generate::{ImpossibleRequest, require};
use crate::geometry::shape::Geometry;

/// Keeps the first of equal draws, and notices when the puzzles have run out.
pub struct RepeatFilter {
    geometry: Geometry,
    seen: HashSet<Box<[u8]>>,
    next_number: u64,
    repeats_in_a_row: usize,
}

impl RepeatFilter {
    pub(super) fn new(geometry: &Geometry) -> Self {
        Self { geometry: geometry.clone(), seen: HashSet::new(), next_number: 0, repeats_in_a_row: 0 }
    }

    /// Takes the draws in order, and gives each new one its index in the list. Once a draw has been left
    /// out, as at a deadline, no later one has an index.
    pub fn index_of(&mut self, number: u64, puzzle: &[u8]) -> Result<Option<u64>, ImpossibleRequest> {
        if number != self.next_number {
            return Ok(None);
        }
        self.next_number += 1;
        let found = self.seen.len();
        if self.seen.insert(puzzle.into()) {
            self.repeats_in_a_row = 0;
            return Ok(Some(found as u64));
        }
        self.repeats_in_a_row += 1;
        let (geometry, repeats) = (&self.geometry, self.repeats_in_a_row);
        require(repeats < (10_000 + 100 * found).min(5_000_000), || {
            format!(
                "found only {found} different {geometry} puzzles that fit: the last {repeats} draws were all repeats"
            )
        })?;
        Ok(None)
    }
}
