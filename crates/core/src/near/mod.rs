//! The unique puzzles that a few clues removed and added can make of a given one.

// A module imports only from those listed above it.
mod clue_set;

mod moves;
mod sieve;

mod search;

pub(crate) use moves::FEWEST_CLUES;
pub use moves::Move;
pub use search::NeighbourSearch;
pub use sieve::Neighbour;

#[cfg(test)]
mod tests;
