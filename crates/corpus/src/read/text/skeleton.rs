//! The fast path. One writer repeats its separators, quotes and keys, so a record is compared with one of the
//! first, and parsed only if it differs outside the gaps:
//!
//! ```text
//! {"id": 17, "puzzle": "53..7…", "solution": "534678…", "by": "ann"}
//! ───────    ───────────       ──────────────         ─────────    ──  literals
//!        Number         Puzzle               Solution          Word    gaps
//! ```

use std::ops::Range;

use super::vector::control_or;
use super::view::count_lines;

/// A value that may differ from record to record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Puzzle,
    Solution,
    /// Text that is shorter than `limit`, and ends at a control character or at one of `ends`.
    Word {
        ends: [u8; 2],
        limit: usize,
    },
    /// A number of JSON with no exponent.
    Number,
}

/// Bytes that every record has. The first eight are compared in one step.
#[derive(Debug)]
struct Literal {
    bytes: Vec<u8>,
    head: u64,
    mask: u64,
}

impl Literal {
    fn new(bytes: &[u8]) -> Self {
        let word =
            |byte: fn(&u8) -> u8| u64::from_le_bytes(std::array::from_fn(|at| bytes.get(at).map_or(0, byte)));
        Self { bytes: bytes.into(), head: word(|byte| *byte), mask: word(|_| 0xff) }
    }

    /// The position after it, if it stands at `at` and more follows.
    #[inline(always)]
    fn after(&self, bytes: &[u8], at: usize) -> Option<usize> {
        let (rest, length) = (bytes.get(at..)?, self.bytes.len());
        let is_there = u64::from_le_bytes(*rest.first_chunk()?) & self.mask == self.head
            && (length < 8 || (rest.len() > length && rest[..length] == self.bytes));
        is_there.then_some(at + length)
    }
}

#[derive(Debug)]
pub(crate) struct Skeleton {
    start: Literal,
    /// Each gap, with the text after it.
    gaps: Vec<(Gap, Literal)>,
    cells: usize,
    /// How many line ends a record has, and how many of them come before its first character.
    pub(super) lines: u32,
    pub(super) empty_lines: u32,
}

/// Where a record's grids start, and where the next record does.
pub(super) struct Match {
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
    pub(super) next: usize,
}

impl Skeleton {
    /// `gaps` are ranges of `record`, whose grids have this many `cells`.
    pub(super) fn new(record: &[u8], mut gaps: Vec<(Range<usize>, Gap)>, cells: usize) -> Option<Self> {
        gaps.sort_by_key(|(range, _)| range.start);
        let ends = gaps.iter().skip(1).map(|(range, _)| range.start).chain([record.len()]);
        let with_literal = |((range, gap), end): (&(Range<usize>, Gap), usize)| {
            Some((*gap, Literal::new(record.get(range.end..end)?)))
        };
        let start = Literal::new(&record[..gaps.first()?.0.start]);
        let gaps: Vec<_> = gaps.iter().zip(ends).map(with_literal).collect::<Option<_>>()?;
        let space = start.bytes.len() - start.bytes.trim_ascii_start().len();
        let empty_lines = count_lines(&start.bytes[..space]) as u32;
        let literals = || gaps.iter().map(|(_, literal)| literal).chain([&start]);
        let lines = literals().map(|literal| count_lines(&literal.bytes) as u32).sum();
        // After a lone CR, the next record's first byte could make a CRLF.
        (!record.ends_with(b"\r")).then_some(Self { start, gaps, cells, lines, empty_lines })
    }

    /// The record at `at`, if it has this skeleton. Its grids have their length, but may hold anything.
    #[inline(always)]
    pub(super) fn read(&self, bytes: &[u8], at: usize) -> Option<Match> {
        // A word at the start could open a comment.
        bytes.get(at).filter(|first| !matches!(first, b'#' | b'/' | b'`'))?;
        let mut found = Match { puzzle: 0, solution: None, next: self.start.after(bytes, at)? };
        for (gap, literal) in &self.gaps {
            let start = found.next;
            let end = match *gap {
                Gap::Puzzle => {
                    found.puzzle = start;
                    start + self.cells
                }
                Gap::Solution => *found.solution.insert(start) + self.cells,
                Gap::Word { ends, limit } => {
                    control_or(ends, bytes, start).filter(|end| end - start < limit)?
                }
                Gap::Number => start + number_length(&bytes[start..])?,
            };
            found.next = literal.after(bytes, end)?;
        }
        Some(found)
    }
}

pub(super) fn number_length(text: &[u8]) -> Option<usize> {
    let digits = |from: usize| text[from..].iter().take(24).take_while(|byte| byte.is_ascii_digit()).count();
    let sign = usize::from(text.starts_with(b"-"));
    let whole = Some(digits(sign)).filter(|&count| count == 1 || (count > 1 && text[sign] != b'0'))?;
    match text.get(sign + whole) {
        Some(b'.') => {
            Some(digits(sign + whole + 1)).filter(|&count| count > 0).map(|count| sign + whole + 1 + count)
        }
        _ => Some(sign + whole),
    }
}
