//! Jobs on whole files, on all cores and in flat memory.
//!
//! A [`Corpus`] is any file that the command reads. A job gives an iterator of typed [`Row`]s in input
//! order, or writes a file as the command does. This module needs the `files` feature.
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

pub use ninefold_corpus::ops::audit::{Audit, AuditFinding, AuditReport};
pub use ninefold_corpus::ops::canon::Canon;
pub use ninefold_corpus::ops::check::{Check, Problem};
pub use ninefold_corpus::ops::classes::Match;
pub use ninefold_corpus::ops::dedupe::Dedupe;
pub use ninefold_corpus::ops::minimize::Minimize;
pub use ninefold_corpus::ops::near::Near;
pub use ninefold_corpus::ops::rate::Rate;
pub use ninefold_corpus::ops::score::{AnswerVerdict, Score, Scored};
pub use ninefold_corpus::ops::shuffle::Shuffle;
pub use ninefold_corpus::ops::solve::Solve;
pub use ninefold_corpus::ops::split::{ParsePartsError, Split, SplitParts};
pub use ninefold_corpus::ops::trace::Trace;
pub use ninefold_corpus::run::{Cancel, Progress, Totals};
