//! The reader, compiled from its own sources: it is private to the main crate.

#![allow(dead_code, unused_imports, private_interfaces)]

#[path = "../../src/format/mod.rs"]
mod format;
#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/input/tests/harness.rs"]
mod harness;
#[path = "../../src/input/mod.rs"]
mod input;

pub use harness::{assert_cuts_do_not_matter, assert_reads_alike};
