//! What `check` counts, and its verdict on the corpus as a whole.

use std::sync::Arc;

use crate::ops::tally::{Counts, Tally};
use crate::ops::words::{commas, counted};
use crate::read::{Part, Record};

#[derive(Default)]
pub struct CheckTally {
    /// Each failed record, under its gravest problem.
    pub failed: Counts,
    /// For each part so far, in order.
    parts: Vec<StatedSolutions>,
}

/// The stated solutions of one part.
pub(super) struct StatedSolutions {
    part: Arc<Part>,
    /// Whether the first grids of the input had blanks.
    pub(super) has_blanks: Option<bool>,
    pub(super) judged: u64,
    pub(super) present: u64,
    /// The records that pass with no solution, and the first one's line.
    absent: u64,
    first_absent: u64,
}

impl StatedSolutions {
    /// Whether the part's first records state solutions. If only later ones do, the part fails as a whole.
    pub(super) fn expects_solutions(&self) -> bool {
        self.part.states_solutions()
    }

    pub(super) fn note_absent(&mut self, record: Record) {
        self.absent += 1;
        self.first_absent = self.first_absent.min(record.line());
    }
}

impl CheckTally {
    /// The figures of `part`, which is the latest.
    pub(super) fn of(&mut self, part: &Arc<Part>) -> &mut StatedSolutions {
        if self.parts.last().is_none_or(|last| !Arc::ptr_eq(&last.part, part)) {
            self.parts.push(StatedSolutions {
                part: part.clone(),
                has_blanks: part.has_blanks(),
                judged: 0,
                present: 0,
                absent: 0,
                first_absent: u64::MAX,
            });
        }
        self.parts.last_mut().expect("one was just added")
    }

    /// How many stated solutions were judged, and from which columns.
    pub fn judged(&self) -> String {
        let mut columns: Vec<String> = Vec::new();
        for name in self.parts.iter().filter_map(|stated| stated.part.solution_column()) {
            let name = format!("{name:?}");
            columns.extend(Some(name).filter(|name| !columns.contains(name)));
        }
        let judged = self.parts.iter().map(|stated| stated.judged).sum();
        let origin = match (columns.len(), judged) {
            (0, 0) => ": no solution column was found (--solution-column names one)".into(),
            (0, _) => ", from beside their puzzles".into(),
            (1, _) => format!(", from column {}", columns[0]),
            _ => format!(", from columns {}", columns.join(", ")),
        };
        format!("Judged {}{origin}.", counted(judged, "stated solution"))
    }

    /// What a strict check fails, beyond single records. A shard cannot be held to its file's count line.
    pub fn strict_failures(&self, is_whole: bool) -> Vec<String> {
        let mut failures = Vec::new();
        for StatedSolutions { part, present, absent, first_absent, .. } in &self.parts {
            let name = part.name();
            if let (count @ 1.., lines) = part.skipped_lines() {
                let first = lines.first().map(|line| format!(":{line}")).unwrap_or_default();
                failures.push(format!("{name}{first}: {} skipped, starting here", counted(count, "line")));
            }
            if is_whole && let Some(miscount) = part.miscount() {
                failures.push(format!("{name}: {miscount}"));
            }
            if *present > 0 && *absent > 0 {
                let (absent, all) = (commas(*absent), counted(absent + present, "record"));
                failures.push(format!(
                    "{name}:{first_absent}: no solution is stated in {absent} of {all}, starting here"
                ));
            }
        }
        failures
    }
}

impl Tally for CheckTally {
    fn merge(&mut self, other: Self) {
        self.failed.merge(other.failed);
        for more in other.parts {
            let stated = self.of(&more.part);
            stated.judged += more.judged;
            stated.present += more.present;
            stated.absent += more.absent;
            stated.first_absent = stated.first_absent.min(more.first_absent);
        }
    }
}
