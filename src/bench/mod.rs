//! Fair timing of solvers.
