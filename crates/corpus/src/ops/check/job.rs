//! The options of `check`, and its columns.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::inspect::{Inspector, Standards};
use super::problem::Problems;
use super::tally::CheckTally;
use crate::ops::columns::{Needs, OwnColumn};
use crate::ops::job::{Findings, Job};
use crate::ops::tally::{Counts, Tally};
use crate::read::{Record, Records, SolutionUse};
use crate::run::{ChunkSize, Result};
use crate::write::{ColumnType, OutputValue};

/// How to check a `Corpus`.
///
/// ```
/// use ninefold::corpus::{Check, Corpus, Problem};
///
/// let full = ninefold::generate::full_grid(1, 0);
/// let row = Corpus::grids([full]).check(Check::new().with_clues(17..=30)).next().unwrap()?;
/// assert_eq!((row.problem(), row.detail()), (Some(Problem::ClueCount), "81 clues, expected 17 to 30"));
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Check {
    pub(super) standards: Standards,
    /// Whether records that pass get a row too.
    pub(super) lists_passes: bool,
}

impl Check {
    /// Each puzzle must have exactly one solution, and a solution stated beside it must be right.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also fails a puzzle that stays unique without one of its clues.
    #[must_use]
    pub fn with_minimal(mut self, minimal: bool) -> Self {
        self.standards.minimal = minimal;
        self
    }

    /// Also fails a puzzle whose number of clues is outside this range.
    #[must_use]
    pub fn with_clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.standards.clues = Some(clues);
        self
    }

    /// Also fails a corpus that has a skipped line, a count line that is wrong, or a record with no solution
    /// among records that state one.
    #[must_use]
    pub fn with_strict(mut self, strict: bool) -> Self {
        self.standards.strict = strict;
        self
    }

    #[doc(hidden)]
    pub fn is_strict(&self) -> bool {
        self.standards.strict
    }

    /// Fails a puzzle that takes longer than this to prove unique.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.standards.time_limit = Some(limit);
        self
    }

    /// Gives every record a row, with an empty `problem` if it passes.
    #[doc(hidden)]
    pub fn listing_passes(self) -> Self {
        Self { lists_passes: true, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum CheckField {
    Problem,
    Detail,
}

impl CheckField {
    pub(super) fn of(self, problems: &Problems) -> OutputValue<'_> {
        match (self, problems.gravest()) {
            (_, None) => OutputValue::Empty,
            (Self::Problem, Some(problem)) => OutputValue::Word(problem.name()),
            (Self::Detail, _) => OutputValue::Text(problems.detail()),
        }
    }
}

impl Job for Check {
    type Field = CheckField;
    type Finding<'a> = Problems;
    type Tally = CheckTally;
    type Worker = Inspector;

    fn columns(&self) -> Vec<OwnColumn<CheckField>> {
        vec![
            ("problem", ColumnType::Word, CheckField::Problem),
            ("detail", ColumnType::Text, CheckField::Detail),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,problem,detail".into()
    }

    fn needs(&self) -> Needs {
        let strict = self.standards.strict;
        Needs {
            solutions: SolutionUse::Checked,
            headings: strict,
            line_numbers: strict,
            any_rules: true,
            ..Needs::default()
        }
    }

    fn chunk_size(&self) -> ChunkSize {
        if self.standards.minimal { ChunkSize::SLOW } else { ChunkSize::KERNEL }
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Inspector {
        Inspector::new(self.standards.clone(), stop)
    }

    fn work(
        &self,
        inspector: &mut Inspector,
        records: &Records,
        tally: &mut CheckTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        inspector.prepare(records);
        let (stated, mut failed) = (tally.of(records.part()), Counts::default());
        for record in records.iter() {
            if !self.lists_passes && inspector.passes_plainly(records, record, stated) {
                continue;
            }
            let problems = inspector.problems(record, stated);
            if let Some(problem) = problems.gravest() {
                failed.add(problem.name(), 1);
            }
            if self.lists_passes || problems.gravest().is_some() {
                out.add(record, &problems);
            }
        }
        tally.failed.merge(failed);
        Ok(())
    }

    fn value<'a>(&self, _: Record<'a>, problems: &'a Problems, field: CheckField) -> OutputValue<'a> {
        field.of(problems)
    }
}
