//! The fast path. One writer repeats its separators, quotes and keys, so a record is compared with one of the
//! first, and parsed only if it differs outside the gaps:
//!
//! ```text
//! {"id": 17, "puzzle": "53..7…", "solution": "534678…", "by": "ann"}
//!        Number         Puzzle               Solution          Word    gaps
//! ─────────  ─────────────────────────────────────────────────────  ─  stretches
//! ```

use std::mem;
use std::ops::Range;

use super::vector::control_or;
use super::view::count_lines;

/// How many records are compared together.
const RUN: usize = 24;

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

/// Up to eight bytes that every record has, which are compared in one step.
#[derive(Debug)]
struct Literal {
    offset: usize,
    bytes: u64,
    mask: u64,
}

impl Literal {
    /// The bits in which it differs from a stretch that starts at `start`.
    #[inline(always)]
    fn difference(&self, text: &[u8], start: usize) -> u64 {
        let found = text[start + self.offset..][..8].try_into().expect("it has that length");
        (u64::from_le_bytes(found) & self.mask) ^ self.bytes
    }
}

/// A part of a record that has a fixed length, and the word or number after it. Offsets count from its start.
#[derive(Debug, Default)]
struct Stretch {
    literals: Vec<Literal>,
    puzzle: Option<usize>,
    solution: Option<usize>,
    length: usize,
    then: Option<Gap>,
}

impl Stretch {
    fn add_text(&mut self, text: &[u8]) {
        for some in text.chunks(8) {
            let mut bytes = [0; 8];
            bytes[..some.len()].copy_from_slice(some);
            let mask = u64::MAX >> (64 - 8 * some.len());
            self.literals.push(Literal { offset: self.length, bytes: u64::from_le_bytes(bytes), mask });
            self.length += some.len();
        }
    }

    /// Whether `text` starts with it, and goes on for some bytes more.
    #[inline(always)]
    fn starts(&self, text: &[u8]) -> bool {
        if text.len() < self.length + 8 {
            return false;
        }
        let mut difference = 0;
        for literal in &self.literals {
            difference |= literal.difference(text, 0);
        }
        difference == 0
    }
}

#[derive(Debug)]
pub(crate) struct Skeleton {
    stretches: Vec<Stretch>,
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
        let start = &record[..gaps.first()?.0.start];
        let empty_lines = count_lines(&start[..start.len() - start.trim_ascii_start().len()]) as u32;
        let (mut stretches, mut stretch, mut lines, mut at) = (Vec::new(), Stretch::default(), 0, 0);
        for (range, gap) in gaps {
            let text = record.get(at..range.start)?;
            stretch.add_text(text);
            (lines, at) = (lines + count_lines(text), range.end);
            match gap {
                Gap::Puzzle => stretch.puzzle = Some(stretch.length),
                Gap::Solution => stretch.solution = Some(stretch.length),
                Gap::Word { .. } | Gap::Number => {
                    stretches.push(Stretch { then: Some(gap), ..mem::take(&mut stretch) });
                    continue;
                }
            }
            stretch.length += cells;
        }
        stretch.add_text(&record[at..]);
        stretches.push(stretch);
        let lines = (lines + count_lines(&record[at..])) as u32;
        // After a lone CR, the next record's first byte could make a CRLF.
        (!record.ends_with(b"\r")).then_some(Self { stretches, lines, empty_lines })
    }

    /// How many of the next few records that start in `range` have this skeleton, if it has a fixed length. Asking
    /// one literal of them all is far less work than reading each. Such a record starts with a literal or a grid, so
    /// a comment differs in the one, or is no grid.
    #[inline(always)]
    pub(super) fn repeats(&self, bytes: &[u8], range: Range<usize>) -> usize {
        let [Stretch { literals, length, .. }] = &self.stretches[..] else { return 0 };
        let text = &bytes[range.start..];
        let mut count = range.len().div_ceil(*length).min(text.len().saturating_sub(8) / length).min(RUN);
        for literal in literals {
            count = (0..count).take_while(|record| literal.difference(text, record * length) == 0).count();
        }
        count
    }

    /// The record at `at`, if it has this skeleton. Its grids have their length, but may hold anything.
    #[inline(always)]
    pub(super) fn read(&self, bytes: &[u8], mut at: usize) -> Option<Match> {
        // A word at the start could open a comment.
        if matches!(bytes.get(at)?, b'#' | b'/' | b'`') {
            return None;
        }
        let (mut puzzle, mut solution) = (0, None);
        for stretch in &self.stretches {
            if !stretch.starts(&bytes[at..]) {
                return None;
            }
            if let Some(offset) = stretch.puzzle {
                puzzle = at + offset;
            }
            if let Some(offset) = stretch.solution {
                solution = Some(at + offset);
            }
            at += stretch.length;
            at = match stretch.then {
                None => break,
                Some(Gap::Word { ends, limit }) => {
                    control_or(ends, bytes, at).filter(|end| end - at < limit)?
                }
                Some(_) => at + number_length(&bytes[at..])?,
            };
        }
        Some(Match { puzzle, solution, next: at })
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
