//! Timing solvers side by side: our engines in memory, and anyone's as a whole process.

mod figures;
mod machine;

mod corpus;
mod fields;
mod judge;
mod row;
mod selection;

mod builtin;
mod external;
mod process;
mod trial;
mod warm_up;

mod baseline;
mod plan;

mod report;
mod table;

mod files;

pub(crate) use baseline::Baseline;
pub(crate) use corpus::Corpus;
pub(crate) use external::ExternalSolver;
pub(crate) use files::{ReportFile, WrongFile};
pub(crate) use machine::Machine;
pub(crate) use plan::{BenchPlan, CorpusResults};
pub(crate) use selection::{LoadedCorpus, Selection};
pub(crate) use table::{columns, readable, write_row};
