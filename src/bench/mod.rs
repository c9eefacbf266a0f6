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

pub(crate) use corpus::{Loaded, Selection};
pub(crate) use external::External;
pub(crate) use machine::Setting;
pub(crate) use plan::{Plan, Results};
pub(crate) use report::{html, markdown};
pub(crate) use stored::read_baseline;
pub(crate) use table::{
    columns, mistake_columns, readable, write_mistaken_puzzles, write_mistakes, write_row,
};
