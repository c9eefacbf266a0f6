//! How each job's findings become public rows.

use anyhow::{bail, ensure};

use super::row::{Checked, Judged, Rated, Solved};
use ninefold_corpus::ops::Job;
use ninefold_corpus::ops::check::Check;
use ninefold_corpus::ops::rate::Rate;
use ninefold_corpus::ops::score::Score;
use ninefold_corpus::ops::solve::Solve;
use ninefold_corpus::run::{Result, Totals};

/// A job with one public row for each record.
pub(super) trait RowJob: Job + Send {
    /// The part of a row that is the job's own.
    type Own: Send + 'static;

    /// A row's detail, and its own part.
    fn convert(finding: &Self::Finding<'_>) -> (Option<String>, Self::Own);

    /// Judges the corpus as a whole, and gives the notes on it.
    fn conclude(&self, totals: Totals, _: Self::Tally) -> Result<Vec<String>> {
        Ok(totals.notes)
    }
}

impl RowJob for Solve {
    type Own = Solved;

    fn convert(answer: &Self::Finding<'_>) -> (Option<String>, Solved) {
        let own = Solved {
            status: answer.status,
            solutions: answer.solutions,
            solution: answer.solution.map(Into::into),
        };
        (answer.detail().map(ToString::to_string), own)
    }

    fn conclude(&self, mut totals: Totals, tally: Self::Tally) -> Result<Vec<String>> {
        totals.notes.extend(tally.total().capped_note(self.limit));
        Ok(totals.notes)
    }
}

impl RowJob for Check {
    type Own = Checked;

    fn convert(problems: &Self::Finding<'_>) -> (Option<String>, Checked) {
        (Some(problems.detail().into()), Checked(problems.gravest()))
    }

    fn conclude(&self, totals: Totals, tally: Self::Tally) -> Result<Vec<String>> {
        let strict_failures = if self.is_strict() { tally.strict_failures(true) } else { Vec::new() };
        if let Some(failure) = strict_failures.into_iter().next() {
            bail!(failure);
        }
        ensure!(totals.records > 0, "the input has no records to check");
        Ok(totals.notes.into_iter().chain([tally.judged()]).collect())
    }
}

impl RowJob for Rate {
    type Own = Rated;

    fn convert(finding: &Self::Finding<'_>) -> (Option<String>, Rated) {
        (finding.flaw.as_ref().map(ToString::to_string), Rated(finding.assessment, finding.depth))
    }
}

impl RowJob for Score {
    type Own = Judged;

    fn convert((_, finding): &Self::Finding<'_>) -> (Option<String>, Judged) {
        let detail = finding.as_ref().map_or_else(String::as_str, |scored| scored.detail());
        (Some(detail.to_owned()), Judged(finding.clone().ok()))
    }
}
