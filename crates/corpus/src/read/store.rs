//! The records of one chunk, with their puzzles sorted by kind so that each kind can be solved as one batch.

use std::ops::Range;

use super::fault::Fault;
use super::find::{Reading, Value};
use super::roles::{Field, OtherGrid, Parsed};
use super::rules::RuleChoice;
use ninefold_core::any_rules::{AnyPuzzle, BatchSlot, PuzzleBatch};
use ninefold_core::geometry::{Geometry, to_text};
use ninefold_core::grid::Grid;

/// How many geometries of records with their own rules are kept, to be used again.
const GEOMETRIES_KEPT: usize = 16;

/// Where a record is in its chunk. A chunk is a few MiB at most, so positions in it fit 32 bits.
#[derive(Clone)]
pub(super) struct Place {
    /// How many lines or rows come before it.
    pub(super) line: u32,
    pub(super) raw: Range<u32>,
}

/// What a record states beside its puzzle.
#[derive(Clone, Copy)]
pub(super) enum Beside {
    Nothing,
    /// Only a solution, whose cells start here.
    Solution(u32),
    Details(u32),
}

pub(super) struct Details {
    pub(super) solution: Option<Result<Vec<u8>, Fault>>,
    pub(super) answer: Option<Field<'static>>,
    pub(super) others: Vec<OtherGrid>,
}

pub(super) struct Entry {
    pub(super) place: Place,
    /// Where its puzzle is in the batch, or else its fault in the list of those.
    pub(super) slot: Result<BatchSlot, u32>,
    pub(super) beside: Beside,
}

/// The records of one chunk, in input order.
pub struct RecordStore {
    /// The rules of the records that have none of their own.
    pub(super) geometry: Geometry,
    is_classic: bool,
    own_geometries: Vec<(RuleChoice, Result<Geometry, String>)>,
    pub(super) entries: Vec<Entry>,
    pub(super) batch: PuzzleBatch,
    pub(super) solutions: Vec<u8>,
    pub(super) details: Vec<Details>,
    pub(super) faults: Vec<Fault>,
}

impl Default for RecordStore {
    fn default() -> Self {
        Self {
            geometry: Geometry::classic(),
            is_classic: true,
            own_geometries: Vec::new(),
            entries: Vec::new(),
            batch: PuzzleBatch::default(),
            solutions: Vec::new(),
            details: Vec::new(),
            faults: Vec::new(),
        }
    }
}

impl RecordStore {
    /// Drops the records. The next ones have this geometry, unless they have their own.
    pub(super) fn reset(&mut self, geometry: &Geometry) {
        (self.geometry, self.is_classic) = (geometry.clone(), geometry.is_classic());
        self.entries.clear();
        self.batch.clear();
        self.solutions.clear();
        self.details.clear();
        self.faults.clear();
    }

    /// The place of an array's next row.
    #[inline(always)]
    pub(super) fn next_row(&self) -> Place {
        Place { line: self.entries.len() as u32, raw: 0..0 }
    }

    /// Appends the next row of an array of 9×9 grids.
    #[inline(always)]
    pub fn push_grid(&mut self, puzzle: Grid, solution: Option<Grid>) {
        if self.is_classic {
            self.push_classic_at(puzzle, solution, self.next_row());
        } else {
            self.push_variant(puzzle, solution);
        }
    }

    #[inline(never)]
    fn push_variant(&mut self, puzzle: Grid, solution: Option<Grid>) {
        self.push_cells(puzzle.values(), solution.as_ref().map(|grid| &grid.values()[..]));
    }

    /// Nothing here borrows the grids for a call, so they can go from registers to their places.
    #[inline(always)]
    pub(super) fn push_classic_at(&mut self, puzzle: Grid, solution: Option<Grid>, place: Place) {
        let mut beside = Beside::Nothing;
        if let Some(solution) = solution {
            beside = Beside::Solution(self.solutions.len() as u32);
            self.solutions.extend_from_slice(solution.values());
        }
        let slot = Ok(self.batch.push_grid(puzzle));
        self.entries.push(Entry { place, slot, beside });
    }

    /// Appends the next row of an array, whose cells fit the geometry.
    pub fn push_cells(&mut self, puzzle: &[u8], solution: Option<&[u8]>) {
        self.push_cells_at(puzzle, solution, self.next_row());
    }

    #[inline]
    pub(super) fn push_cells_at(&mut self, puzzle: &[u8], solution: Option<&[u8]>, place: Place) {
        let beside = solution.map_or(Beside::Nothing, |_| Beside::Solution(self.solutions.len() as u32));
        self.solutions.extend_from_slice(solution.unwrap_or_default());
        let slot = Ok(self.batch.push(AnyPuzzle::Cells(&self.geometry, puzzle)));
        self.entries.push(Entry { place, slot, beside });
    }

    /// Appends the next row of an array, which is malformed.
    pub fn push_fault(&mut self, fault: Fault) {
        self.push(fault.into(), self.next_row());
    }

    pub(super) fn push(&mut self, record: Parsed, place: Place) {
        let Parsed { puzzle, solution, rules, answer, others, .. } = record;
        let slot = self.push_puzzle(puzzle, rules.map(|rules| *rules)).map_err(|fault| {
            self.faults.push(fault);
            self.faults.len() as u32 - 1
        });
        let mut beside = Beside::Nothing;
        if solution.is_some() || answer.is_some() || !others.is_empty() {
            beside = Beside::Details(self.details.len() as u32);
            self.details.push(Details { solution, answer, others });
        }
        self.entries.push(Entry { place, slot, beside });
    }

    fn push_puzzle(&mut self, puzzle: Reading, rules: Option<RuleChoice>) -> Result<BatchSlot, Fault> {
        let puzzle = puzzle?;
        let own = rules.map(|rules| self.geometry_of(rules)).transpose();
        let own = own.map_err(|cause| Fault::new(cause, to_text(&puzzle.givens()).as_bytes()))?;
        let geometry = own.as_ref().unwrap_or(&self.geometry);
        match &puzzle {
            Value::Cells(cells) => Ok(self.batch.push(AnyPuzzle::Cells(geometry, cells))),
            Value::Marks(marks) if geometry.is_classic() => Ok(self.batch.push(AnyPuzzle::Marks(marks))),
            Value::Marks(marks) => {
                Err(Fault::new("pencil marks are only for classic rules", &marks.to_ascii()))
            }
        }
    }

    fn geometry_of(&mut self, rules: RuleChoice) -> Result<Geometry, String> {
        if let Some((_, known)) = self.own_geometries.iter().find(|(known, _)| *known == rules) {
            return known.clone();
        }
        let geometry = rules.geometry_at(rules.size.unwrap_or(9)).map_err(|error| error.to_string());
        self.own_geometries.truncate(GEOMETRIES_KEPT - 1);
        self.own_geometries.insert(0, (rules, geometry.clone()));
        geometry
    }
}
