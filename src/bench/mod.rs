//! Timing solvers side by side: our engines in memory, and anyone's as a whole process.

mod figures;
mod machine;
mod solvers;

mod puzzles;

mod corpus;
mod fields;
mod judge;
mod row;

mod builtin;
mod external;
mod process;
mod trial;
mod warm_up;

mod baseline;
mod plan;
mod stored;

mod report;
mod table;

mod files;

pub(crate) use corpus::{Loaded, Selection};
pub(crate) use external::External;
pub(crate) use files::{ReportFile, WrongFile};
pub(crate) use machine::Setting;
pub(crate) use plan::{Plan, Results};
pub(crate) use stored::read_baseline;
pub(crate) use table::{columns, readable, write_row};
