//! `ninefold shuffle`.
