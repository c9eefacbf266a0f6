//! Conflict-driven clause learning, for the puzzles on which backtracking stalls.
//!
//! Each candidate of an open cell is a variable. That a cell has a digit, and that a unit has a place
//! for each digit, are clauses. That two candidates exclude each other is kept in plain lists.

mod analysis;
mod beliefs;
mod clauses;
mod formula;
mod learner;
mod order;
mod trail;

pub(super) use learner::Learner;
