//! Ninefold's jobs on files and arrays.
//!
//! Depend on the `ninefold` package, which exports the names that are meant for users. This crate promises nothing.

// A module imports only from those listed above it.
mod lock;
pub mod reworded;

pub mod read;

pub mod write;

pub mod run;

pub mod ops;

pub mod render;

pub use lock::lock;
