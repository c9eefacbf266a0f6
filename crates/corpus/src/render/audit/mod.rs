//! An audit for people: a verdict for the terminal, and a page.

mod charts;
mod verdict;

mod page;

pub use page::audit_page;
pub use verdict::audit_verdict;
