//! `split`: each record in exactly one part, with the records that match it.

// A module imports only from those listed above it.
mod joins;
mod parts;
mod spool;

mod assign;

mod job;

pub use job::Split;
pub use job::SplitTally;
pub use parts::{ParsePartsError, SplitParts};
