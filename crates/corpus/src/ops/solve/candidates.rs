//! The columns `candidates` and `determined`, which are added to the rows on their way out.

use super::row::{AllSolutions, SolveRow};
use crate::ops::job::{Findings, Job};
use crate::read::Record;
use crate::run::Result;
use ninefold_core::any_rules::BatchSlot;
use ninefold_core::engine::{Solver, Status};
use ninefold_core::grid::{Grid, Marks};

pub(super) struct WithCandidates<'a, J> {
    out: &'a mut dyn Findings<J>,
    solver: &'a mut Solver,
    /// The last record, since a listing has many rows for each, and what was found for it.
    last: (Option<BatchSlot>, Option<AllSolutions>),
}

impl<'a, J> WithCandidates<'a, J> {
    pub(super) fn new(out: &'a mut dyn Findings<J>, solver: &'a mut Solver) -> Self {
        Self { out, solver, last: (None, None) }
    }

    fn find(&mut self, record: Record, row: &SolveRow) -> Option<AllSolutions> {
        let solution = Grid::from_valid_cells(row.solution?);
        let candidates = match row.status {
            Some(Status::Unique) => Marks::from(&solution),
            _ => self.solver.candidates(&record.puzzle().ok()?.to_marks()?)?,
        };
        Some(AllSolutions { candidates, determined: candidates.givens() })
    }
}

impl<J: for<'a> Job<Finding<'a> = SolveRow<'a>>> Findings<J> for WithCandidates<'_, J> {
    fn add<'a>(&mut self, record: Record<'a>, row: &'a SolveRow<'a>) {
        let slot = record.slot().ok();
        if slot != self.last.0 {
            self.last = (slot, self.find(record, row));
        }
        self.out.add(record, &SolveRow { all: self.last.1.as_ref(), ..*row });
    }

    fn make_room(&mut self) -> Result<()> {
        self.out.make_room()
    }
}
