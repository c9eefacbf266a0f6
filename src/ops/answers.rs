//! Solving a chunk of records, of whatever kinds.

use std::time::Instant;

use crate::engine::{Outcome, Solver};
use crate::grid::Grid;
use crate::read::{Fault, Puzzle, Record, Records};

/// The `status` of a record that is not a puzzle.
pub(crate) const MALFORMED: &str = "malformed";

/// A solver, and its outcomes for the chunk that it solved last. Keep one per worker.
pub(crate) struct Answers {
    solver: Solver,
    of_grids: Vec<Outcome>,
    of_marks: Vec<Outcome>,
}

impl Answers {
    pub(crate) fn new(solver: Solver) -> Self {
        Self { solver, of_grids: Vec::new(), of_marks: Vec::new() }
    }

    pub(crate) fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    pub(crate) fn solve(&mut self, records: &Records) {
        self.solver.solve_batch(records.grids(), &mut self.of_grids);
        self.solver.solve_marks_batch(records.marks(), &mut self.of_marks);
    }

    /// Solves one puzzle at a time, and replaces `nanos` with each record's time: `None` if it is malformed.
    pub(crate) fn solve_timed(&mut self, records: &Records, nanos: &mut Vec<Option<u64>>) {
        self.of_grids.clear();
        self.of_marks.clear();
        nanos.clear();
        nanos.extend(records.iter().map(|record| {
            let start = Instant::now();
            let (outcome, outcomes) = match record.puzzle() {
                Puzzle::Grid(grid) => (self.solver.solve(grid), &mut self.of_grids),
                Puzzle::Marks(marks) => (self.solver.solve_marks(marks), &mut self.of_marks),
                Puzzle::Malformed(_) => return None,
            };
            let elapsed = start.elapsed();
            outcomes.push(outcome);
            Some(elapsed.as_nanos() as u64)
        }));
    }

    /// All outcomes of the chunk last solved, in no stated order.
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.of_grids.iter().chain(&self.of_marks)
    }

    /// The outcome of a record of the chunk last solved, or why it has none.
    #[inline]
    pub(crate) fn of<'a>(&'a self, record: Record<'a>) -> Result<&'a Outcome, &'a Fault> {
        match record.puzzle() {
            Puzzle::Grid(_) => Ok(&self.of_grids[record.slot()]),
            Puzzle::Marks(_) => Ok(&self.of_marks[record.slot()]),
            Puzzle::Malformed(fault) => Err(fault),
        }
    }
}

/// A puzzle's givens, unless it is malformed.
#[inline]
pub(crate) fn givens(puzzle: Puzzle) -> Option<Grid> {
    match puzzle {
        Puzzle::Grid(grid) => Some(*grid),
        Puzzle::Marks(marks) => Some(marks.givens()),
        Puzzle::Malformed(_) => None,
    }
}
