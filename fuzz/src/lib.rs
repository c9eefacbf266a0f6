//! The reader, compiled from its own sources: it is private to the main crate.

#![allow(dead_code, unused_imports, private_interfaces)]

#[path = "../../src/canon/mod.rs"]
mod canon;
#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/generate/mod.rs"]
mod generate;
#[path = "../../src/geometry/mod.rs"]
mod geometry;
#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/read/source/tests/harness.rs"]
mod harness;
#[path = "../../src/logic/mod.rs"]
mod logic;
#[path = "../../src/random.rs"]
mod random;
#[path = "../../src/read/mod.rs"]
mod read;

pub use harness::{assert_cuts_do_not_matter, assert_reads_alike};
