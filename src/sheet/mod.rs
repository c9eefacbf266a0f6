//! Printable pages.
