//! Finding what is wrong with each record.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::problem::{Problem, Problems};
use super::tally::Stated;
use crate::ops::answers::{Answers, AnyGrid, AnyOutcome, clash, clues, with_givens};
use crate::ops::words::counted;
use crate::read::{Fault, Puzzle, Record, Records};
use ninefold_core::engine::{Probe, Solver, Status};
use ninefold_core::geometry::{Geometry, GeometrySolver, symbol};
use ninefold_core::grid::{Cell, CellSet, DigitSet, Grid, Marks};

/// How many redundant clues a row names.
const CLUES_NAMED: usize = 8;

/// What a puzzle must meet beyond being unique.
#[derive(Clone, Debug, Default)]
pub(super) struct Standards {
    pub(super) minimal: bool,
    pub(super) strict: bool,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) time_limit: Option<Duration>,
}

pub struct Inspector {
    standards: Standards,
    answers: Answers,
    /// Finds the redundant clues of puzzles with other rules.
    prober: GeometrySolver,
    probes: Vec<Probe>,
    /// For each probe, whether its clue is needed.
    needed: Vec<bool>,
    /// With `--minimal`, the redundant clues of each of the chunk's grids.
    redundant: Vec<CellSet>,
}

impl Inspector {
    pub(super) fn new(standards: Standards, stop: Arc<AtomicBool>) -> Self {
        let solver =
            standards.time_limit.into_iter().fold(Solver::new().with_cancel(stop), Solver::with_time_limit);
        let (prober, answers) = (GeometrySolver::like(&solver, &Geometry::classic()), Answers::new(solver));
        Self { standards, answers, prober, probes: Vec::new(), needed: Vec::new(), redundant: Vec::new() }
    }

    /// Does the searches for a whole chunk, which is far faster than one record at a time.
    pub(super) fn prepare(&mut self, records: &Records) {
        self.answers.solve(records);
        if self.standards.minimal {
            self.find_redundant_clues(records);
        }
    }

    /// A clue of a unique puzzle is needed if, with its cell blank, some solution has another digit there.
    fn find_redundant_clues(&mut self, records: &Records) {
        let mut slots = Vec::new();
        self.probes.clear();
        for record in records.iter() {
            if let (Puzzle::Grid(grid), Ok(Status::Unique)) =
                (record.puzzle(), self.answers.any(record).map(AnyOutcome::status))
            {
                for (cell, digit) in grid.givens() {
                    let mut puzzle = *grid;
                    puzzle.set(cell, None);
                    self.probes.push(Probe { puzzle, cell, digit });
                    slots.push(record.slot());
                }
            }
        }
        self.answers.solver().probe_batch(&self.probes, &mut self.needed);
        self.redundant.clear();
        self.redundant.resize(records.grids().len(), CellSet::EMPTY);
        for ((probe, slot), _) in
            self.probes.iter().zip(slots).zip(&self.needed).filter(|(_, needed)| !**needed)
        {
            self.redundant[slot].insert(probe.cell);
        }
    }

    /// The problems of a record of the chunk last prepared. It counts the solutions that it judges.
    #[inline]
    pub(super) fn problems(&mut self, record: Record, figures: &mut Stated) -> Problems {
        let mut problems = Problems::default();
        let outcome = match self.answers.any(record) {
            Ok(outcome) => outcome,
            Err(fault) => {
                problems.add(Problem::Malformed, fault);
                return problems;
            }
        };
        let is_unique = outcome.status() == Status::Unique;
        if !is_unique {
            let (problem, detail) = why_not_unique(record, outcome);
            problems.add(problem, detail);
        }
        let mut judge = |stated: Option<Result<&[u8], &Fault>>| match stated {
            None if self.standards.strict && figures.expects_solutions() => problems
                .add(Problem::MissingSolution, "no solution is stated, though other records state one"),
            None => figures.note_absent(record),
            Some(stated) => {
                figures.present += 1;
                // Where there is no solution, that says it all.
                if !matches!(outcome.status(), Status::Invalid | Status::Unsolvable) {
                    figures.judged += 1;
                    // A stated solution that equals the one found needs no other check.
                    let is_known =
                        stated.is_ok_and(|stated| Some(stated) == outcome.solution().map(AnyGrid::cells));
                    if !is_known && let Some(why) = why_wrong(record, stated) {
                        problems.add(Problem::WrongSolution, why);
                    }
                }
            }
        };
        match record.puzzle() {
            Puzzle::Other(_) => judge(record.other_solution().as_ref().map(Result::as_deref)),
            _ => {
                judge(record.solution().as_ref().map(|stated| stated.as_ref().map(|grid| &grid.values()[..])))
            }
        }
        if self.standards.minimal && is_unique {
            let indices = |cells: CellSet| cells.iter().map(Cell::index).collect();
            let redundant = match record.puzzle() {
                Puzzle::Marks(marks) => redundant_clues_of_marks(self.answers.solver(), marks).map(indices),
                Puzzle::Other(puzzle) => {
                    self.prober.set_geometry(record.geometry());
                    self.prober.redundant_clues(puzzle)
                }
                _ => Some(indices(self.redundant[record.slot()])),
            };
            match redundant {
                None => problems.add(Problem::Timeout, "not proved minimal within the time limit"),
                Some(cells) if cells.is_empty() => {}
                Some(cells) => problems.add(Problem::NotMinimal, name_redundant(record, &cells)),
            }
        }
        if let Some(range) = &self.standards.clues
            && let Some(clues) = clues(record.puzzle())
            && !range.contains(&clues)
        {
            problems.add(Problem::ClueCount, name_clue_count(clues, range));
        }
        problems
    }
}

