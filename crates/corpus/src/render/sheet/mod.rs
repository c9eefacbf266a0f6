//! Printable pages. [`Booklet`] lays puzzles out as shapes, which `pdf` and `svg` then write.

mod entry;
mod font;
mod page;

mod figure;
mod rules;
mod title;

mod embed;
mod pdf;
mod svg;

mod booklet;

mod job;

pub use booklet::{Booklet, Paper, PerPage};
pub use font::Fonts;
pub use job::Print;
