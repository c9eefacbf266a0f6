//! `ninefold generate`.

mod options;
mod watch;

mod command;

pub(super) use command::{Args, run};
