//! Finding the grid that a model gives as its answer, in free text.
//!
//! ```text
//! text ── tag ──▶ the last <answer> ── tokens ──▶ digits, blanks, words and breaks
//!      ── segment ──▶ stretches of cells ── scanner, rows ──▶ grids, of which the last is the answer
//! ```
//!
//! Each step looks at a byte a fixed number of times, so the time is linear in the text. Whether a grid keeps
//! the rules never decides which one is taken: an answer that offers several gains nothing.

mod damaged;
mod last_grid;
mod markup;
mod rows;
mod scanner;
mod search;
mod segment;
mod tag;
#[cfg(test)]
mod tests;
mod token;
mod tokens;

pub(super) use search::find_answer;
