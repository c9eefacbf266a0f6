//! The grid finder. It serves fields, prompts, typed files and a model's answers, at any size.
//!
//! ```text
//! text ─ markup ─▶ words and separators ─ line ─▶ grids and rows ─ stack ─▶ grids
//!                                                                             ├─ notation ─▶ puzzles
//!                                                                             └─ answer ───▶ the final one
//! ```
//!
//! Only the number of cells makes a grid, and never whether they keep the rules. What comes near a grid is
//! found too, as a damaged one. The time is linear in the text.

// A module imports only from those listed above it.
mod cell;
mod markup;
mod programs;

mod run;

mod line;

mod stack;

mod scan;

mod answer;
mod notation;

#[cfg(test)]
mod tests;

pub(crate) use answer::final_answer;
pub(super) use line::has_word;
pub use notation::{Notation, Reading, Value};
pub(super) use notation::{TextGrid, is_scientific, is_spreadsheet_error};
pub(super) use scan::Context;
