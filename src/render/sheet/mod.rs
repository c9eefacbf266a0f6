//! Printable pages. [`Booklet`] lays puzzles out as shapes, which `pdf` and `svg` then write.

mod entry;
mod font;
mod page;

mod figure;
mod title;

mod embed;
mod pdf;
mod svg;

mod booklet;

pub(crate) use booklet::{Booklet, Paper, PerPage};
pub(crate) use entry::{Entry, Side};
pub(crate) use font::Fonts;
pub(crate) use svg::svg;
