//! Steps and endings in words. Each sentence stands beside its translation.

mod phrases;

mod chain_text;
mod effects;
mod game;
mod large;
mod links;
mod reasons;
mod search;

mod chains;

mod deductions;
mod endings;

pub(super) use chain_text::{ChainText, ChainTexts, LinkText};
pub(super) use chains::chain;
pub(super) use deductions::deduction;
pub(super) use effects::notation;
pub(super) use endings::{clash, introduction, no_candidate, no_place, several, solved};
pub(super) use game::{next_placement, so_far, wrong_entries};
pub(super) use reasons::inspection;
pub(super) use search::{reveal, trial};
