//! Free text: puzzles on lines of their own and typed grids, in any mix, with notes between them.

mod block;
mod fields;
mod line;
mod other_size;
mod row;
mod typed;

pub(super) use fields::{FreeText, Notes};
pub(super) use line::{LineKind, classify, is_heading};
pub(super) use other_size::OtherSize;
