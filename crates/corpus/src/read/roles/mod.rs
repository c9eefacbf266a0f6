//! The role of each field of a record. Every format that has fields chooses and reads them here.
//!
//! [`Sample::choose`] decides once, from names and from a sample. A role goes to the field that a flag names,
//! else to the one with a name for it, else to the only one that could be it. Two candidates are an error.

// A module imports only from those listed above it.
mod names;
mod parsed;

mod record;
mod sample;

mod candidate;

mod choose;

pub(super) use names::{FieldKind, numbered, rule_of, stem};
pub use parsed::Field;
pub(crate) use parsed::OtherGrid;
pub(super) use parsed::{BETWEEN_TURNS, Parsed};
pub use record::Roles;
pub(super) use record::{names_variant, rules_of};
pub(super) use sample::{SAMPLE_ROWS, Sample};
