//! Where a layout puts what it reads.

use std::ops::Range;

use super::value::Reading;
use super::vector::{Cells, after_line_end, small_grid};

/// A column whose grids the first records did not show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LateColumn {
    /// A record's solution was read from it.
    Judged(String),
    /// It holds a full grid beside the solution that was read.
    Unjudged(String),
}

/// All that one record states.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub puzzle: Reading,
    /// It may have blanks or break the rules. It has no pencil marks.
    pub solution: Option<Reading>,
    /// For `SolutionUse::Answers`, the text in place of the solution.
    pub answer: Option<String>,
    pub regions: Option<String>,
    pub(crate) late_columns: Vec<LateColumn>,
}

impl From<Reading> for Parsed {
    fn from(puzzle: Reading) -> Self {
        Self { puzzle, solution: None, answer: None, regions: None, late_columns: Vec::new() }
    }
}

/// Where a step puts what it reads. Positions are in its view, and never go back.
pub trait Sink {
    /// Whether it is worth reading records, rather than only finding their ends.
    fn wants_records(&self) -> bool {
        true
    }
    /// A record whose first line starts at, or holds, `position`.
    fn record(&mut self, record: Parsed, position: usize, raw: Range<usize>);
    /// A 9×9 puzzle, and any solution of it, that take exactly one line.
    fn plain_line(&mut self, _puzzle: Cells, _solution: Option<Cells>, _raw: Range<usize>) {}
    /// The same for a smaller size. A solution that is not stated is empty.
    fn small_line(&mut self, _puzzle: &[u8], _solution: &[u8], _raw: Range<usize>) {}
    /// A line that is skipped as a title or note.
    fn skip(&mut self, _line: Range<usize>) {}
}

/// The sink for finding boundaries.
pub(super) struct Discard;

impl Sink for Discard {
    fn wants_records(&self) -> bool {
        false
    }
    fn record(&mut self, _: Parsed, _: usize, _: Range<usize>) {}
}

/// Reads, from `lines.start`, as many lines as hold just a grid smaller than 9×9, or just a puzzle,
/// `delimiter` and a solution. Returns where it stopped.
#[inline]
pub(super) fn read_small_lines(
    bytes: &[u8],
    lines: Range<usize>,
    size: usize,
    delimiter: Option<u8>,
    sink: &mut impl Sink,
) -> usize {
    let (mut puzzle, mut solution, cells, mut at) = ([0; 64], [0; 64], size * size, lines.start);
    let length = if delimiter.is_some() { 2 * cells + 1 } else { cells };
    while let Some(next) = after_line_end(bytes, at + length).filter(|_| at < lines.end && size < 9) {
        let (first, rest) = bytes[at..at + length].split_at(cells);
        let is_solution = |(own, text): (&u8, &[u8])| {
            Some(*own) == delimiter && small_grid(text, size as u8, &mut solution) == Some(false)
        };
        if small_grid(first, size as u8, &mut puzzle).is_none() || !rest.split_first().is_none_or(is_solution)
        {
            break;
        }
        sink.small_line(&puzzle[..cells], &solution[..rest.len().min(cells)], at..next);
        at = next;
    }
    at
}
