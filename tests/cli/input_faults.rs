//! Damaged, missing and hostile input.
