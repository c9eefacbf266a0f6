//! `ninefold check`.
