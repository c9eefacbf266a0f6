//! Ninefold's algorithms: no files, no threads and no features.
//!
//! Depend on the `ninefold` package, which exports the names that are meant for users. This crate promises nothing.

// A module imports only from those listed above it.
pub mod grid;

pub mod random;

pub mod engine;

pub mod canon;
pub mod logic;
pub mod near;

pub mod generate;

pub mod geometry;

pub mod any_rules;
