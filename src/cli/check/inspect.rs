//! Finding what is wrong with each record.

use std::ops::RangeInclusive;

use crate::cli::summary::counted;
use crate::engine::{Outcome, Probe, Solver, Status};
use crate::grid::{Cell, CellSet, DigitSet, Grid, Marks};
use crate::read::{Puzzle, Record, Records};
use crate::run::{Answers, givens};

/// How many redundant clues a row names.
const CLUES_NAMED: usize = 8;

/// From the gravest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    Malformed,
    Invalid,
    Unsolvable,
    Multiple,
    WrongSolution,
    NotMinimal,
    ClueCount,
    Duplicate,
}

impl Problem {
    pub(super) const NAMES: [&str; 8] = [
        "malformed",
        "invalid",
        "unsolvable",
        "multiple",
        "wrong-solution",
        "not-minimal",
        "clue-count",
        "duplicate",
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What a puzzle must meet beyond being unique.
pub(super) struct Standards {
    pub(super) minimal: bool,
    pub(super) clues: Option<RangeInclusive<usize>>,
}

pub(super) struct Inspector {
    standards: Standards,
    answers: Answers,
    probes: Vec<Probe>,
    /// For each probe, whether its clue is needed.
    needed: Vec<bool>,
    /// With `--minimal`, the redundant clues of each of the chunk's grids.
    redundant: Vec<CellSet>,
}

impl Inspector {
    pub(super) fn new(standards: Standards) -> Self {
        let answers = Answers::new(Solver::new());
        Self { standards, answers, probes: Vec::new(), needed: Vec::new(), redundant: Vec::new() }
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
                (record.puzzle(), self.answers.of(record).map(Outcome::status))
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

    /// The problems of a record of the chunk last prepared, each with its detail, the gravest first.
    pub(super) fn problems(&mut self, record: Record) -> Vec<(Problem, String)> {
        let (outcome, givens) = match self.answers.of(record) {
            Ok(outcome) => (outcome, givens(record.puzzle()).unwrap_or_default()),
            Err(fault) => return vec![(Problem::Malformed, fault.to_string())],
        };
        let mut problems = Vec::from_iter(not_unique(outcome, &givens));
        if let Some(solution) = outcome.solution() {
            problems
                .extend(wrong_solution(record, &givens, solution).map(|why| (Problem::WrongSolution, why)));
        }
        if self.standards.minimal && outcome.status() == Status::Unique {
            let redundant = match record.puzzle() {
                Puzzle::Marks(marks) => redundant_clues_of_marks(self.answers.solver(), marks),
                _ => self.redundant[record.slot()],
            };
            problems
                .extend((!redundant.is_empty()).then(|| (Problem::NotMinimal, name_redundant(redundant))));
        }
        if let Some(range) = self.standards.clues.as_ref().filter(|range| !range.contains(&givens.clues())) {
            problems.push((Problem::ClueCount, name_clue_count(givens.clues(), range)));
        }
        problems
    }
}

fn not_unique(outcome: &Outcome, givens: &Grid) -> Option<(Problem, String)> {
    let Some(one) = outcome.solution() else {
        let invalid = givens.clash().map(|clash| (Problem::Invalid, clash.to_string()));
        return invalid
            .or_else(|| Some((Problem::Unsolvable, "no givens clash but there is no solution".into())));
    };
    let other = outcome.other_solution()?;
    let ((cell, a), (_, b)) = one.givens().zip(other.givens()).find(|(a, b)| a != b)?;
    Some((Problem::Multiple, format!("not unique: {cell} can be {} or {}", a.min(b), a.max(b))))
}

/// Why the record's stated solution is wrong, if it has one and it is. Any grid that keeps the rules is right.
fn wrong_solution(record: Record, givens: &Grid, known: &Grid) -> Option<String> {
    let stated = match record.solution()? {
        Ok(stated) if stated == *known => return None,
        Ok(stated) => stated,
        Err(fault) => return Some(format!("incomplete or damaged: {fault}")),
    };
    match (stated.check_solves(givens), record.puzzle()) {
        (Err(fault), _) => Some(fault.to_string()),
        (Ok(()), Puzzle::Marks(marks)) => {
            let (cell, digit) = stated.givens().find(|&(cell, digit)| !marks[cell].contains(digit))?;
            Some(format!("contradicts the pencil marks: {cell} is {digit}, which they rule out"))
        }
        (Ok(()), _) => None,
    }
}

/// The givens whose cells could have all nine candidates, with the other marks as they are.
fn redundant_clues_of_marks(solver: &mut Solver, marks: &Marks) -> CellSet {
    let is_redundant = |&cell: &Cell| {
        let mut otherwise = *marks;
        otherwise[cell] = DigitSet::ALL - marks[cell];
        solver.solve_marks(&otherwise).solution().is_none()
    };
    marks.givens().givens().map(|(cell, _)| cell).filter(is_redundant).collect()
}

fn name_redundant(cells: CellSet) -> String {
    let named: Vec<String> = cells.iter().take(CLUES_NAMED).map(|cell| cell.to_string()).collect();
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
        (low, 81) => format!("at least {low}"),
        (low, high) => format!("{low} to {high}"),
    };
    format!("{}, expected {expected}", counted(clues as u64, "clue"))
}
