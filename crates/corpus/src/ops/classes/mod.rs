//! Finding repeated puzzles among any number of records, in bounded memory.
//!
//! Each worker's `Classifier` turns a chunk of records into `Keys`, and numbers them in a shared index.
//! One `Sieve` takes the keys in input order and tells each record's first twin. Keys are whole puzzles,
//! packed, and are compared whole: hashes only decide where to look.

mod classify;

mod form;
mod grids;
mod index;
mod invariant;
mod overflow;
mod sieve;
mod table;

pub use classify::Match;
pub(crate) use classify::{Classifier, Keys};
pub(crate) use form::{Form, Unclassed, require_canonical_forms, sound_puzzle};
pub(crate) use grids::{geometry_of, solution_grids};
pub(crate) use invariant::invariant;
pub(crate) use sieve::{Event, Sieve, Twin, Verdict};
