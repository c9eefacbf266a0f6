//! Jobs on whole files, on all cores and in flat memory.
//!
//! A [`Corpus`] is any file that the command reads. A job gives an iterator of typed [`Row`]s in input
//! order, or writes a file as the command does. This module needs the `files` feature, and `parquet` for Parquet.
//!
//! ```
//! use ninefold::corpus::{Check, Corpus};
//!
//! for row in Corpus::file("data/sample.txt").check(Check::new()) {
//!     let row = row?;
//!     if let Some(problem) = row.problem() {
//!         println!("line {}: {problem}: {}", row.line(), row.detail());
//!     }
//! }
//! # Ok::<(), ninefold::corpus::Error>(())
//! ```

mod error;
mod row;

mod jobs;
mod table_job;

mod rows;

mod inputs;

pub use error::Error;
pub use inputs::Corpus;
pub use row::{Checked, Judged, Rated, Row, Solved};
pub use rows::Rows;
pub use table_job::TableJob;

pub use crate::ops::audit::{Audit, AuditFinding, AuditReport};
pub use crate::ops::canon::Canon;
pub use crate::ops::check::{Check, Problem};
pub use crate::ops::classes::Match;
pub use crate::ops::dedupe::Dedupe;
pub use crate::ops::minimize::Minimize;
pub use crate::ops::rate::Rate;
pub use crate::ops::score::{AnswerVerdict, Score, Scored};
pub use crate::ops::shuffle::Shuffle;
pub use crate::ops::solve::Solve;
pub use crate::ops::split::{ParsePartsError, Split, SplitParts};
pub use crate::ops::trace::Trace;
pub use crate::run::{Cancel, Progress, Totals};
