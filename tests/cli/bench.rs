//! `ninefold bench`.
