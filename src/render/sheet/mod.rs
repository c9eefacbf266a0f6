//! Printable pages. [`Booklet`] lays puzzles out as shapes, which `pdf` and `svg` then write.

mod booklet;
mod figure;
mod font;
mod page;
mod pdf;
mod svg;
mod title;

pub(crate) use booklet::{Booklet, Paper, PerPage};
pub(crate) use figure::{Entry, Side};
pub(crate) use font::unprintable;
pub(crate) use svg::svg;
