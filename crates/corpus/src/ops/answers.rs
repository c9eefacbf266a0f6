//! Solving a chunk of records, of whatever kinds.

use std::time::Instant;

use crate::read::{Fault, Puzzle, Record, Records};
use crate::write::Value;
use ninefold_core::engine::{Outcome, Solver, Status};
use ninefold_core::geometry::{Answer, BrokenRule, Geometry, GeometrySolver, count_clues};
use ninefold_core::grid::Grid;

/// The `status` of a record that is not a puzzle.
pub const MALFORMED: &str = "malformed";

/// A solver, and its outcomes for the chunk that it solved last. Keep one per worker.
pub struct Answers {
    solver: Solver,
    of_grids: Vec<Outcome>,
    of_marks: Vec<Outcome>,
    /// For other rules. It has the options of `solver`, and keeps its own outcomes.
    of_others: GeometrySolver,
}

impl Answers {
    #[doc(hidden)]
    pub fn new(solver: Solver) -> Self {
        Self {
            of_others: GeometrySolver::like(&solver, &Geometry::classic()),
            solver,
            of_grids: Vec::new(),
            of_marks: Vec::new(),
        }
    }

    #[doc(hidden)]
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    #[doc(hidden)]
    pub fn solve(&mut self, records: &Records) {
        self.solver.solve_batch(records.grids(), &mut self.of_grids);
        self.solver.solve_marks_batch(records.marks(), &mut self.of_marks);
        self.of_others.begin(records.others(), records.part().size());
        for (geometry, slots) in records.runs_of_others() {
            self.of_others.solve_run(geometry, records.others(), slots);
        }
    }

    /// Solves one puzzle at a time, and replaces `nanos` with each record's time: `None` if it is malformed.
    pub(crate) fn solve_timed(&mut self, records: &Records, nanos: &mut Vec<Option<u64>>) {
        self.of_grids.clear();
        self.of_marks.clear();
        self.of_others.begin(records.others(), records.part().size());
        nanos.clear();
        nanos.extend(records.iter().map(|record| {
            let start = Instant::now();
            let (outcome, outcomes) = match record.puzzle() {
                Puzzle::Grid(grid) => (self.solver.solve(grid), &mut self.of_grids),
                Puzzle::Marks(marks) => (self.solver.solve_marks(marks), &mut self.of_marks),
                Puzzle::Other(_) => {
                    self.of_others.solve_run(
                        record.geometry(),
                        records.others(),
                        record.slot()..record.slot() + 1,
                    );
                    return Some(start.elapsed().as_nanos() as u64);
                }
                Puzzle::Malformed(_) => return None,
            };
            let elapsed = start.elapsed();
            outcomes.push(outcome);
            Some(elapsed.as_nanos() as u64)
        }));
    }

    /// All outcomes of the chunk last solved, in no stated order.
    #[doc(hidden)]
    pub fn outcomes(&self) -> impl Iterator<Item = AnyOutcome<'_>> {
        let classic = self.of_grids.iter().chain(&self.of_marks).map(AnyOutcome::Classic);
        classic.chain(self.of_others.answers().iter().map(AnyOutcome::Other))
    }

    /// The outcome of a record of the chunk last solved, or why it has none.
    #[inline]
    #[doc(hidden)]
    pub fn any<'a>(&'a self, record: Record<'a>) -> Result<AnyOutcome<'a>, &'a Fault> {
        match record.puzzle() {
            Puzzle::Other(_) => Ok(AnyOutcome::Other(self.of_others.answers().at(record.slot()))),
            _ => self.of(record).map(AnyOutcome::Classic),
        }
    }

    /// As [`Self::any`], for a record with classic rules.
    #[inline]
    #[doc(hidden)]
    pub fn of<'a>(&'a self, record: Record<'a>) -> Result<&'a Outcome, &'a Fault> {
        match record.puzzle() {
            Puzzle::Grid(_) => Ok(&self.of_grids[record.slot()]),
            Puzzle::Marks(_) => Ok(&self.of_marks[record.slot()]),
            Puzzle::Other(_) => unreachable!("only a job that takes any rules is given others"),
            Puzzle::Malformed(fault) => Err(fault),
        }
    }
}

