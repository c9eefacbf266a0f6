//! `ninefold dedupe`.
