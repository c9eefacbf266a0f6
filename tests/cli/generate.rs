//! `ninefold generate`.
