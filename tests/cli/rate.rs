//! `ninefold rate`.
