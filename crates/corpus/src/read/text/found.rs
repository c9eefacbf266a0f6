//! What a step finds.

use std::ops::Range;

use super::plan::TextPlan;
use super::view::{Line, trim};
use crate::read::find::Context;
use crate::read::printable::decode;
use crate::read::roles::{Parsed, names_variant};
use crate::read::rules::RuleChoice;

const HIDDEN_GRID: &str =
    "a comment or title holds a grid, which would not be checked; make it a record, or remove it";

/// Positions are in the step's view.
pub(super) enum Found {
    /// Its first line holds `position`.
    Record { parsed: Parsed, position: usize, raw: Range<usize> },
    /// A line of text that is skipped.
    Title(Range<usize>),
    /// Why nothing from this position on can be read.
    Fatal(usize, String),
}

/// The finds of a step, and where the next step starts.
pub(super) type Step = (Vec<Found>, usize);

impl Found {
    pub(super) fn parsed(&self) -> Option<&Parsed> {
        if let Self::Record { parsed, .. } = self { Some(parsed) } else { None }
    }

    /// Why a comment or a title cannot be skipped: it gives other rules, or hides a grid from a check.
    pub(super) fn in_skipped(plan: &TextPlan, line: Line) -> Option<Self> {
        let (text, roles) = (trim(line.text), &plan.roles);
        let has_grid = || roles.notation.grids(text, Context::Field).iter().any(|grid| grid.is_long);
        let cause = match RuleChoice::of_comment(&decode(text)) {
            Some(Ok(rules)) if rules == plan.commented_rules => return None,
            Some(Ok(_)) => {
                "this comment gives other rules than the first records have; keep them in separate files"
                    .into()
            }
            Some(Err(cause)) => cause,
            None if roles.judges_full_grids && (has_grid() || is_full_row(text, roles.notation.size)) => {
                HIDDEN_GRID.into()
            }
            None if names_variant(&roles.rule_columns) => return None,
            None => roles.given_rules.check_prose(text).err()?,
        };
        Some(Self::Fatal(line.start, cause))
    }
}

/// Whether a line has as many digits as a row, and no letter. Numbers that rise are the labels of columns.
fn is_full_row(line: &[u8], size: usize) -> bool {
    let symbols = || line.iter().filter(|byte| byte.is_ascii_alphanumeric());
    symbols().count() == size && symbols().all(|byte| (b'1'..=b'9').contains(byte)) && !symbols().is_sorted()
}
