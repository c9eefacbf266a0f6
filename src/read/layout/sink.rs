//! Where a layout puts what it reads.

use std::ops::Range;

use super::field::Reading;
use super::plain::Cells;

/// Where a step puts what it reads. Positions are in its view, and never go back.
pub(crate) trait Sink {
    /// Whether it is worth reading records, rather than only finding their ends.
    fn wants_records(&self) -> bool;
    /// A record whose first line starts at, or holds, `position`.
    fn record(&mut self, reading: Reading, position: usize, raw: Range<usize>);
    /// A puzzle that takes exactly one line.
    fn plain_line(&mut self, cells: Cells, raw: Range<usize>);
    /// A line passed over as a title or note.
    fn note(&mut self, position: usize);
}

/// The sink for finding boundaries.
pub(super) struct Discard;

impl Sink for Discard {
    fn wants_records(&self) -> bool {
        false
    }
    fn record(&mut self, _: Reading, _: usize, _: Range<usize>) {}
    fn plain_line(&mut self, _: Cells, _: Range<usize>) {}
    fn note(&mut self, _: usize) {}
}
