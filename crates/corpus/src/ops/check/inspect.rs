//! Finding what is wrong with each record.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::vec;

use super::problem::{Problem, Problems};
use super::tally::StatedSolutions;
use crate::ops::words::counted;
use crate::read::{Fault, OtherGrid, Record, Records};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver, BatchSlot};
use ninefold_core::engine::{SolverOptions, Status};
use ninefold_core::geometry::{Answer, Geometry, symbol};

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
    solver: AnySolver,
    /// With `--minimal`, the redundant clues of each unique puzzle that is still to be judged.
    redundant: vec::IntoIter<Option<Vec<usize>>>,
}

impl Inspector {
    pub(super) fn new(standards: Standards, stop: Arc<AtomicBool>) -> Self {
        let options = SolverOptions { time_limit: standards.time_limit, ..SolverOptions::until(stop) };
        Self { standards, solver: AnySolver::new(options), redundant: vec::IntoIter::default() }
    }

    /// Does the searches for a whole chunk, which is far faster than one record at a time.
    pub(super) fn prepare(&mut self, records: &Records) {
        self.solver.solve_batch(records.batch());
        if self.standards.minimal {
            let is_unique =
                |record: &Record| record.answer(&self.solver).is_ok_and(|it| it.status() == Status::Unique);
            let unique: Vec<_> = records.iter().filter(is_unique).flat_map(Record::puzzle).collect();
            self.redundant = self.solver.redundant_clues(&unique).into_iter();
        }
    }

    /// Whether a record is a unique classic puzzle that states its solution and nothing more, if that is all it
    /// takes to pass. Most are, and this costs less than finding their [problems](Self::problems).
    #[inline(always)]
    pub(super) fn passes_plainly(
        &self,
        records: &Records,
        record: Record,
        figures: &mut StatedSolutions,
    ) -> bool {
        let (Ok(slot @ BatchSlot::Grid(index)), Some(stated)) = (record.slot(), record.plain_solution())
        else {
            return false;
        };
        self.solver.fetch_ahead(index);
        let (puzzle, answer) = (records.batch().grids()[index as usize].values(), self.solver.answer(slot));
        let passes = !self.standards.minimal
            && self.standards.clues.is_none()
            && figures.has_blanks == Some(true)
            && answer.status() == Status::Unique
            && answer.solution().is_some_and(|found| found == stated && found != puzzle);
        figures.present += u64::from(passes);
        figures.judged += u64::from(passes);
        passes
    }

    /// The problems of the next record of the chunk last prepared. It counts the solutions that it judges.
    #[inline]
    pub(super) fn problems(&mut self, record: Record, figures: &mut StatedSolutions) -> Problems {
        let mut problems = Problems::default();
        let (puzzle, answer) = match record.solved(&self.solver) {
            Ok(solved) => solved,
            Err(fault) => {
                problems.add(Problem::Malformed, fault);
                return problems;
            }
        };
        let is_unique = answer.status() == Status::Unique;
        if !is_unique {
            let (problem, detail) = why_not_unique(puzzle, answer);
            problems.add(problem, detail);
        }
        // Where there is no solution, that says it all.
        let is_solvable = !matches!(answer.status(), Status::Invalid | Status::Unsolvable);
        match record.solution() {
            None if self.standards.strict && figures.expects_solutions() => problems
                .add(Problem::MissingSolution, "no solution is stated, though other records state one"),
            None => figures.note_absent(record),
            Some(stated) => {
                figures.present += 1;
                if is_solvable {
                    figures.judged += 1;
                    if let Some(why) = why_wrong(puzzle, &stated, answer.solution()) {
                        problems.add(Problem::WrongSolution, why);
                    }
                }
            }
        }
        for other in record.other_grids().iter().filter(|_| is_solvable) {
            figures.judged += 1;
            if let Some(why) = why_other_is_wrong(puzzle, other) {
                problems.add(Problem::WrongSolution, why);
            }
        }
        let is_full = matches!(puzzle, AnyPuzzle::Cells(_, cells) if has_no_blank(cells));
        if figures.has_blanks == Some(is_full) {
            let detail = match is_full {
                true => {
                    "a full grid stands among puzzles; put each solution beside its puzzle, or on the next line"
                }
                false => {
                    "a puzzle stands among full grids; put each solution beside its puzzle, or on the next line"
                }
            };
            problems.add(Problem::FullGrid, detail);
        }
        if self.standards.minimal && is_unique {
            match self.redundant.next().expect("each unique puzzle was probed") {
                None => problems.add(Problem::Timeout, "not proved minimal within the time limit"),
                Some(cells) if cells.is_empty() => {}
                Some(cells) => problems.add(Problem::NotMinimal, name_redundant(puzzle.geometry(), &cells)),
            }
        }
        if let Some(range) = &self.standards.clues
            && !range.contains(&puzzle.clues())
        {
            problems.add(Problem::ClueCount, name_clue_count(puzzle.clues(), range));
        }
        problems
    }
}

#[cold]
fn why_not_unique(puzzle: AnyPuzzle, answer: Answer) -> (Problem, String) {
    if answer.status() == Status::Timeout {
        return (Problem::Timeout, "not proved unique within the time limit".into());
    }
    if let (Some(one), Some(other)) = (answer.solution(), answer.other_solution())
        && let Some(cell) = one.iter().zip(other).position(|(a, b)| a != b)
    {
        let (a, b, place) = (one[cell], other[cell], puzzle.geometry().place(cell));
        let [low, high] = [a.min(b), a.max(b)].map(|digit| char::from(symbol(digit)));
        return (Problem::Multiple, format!("not unique: {place} can be {low} or {high}"));
    }
    match puzzle.clash() {
        Some(clash) => (Problem::Invalid, clash.to_string()),
        None => (Problem::Unsolvable, "no givens clash but there is no solution".into()),
    }
}

/// Why a stated solution is wrong, if it is. Any grid that keeps the rules is right, and one that equals the
/// solution that was `found` needs no other check.
#[inline]
pub(crate) fn why_wrong(
    puzzle: AnyPuzzle,
    stated: &Result<Cow<[u8]>, Fault>,
    found: Option<&[u8]>,
) -> Option<String> {
    match stated.as_deref() {
        Ok(cells) if Some(cells) == found => None,
        Ok(cells) => puzzle.check_solution(cells).err().map(|wrong| wrong.to_string()),
        Err(fault) => Some(format!("incomplete or damaged: {fault}")),
    }
}

/// Most puzzles have a blank among their first cells. With `contains` alone, `check` is 7% slower on plain lines.
#[inline]
fn has_no_blank(cells: &[u8]) -> bool {
    cells.as_chunks::<16>().0.iter().all(|some| some.iter().fold(true, |all, &cell| all & (cell != 0)))
        && !cells.contains(&0)
}

/// Judges a grid that has no role in its record as one more solution.
#[cold]
fn why_other_is_wrong(puzzle: AnyPuzzle, other: &OtherGrid) -> Option<String> {
    let puzzle = other.example.as_ref().map_or(puzzle, |cells| AnyPuzzle::Cells(puzzle.geometry(), cells));
    let why = why_wrong(puzzle, &other.cells.clone().map(Cow::Owned), None)?;
    let place = if other.field.is_empty() { "beside it".into() } else { format!("in {:?}", other.field) };
    Some(format!("another grid {place}: {why}; --solution-column judges one column alone"))
}

fn name_redundant(geometry: &Geometry, cells: &[usize]) -> String {
    let named: Vec<String> =
        cells.iter().take(CLUES_NAMED).map(|&cell| geometry.place(cell).to_string()).collect();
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
