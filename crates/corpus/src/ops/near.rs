//! `near`: the unique puzzles that removing and adding a few clues can make of each puzzle.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::answers::puzzle_value;
use super::columns::{Columns, OwnColumn};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::Tally;
use super::words::counted;
use crate::read::{Part, Record, Records};
use crate::run::{Cancelled, ChunkSize, Result, usage};
use crate::write::{ColumnType, OutputValue};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::grid::Grid;
use ninefold_core::near::{Move, Neighbour, NeighbourSearch};

/// The most grids that a move may make of one puzzle. So many take a core over a month.
const MOST_GRIDS: f64 = 1e14;

/// About how many grids a thread takes on at a time.
const GRIDS_OF_A_PIECE: f64 = 100_000.0;

/// Lists every other unique puzzle that a move can make of each puzzle, for `Corpus::write`.
///
/// ```
/// use ninefold::corpus::{Corpus, Near};
///
/// let puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
/// let folder = tempfile::tempdir()?;
/// Corpus::grids([puzzle]).write(Near::new(1, 1), folder.path().join("near.csv"))?;
/// assert_eq!(std::fs::read_to_string(folder.path().join("near.csv"))?.lines().skip(1).count(), 26);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Near {
    step: Move,
    only_minimal: bool,
}

impl Near {
    /// The move that removes exactly so many clues, and then adds exactly so many. A clue may come back.
    pub fn new(remove: usize, add: usize) -> Self {
        Self { step: Move { remove, add, same_cells: false }, only_minimal: false }
    }

    /// Adds clues only where it removed others.
    pub fn with_same_cells(self, same_cells: bool) -> Self {
        Self { step: Move { same_cells, ..self.step }, ..self }
    }

    /// Keeps only the puzzles that need all their clues.
    pub fn with_minimal(self, only_minimal: bool) -> Self {
        Self { only_minimal, ..self }
    }

    /// The puzzle of a record that is not malformed, unless it cannot be searched.
    fn source(&self, record: Record) -> Result<Option<Grid>> {
        let Ok(puzzle) = record.puzzle() else { return Ok(None) };
        let refuse = |why: &str| usage(format!("{}: {why}", record.part().name()));
        let grid = puzzle.to_grid().ok_or_else(|| refuse("only clues can be moved, not pencil marks"))?;
        let (Move { remove, add, .. }, size) = (self.step, self.step.size(&grid));
        if size > MOST_GRIDS {
            let clues = counted(grid.clues() as u64, "clue");
            return Err(refuse(&format!(
                "{{-{remove}+{add}}} makes about {size:.0e} grids of a puzzle with {clues}, and the limit is \
                 {MOST_GRIDS:e}; remove or add fewer"
            )));
        }
        Ok(Some(grid))
    }

    /// Leaves out those that are not wanted.
    fn wanted<'a>(&self, found: &'a [Neighbour], solver: &mut AnySolver) -> Vec<&'a Neighbour> {
        if !self.only_minimal {
            return found.iter().collect();
        }
        let puzzles: Vec<AnyPuzzle> = found.iter().map(|found| (&found.puzzle).into()).collect();
        let judged = found.iter().zip(solver.redundant_clues(&puzzles));
        judged
            .filter(|(_, spare)| spare.as_ref().is_some_and(Vec::is_empty))
            .map(|(found, _)| found)
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum NearField {
    Puzzle,
    Solution,
    Clues,
    Original,
}

#[derive(Default)]
pub struct NearTally {
    pub neighbours: u64,
}

impl Tally for NearTally {
    fn merge(&mut self, other: Self) {
        self.neighbours += other.neighbours;
    }
}

impl Job for Near {
    type Field = NearField;
    type Finding<'a> = Neighbour;
    type Tally = NearTally;
    type Worker = (NeighbourSearch, AnySolver, Arc<AtomicBool>);

    fn columns(&self) -> Vec<OwnColumn<NearField>> {
        vec![
            ("puzzle", ColumnType::Grid, NearField::Puzzle),
            ("solution", ColumnType::Grid, NearField::Solution),
            ("clues", ColumnType::Integer, NearField::Clues),
            ("original", ColumnType::Grid, NearField::Original),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,solution,clues,original".into()
    }

    fn prepare(&mut self, columns: &mut Columns<NearField>) -> Result<()> {
        let Move { remove, add, same_cells } = self.step;
        if same_cells && add > remove {
            return Err(usage(format!("to add {add} clues in the same cells, remove at least {add}")));
        }
        columns.leave_out(Part::solution_fields);
        Ok(())
    }

    /// All threads share the search of each puzzle, unless it is short. A typical puzzle tells how long it is.
    fn chunk_size(&self) -> ChunkSize {
        let typical = "...738..5.5.....6.7.9....2.2.73....9...9.7..13..6.....1........8....27...3......2";
        let pieces = self.step.size(&typical.parse().expect("it is a grid")) / GRIDS_OF_A_PIECE;
        let records = (16.0 / pieces).clamp(64.0, 1024.0) as usize;
        ChunkSize::new(records, records).in_pieces(pieces)
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Self::Worker {
        (NeighbourSearch::default(), AnySolver::default(), stop)
    }

    fn work(
        &self,
        (search, solver, stop): &mut Self::Worker,
        records: &Records,
        tally: &mut NearTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        // Every piece looks at every record, so that a refusal comes at once, and in every shard.
        let sources = records.iter().map(|record| self.source(record)).collect::<Result<Vec<_>>>()?;
        // The parts of all the chunk's searches are numbered in a row, and this piece has a range of them.
        let parts: Vec<u128> =
            sources.iter().map(|source| source.map_or(0, |grid| self.step.parts(&grid))).collect();
        let Range { mut start, mut end } = out.piece().share(parts.iter().sum());
        for ((record, source), parts) in records.iter().zip(sources).zip(parts) {
            if let Some(source) = source
                && start < end.min(parts)
            {
                let mut written = Ok(());
                let _ = search.search(&source, self.step, start..end.min(parts), &mut |found| {
                    for neighbour in self.wanted(found, solver) {
                        out.add(record, neighbour);
                        tally.neighbours += 1;
                    }
                    written =
                        if stop.load(Ordering::Relaxed) { Err(Cancelled.into()) } else { out.make_room() };
                    if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                written?;
            }
            (start, end) = (start.saturating_sub(parts), end.saturating_sub(parts));
        }
        Ok(())
    }

    fn value<'a>(&self, record: Record<'a>, found: &'a Neighbour, field: NearField) -> OutputValue<'a> {
        match field {
            NearField::Puzzle => OutputValue::Cells(found.puzzle.values()),
            NearField::Solution => OutputValue::Cells(found.solution.values()),
            NearField::Clues => found.puzzle.clues().into(),
            NearField::Original => puzzle_value(record),
        }
    }

    fn write_text(&self, _: OutputFormat, _: Option<&str>, _: Record, found: &Neighbour, out: &mut Vec<u8>) {
        OutputValue::Cells(found.puzzle.values()).write_bare(out);
        out.push(b'\n');
    }
}
