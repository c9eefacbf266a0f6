//! The puzzles of one chunk, sorted by kind so that each kind can be solved as one batch.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::read::layout::{Fault, LateColumn, Parsed, Reading, Value};
use ninefold_core::any_rules::{AnyPuzzle, BatchSlot, PuzzleBatch};
use ninefold_core::grid::Grid;

/// Which list holds what a record states beside its puzzle.
#[derive(Clone, Copy)]
pub(super) enum Beside {
    Nothing,
    Solutions,
    OtherSolutions,
    Details,
}

/// What a record states beside its puzzle, where that is more than a readable solution.
pub(super) struct Details {
    pub(super) solution: Option<Reading>,
    pub(super) answer: Option<String>,
    pub(super) regions: Option<String>,
}

/// A chunk is a few MiB at most, so positions in it fit 32 bits.
pub(super) struct Entry {
    /// How many lines or rows of the chunk come before it.
    pub(super) line: u32,
    pub(super) raw: Range<u32>,
    /// Where its puzzle is in the batch, or else its fault in the list of those.
    pub(super) slot: Result<BatchSlot, u32>,
    pub(super) beside: Beside,
    pub(super) beside_slot: u32,
}

/// The puzzles of one chunk, in input order.
#[derive(Default)]
pub struct RecordStore {
    pub(super) entries: Vec<Entry>,
    pub(super) batch: PuzzleBatch,
    pub(super) solutions: Vec<Grid>,
    /// Solutions of another size, end to end, and the number of cells in each.
    pub(super) other_solutions: Vec<u8>,
    pub(super) cells: usize,
    pub(super) details: Vec<Details>,
    pub(super) late_columns: BTreeSet<LateColumn>,
    pub(super) faults: Vec<Fault>,
}

/// Returns the item's position.
#[inline(always)]
fn append<T>(items: &mut Vec<T>, item: T) -> usize {
    items.push(item);
    items.len() - 1
}

impl RecordStore {
    /// Appends the next row of an array: a puzzle, or why it is none.
    pub fn push(&mut self, reading: Reading) {
        self.push_parsed(reading.into());
    }

    /// As [`Self::push`], with all that the row states.
    pub(crate) fn push_parsed(&mut self, record: Parsed) {
        self.push_at(record, self.entries.len() as u32, 0..0);
    }

    /// As [`Self::push`], and quicker for an ordinary puzzle.
    #[inline(always)]
    pub fn push_grid(&mut self, grid: Grid) {
        self.push_plain(grid, None);
    }

    #[inline(always)]
    pub fn push_plain(&mut self, grid: Grid, solution: Option<Grid>) {
        self.push_plain_at(grid, solution, self.entries.len() as u32, 0..0);
    }

    #[inline(always)]
    pub(super) fn push_plain_at(&mut self, grid: Grid, solution: Option<Grid>, line: u32, raw: Range<usize>) {
        let beside = solution
            .map_or((Beside::Nothing, 0), |grid| (Beside::Solutions, append(&mut self.solutions, grid)));
        let slot = self.batch.push_grid(grid);
        self.enter(Ok(slot), beside, line, raw);
    }

    /// As [`Self::push`], for a puzzle of another size. All those of a chunk have the same.
    #[inline(always)]
    pub fn push_other(&mut self, cells: &[u8]) {
        self.push_other_at(cells, &[], self.entries.len() as u32, 0..0);
    }

    /// A solution that is not stated is empty.
    #[inline(always)]
    pub(super) fn push_other_at(&mut self, cells: &[u8], solution: &[u8], line: u32, raw: Range<usize>) {
        let mut beside = (Beside::Nothing, 0);
        if !solution.is_empty() {
            beside = (Beside::OtherSolutions, self.other_solutions.len());
            self.other_solutions.extend_from_slice(solution);
            self.cells = solution.len();
        }
        let slot = self.batch.push_other(cells);
        self.enter(Ok(slot), beside, line, raw);
    }

    /// Returns the fault's position.
    pub(super) fn push_fault(&mut self, fault: Fault) -> u32 {
        append(&mut self.faults, fault) as u32
    }

    pub(super) fn push_at(&mut self, record: Parsed, line: u32, raw: Range<usize>) {
        let Parsed { puzzle, solution, answer, regions, late_columns } = record;
        let slot = match puzzle {
            Ok(Value::Grid(grid)) => Ok(self.batch.push_grid(grid)),
            Ok(Value::Marks(marks)) => Ok(self.batch.push(AnyPuzzle::Marks(&marks))),
            Ok(Value::Other(cells)) => Ok(self.batch.push_other(&cells)),
            Err(fault) => Err(self.push_fault(fault)),
        };
        let beside = match (solution, answer, regions) {
            (None, None, None) => (Beside::Nothing, 0),
            (Some(Ok(Value::Grid(grid))), None, None) => {
                (Beside::Solutions, append(&mut self.solutions, grid))
            }
            (solution, answer, regions) => {
                (Beside::Details, append(&mut self.details, Details { solution, answer, regions }))
            }
        };
        self.late_columns.extend(late_columns);
        self.enter(slot, beside, line, raw);
    }

    #[inline(always)]
    fn enter(
        &mut self,
        slot: Result<BatchSlot, u32>,
        (beside, at): (Beside, usize),
        line: u32,
        raw: Range<usize>,
    ) {
        let raw = raw.start as u32..raw.end as u32;
        self.entries.push(Entry { line, raw, slot, beside, beside_slot: at as u32 });
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.batch.clear();
        self.faults.clear();

        self.solutions.clear();
        self.other_solutions.clear();
        self.details.clear();
        self.late_columns.clear();
    }
}
