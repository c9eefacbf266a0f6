//! `audit`: what a corpus holds and what is wrong with it, in one pass.

// A module imports only from those listed above it.
mod bias;

mod census;
mod overlap;

mod figures;

mod recipe;

mod findings;

mod report;

mod job;

pub(crate) use bias::Evenness;
pub(crate) use census::STATUSES;
pub(crate) use figures::AuditFigures;
pub(crate) use figures::Leak;
pub use findings::AuditFinding;
pub use job::Audit;
pub use report::AuditReport;
