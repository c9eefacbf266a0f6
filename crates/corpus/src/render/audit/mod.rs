//! An audit for people: a verdict for the terminal, and a page.

mod charts;
mod verdict;

mod page;

mod format;

pub use format::AuditFormat;
