//! An audit for people: a verdict for the terminal, and a page.

mod charts;
mod verdict;

mod page;

pub(crate) use page::audit_page;
pub(crate) use verdict::audit_verdict;