/// What solving a puzzle of any rules tells.
#[derive(Clone, Copy)]
pub enum AnyOutcome<'a> {
    Classic(&'a Outcome),
    Other(Answer<'a>),
}

impl<'a> AnyOutcome<'a> {
    #[inline]
    pub fn status(self) -> Status {
        match self {
            Self::Classic(outcome) => outcome.status(),
            Self::Other(answer) => answer.status(),
        }
    }

    #[inline]
    pub fn solutions(self) -> u64 {
        match self {
            Self::Classic(outcome) => outcome.solutions(),
            Self::Other(answer) => answer.solutions(),
        }
    }

    #[inline]
    pub fn guesses(self) -> u64 {
        match self {
            Self::Classic(outcome) => outcome.guesses(),
            Self::Other(answer) => answer.guesses(),
        }
    }

    #[inline]
    pub fn solution(self) -> Option<AnyGrid<'a>> {
        match self {
            Self::Classic(outcome) => outcome.solution().map(AnyGrid::Classic),
            Self::Other(answer) => answer.solution().map(AnyGrid::Other),
        }
    }

    #[inline]
    pub(crate) fn other_solution(self) -> Option<AnyGrid<'a>> {
        match self {
            Self::Classic(outcome) => outcome.other_solution().map(AnyGrid::Classic),
            Self::Other(answer) => answer.other_solution().map(AnyGrid::Other),
        }
    }
}

/// A grid of any rules. A classic one keeps its type, which is faster to write.
#[derive(Clone, Copy, PartialEq)]
pub enum AnyGrid<'a> {
    Classic(&'a Grid),
    Other(&'a [u8]),
}

impl<'a> AnyGrid<'a> {
    #[inline]
    pub fn cells(self) -> &'a [u8] {
        match self {
            Self::Classic(grid) => grid.values(),
            Self::Other(cells) => cells,
        }
    }
}

impl<'a> From<AnyGrid<'a>> for Value<'a> {
    #[inline]
    fn from(grid: AnyGrid<'a>) -> Self {
        match grid {
            AnyGrid::Classic(grid) => Self::Grid(grid),
            AnyGrid::Other(cells) => Self::Cells(cells),
        }
    }
}

/// A classic puzzle's givens.
#[inline]
pub fn givens(puzzle: Puzzle) -> Option<Grid> {
    match puzzle {
        Puzzle::Grid(grid) => Some(*grid),
        Puzzle::Marks(marks) => Some(marks.givens()),
        Puzzle::Other(_) | Puzzle::Malformed(_) => None,
    }
}

/// What `read` makes of a puzzle's givens, unless it is malformed.
#[inline]
pub(crate) fn with_givens<T>(puzzle: Puzzle, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
    match puzzle {
        Puzzle::Other(cells) => Some(read(cells)),
        classic => givens(classic).map(|givens| read(givens.values())),
    }
}

/// A puzzle's number of clues, unless it is malformed.
#[inline]
pub(crate) fn clues(puzzle: Puzzle) -> Option<usize> {
    with_givens(puzzle, count_clues)
}

/// Two givens of a record that break its rules.
#[cold]
pub(crate) fn clash(record: Record) -> Option<BrokenRule> {
    with_givens(record.puzzle(), |givens| record.geometry().clash(givens))?
}

/// Something that a worker builds for a geometry, and keeps until another comes.
pub struct PerGeometry<T>(Option<(Geometry, T)>);

impl<T> Default for PerGeometry<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> PerGeometry<T> {
    pub fn get(&mut self, geometry: &Geometry, build: impl FnOnce(&Geometry) -> T) -> &mut T {
        self.0.take_if(|(known, _)| known != geometry);
        &mut self.0.get_or_insert_with(|| (geometry.clone(), build(geometry))).1
    }
}
