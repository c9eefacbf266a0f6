//! The jobs: what Ninefold does with a corpus.
//!
//! A job does not know whether its puzzles came from a file or an array, nor whether its findings become
//! CSV, Parquet, Python columns or Rust values. Most implement [`Job`], and are run by a [`TableRun`].

// A module imports only from those listed above it.
pub mod short_paths;
pub mod words;

mod answers;
mod format;
mod rules;
mod spill;
mod stated_rules;
mod tally;

mod columns;
mod convert;

mod copies;

mod outputs;

mod job;

mod tabulate;

pub mod classes;

mod fingerprint;
mod label;

pub mod canon;
pub mod check;
pub mod dedupe;
pub mod generate;
pub mod list;
pub mod minimize;
pub mod near;
pub mod rate;
pub mod score;
pub mod shuffle;
pub mod solve;
pub mod split;
pub mod trace;

pub mod audit;

pub use answers::MALFORMED;
pub use columns::Needs;
pub use columns::{Columns, choose_columns};
pub use format::OutputFormat;
pub use job::{Findings, Job};
pub use outputs::{Outputs, start_table};
pub use rules::only_classic;
pub use spill::SpillError;
pub use tabulate::{Destination, TableRequest, TableRun};
pub use tally::Tally;
pub use tally::{Counts, Warnings};
