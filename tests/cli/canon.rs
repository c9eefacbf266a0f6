//! `ninefold canon`.
