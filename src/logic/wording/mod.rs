//! Steps and endings in words. Each sentence stands beside its translation.

mod words;

mod effects;
mod reasons;
mod titles;

mod deductions;
mod endings;

pub(super) use deductions::{deduction, reveal, trial};
pub(super) use effects::notation;
pub(super) use endings::{clash, introduction, no_candidate, no_place, several, solved};
pub(super) use reasons::inspection;
pub use words::Language;
pub(crate) use words::{Words, say};
