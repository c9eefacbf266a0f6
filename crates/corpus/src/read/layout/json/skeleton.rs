//! The fast path for JSON Lines. One writer repeats its keys and spacing, so a line is compared with an
//! earlier one, and parsed only if it differs outside the gaps:
//!
//! ```text
//! {"id": 17, "puzzle": "53..7…", "solution": "534678…", "by": "ann"}
//! ───────    ───────────       ──────────────         ─────────    ──  literals
//!        Scalar         Puzzle               Solution          Word    gaps
//! ```

use std::ops::Range;

use crate::read::layout::symbols::STRONG_LENGTH;
use crate::read::layout::vector::{Cells, line_end_or};

/// A value that may differ from line to line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Puzzle,
    Solution,
    /// A string with no escapes. `is_short` if a longer one might be a grid that matters.
    Word {
        is_short: bool,
    },
    /// A number, `true` or `false`.
    Scalar,
}

pub(super) struct Skeleton {
    /// Each gap, with the text before it.
    gaps: Vec<(Vec<u8>, Gap)>,
    /// The text after the last, with the line end.
    end: Vec<u8>,
}

impl Skeleton {
    /// `gaps` are ranges of `line`, in order.
    pub(super) fn new(line: &[u8], gaps: Vec<(Range<usize>, Gap)>) -> Self {
        let mut at = 0;
        let with_literal = |(range, gap): (Range<usize>, Gap)| {
            (line[std::mem::replace(&mut at, range.end)..range.start].to_vec(), gap)
        };
        Self { gaps: gaps.into_iter().map(with_literal).collect(), end: line[at..].to_vec() }
    }

    /// The grids of the line at `at`, and where the next line starts, if it has this skeleton.
    #[inline(always)]
    pub(super) fn read(&self, bytes: &[u8], mut at: usize) -> Option<(Cells, Option<Cells>, usize)> {
        let (mut puzzle, mut solution) = (0, None);
        for (literal, gap) in &self.gaps {
            let start = after(literal, bytes, at)?;
            at = match gap {
                Gap::Puzzle | Gap::Solution => start + 81,
                Gap::Word { is_short } => line_end_or([b'"', b'\\'], bytes, start)
                    .filter(|end| end - start < if *is_short { STRONG_LENGTH } else { 4096 })?,
                Gap::Scalar => {
                    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
                    Some(start + bytes[start..].iter().take(30).take_while(is_part).count())
                        .filter(|&end| end > start)?
                }
            };
            match gap {
                Gap::Puzzle => puzzle = start,
                Gap::Solution => solution = Some(start),
                _ => {}
            }
        }
        let next = after(&self.end, bytes, at)?;
        let solution = match solution {
            Some(start) => Some(Cells::read(&bytes[start..])?),
            None => None,
        };
        Some((Cells::puzzle(&bytes[puzzle..])?, solution, next))
    }
}

/// The position after `literal`, if it stands at `at`.
#[inline(always)]
fn after(literal: &[u8], bytes: &[u8], at: usize) -> Option<usize> {
    bytes.get(at..)?.starts_with(literal).then_some(at + literal.len())
}