#[cold]
fn why_not_unique(record: Record, outcome: AnyOutcome) -> (Problem, String) {
    if outcome.status() == Status::Timeout {
        return (Problem::Timeout, "not proved unique within the time limit".into());
    }
    let two = outcome.solution().zip(outcome.other_solution());
    let difference = two.and_then(|(one, other)| {
        one.cells().iter().zip(other.cells()).enumerate().find(|(_, (a, b))| a != b)
    });
    match (difference, clash(record)) {
        (Some((cell, (&a, &b))), _) => {
            let [low, high] = [a.min(b), a.max(b)].map(|digit| char::from(symbol(digit)));
            (
                Problem::Multiple,
                format!("not unique: {} can be {low} or {high}", record.geometry().place(cell)),
            )
        }
        (None, Some(clash)) => (Problem::Invalid, clash.to_string()),
        (None, None) => (Problem::Unsolvable, "no givens clash but there is no solution".into()),
    }
}

/// Why the record's stated solution is wrong, if it is. Any grid that keeps the rules is right.
#[cold]
pub(crate) fn why_wrong(record: Record, stated: Result<&[u8], &Fault>) -> Option<String> {
    let stated = match stated {
        Ok(stated) => stated,
        Err(fault) => return Some(format!("incomplete or damaged: {fault}")),
    };
    match (
        with_givens(record.puzzle(), |givens| record.geometry().check_solves(stated, givens))?,
        record.puzzle(),
    ) {
        (Err(fault), _) => Some(fault.to_string()),
        (Ok(()), Puzzle::Marks(marks)) => {
            let stated = Grid::from_values(stated.try_into().ok()?)?;
            let (cell, digit) = stated.givens().find(|&(cell, digit)| !marks[cell].contains(digit))?;
            Some(format!("contradicts the pencil marks: {cell} is {digit}, which they rule out"))
        }
        (Ok(()), _) => None,
    }
}

/// The givens whose cells could have all nine candidates, with the other marks as they are. `None` if the
/// time ran out.
fn redundant_clues_of_marks(solver: &mut Solver, marks: &Marks) -> Option<CellSet> {
    let if_redundant = |(cell, _): (Cell, _)| {
        let mut otherwise = *marks;
        otherwise[cell] = DigitSet::ALL - marks[cell];
        match solver.solve_marks(&otherwise).status() {
            Status::Timeout => Some(None),
            Status::Unsolvable | Status::Invalid => Some(Some(cell)),
            _ => None,
        }
    };
    marks.givens().givens().filter_map(if_redundant).collect()
}

fn name_redundant(record: Record, cells: &[usize]) -> String {
    let named: Vec<String> =
        cells.iter().take(CLUES_NAMED).map(|&cell| record.geometry().place(cell).to_string()).collect();
    let more = if cells.len() > CLUES_NAMED {
        format!(" and {} more", cells.len() - CLUES_NAMED)
    } else {
        String::new()
    };
    format!("{}: {}{more}", counted(cells.len() as u64, "redundant clue"), named.join(" "))
}

fn name_clue_count(clues: usize, range: &RangeInclusive<usize>) -> String {
    let expected = match (*range.start(), *range.end()) {
        (low, high) if low == high => low.to_string(),
        (0, high) => format!("at most {high}"),
        (low, 81 | 625) => format!("at least {low}"),
        (low, high) => format!("{low} to {high}"),
    };
    format!("{}, expected {expected}", counted(clues as u64, "clue"))
}
