//! Many puzzles of one geometry at once, one in each bit of a vector.
//!
//! A word holds one fact, such as "r1c1 may be 5", for every *lane*. Each lane runs its own
//! depth-first search, and takes the next puzzle when it is done. All lanes execute the same
//! instructions, on lists of units and pairs, so nothing here knows any particular geometry.

mod board;
mod history;
mod rounds;

pub(super) use rounds::{LARGEST_SIZE, LaneEngine, Leftover};
