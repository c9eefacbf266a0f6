//! The jobs: what Ninefold does with a corpus.
//!
//! A job does not know whether its puzzles came from a file or an array, nor whether its findings become
//! CSV, Parquet, Python columns or Rust values. Most implement [`Job`], and are run by [`tabulate`].

// A module imports only from those listed above it.
pub(crate) mod words;

mod answers;
mod copies;
mod format;
mod rules;
mod tally;

mod columns;
mod outputs;

mod job;

mod tabulate;

pub(crate) mod classes;

mod fingerprint;
mod label;
mod sorter;

pub(crate) mod canon;
pub(crate) mod check;
pub(crate) mod dedupe;
pub(crate) mod generate;
#[cfg(feature = "python")]
pub(crate) mod list;
pub(crate) mod minimize;
pub(crate) mod rate;
pub(crate) mod score;
pub(crate) mod shuffle;
pub(crate) mod solve;
pub(crate) mod split;
pub(crate) mod trace;

pub(crate) mod audit;

#[cfg(feature = "cli")]
pub(crate) use answers::{Answers, AnyOutcome, PerGeometry};
pub(crate) use answers::{AnyGrid, MALFORMED, givens};
pub(crate) use columns::Needs;
#[cfg(feature = "cli")]
pub(crate) use columns::{Columns, choose_columns};
pub(crate) use format::OutputFormat;
pub(crate) use job::{Findings, Job};
pub(crate) use outputs::{Outputs, start_table};
#[cfg(feature = "cli")]
pub(crate) use rules::{RuleChoice, only_classic, parse_boxes};
pub(crate) use tabulate::{columns_of, tabulate};
pub(crate) use tally::Tally;
#[cfg(feature = "cli")]
pub(crate) use tally::{Counts, Warnings};
