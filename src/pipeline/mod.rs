//! The ordered, bounded, parallel loop that every batch command runs on.
