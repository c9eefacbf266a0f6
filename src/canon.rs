//! Sudoku's symmetries, and the canonical form that tells whether two puzzles are the same in disguise.
//!
//! Two grids are *isomorphic* if a [`Transform`] turns one into the other. That is so exactly when their
//! [`canonical`] forms are equal.

pub use ninefold_core::canon::{Transform, canonical};
