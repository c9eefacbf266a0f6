//! `shuffle`: random isomorphs of each puzzle, with solutions to match.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::answers::puzzle_value;
use super::columns::{Columns, Needs, OwnColumn};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::{Tally, Warnings};
use crate::read::{Fault, Part, Record, Records};
use crate::run::{ChunkSize, Result};
use crate::write::{ColumnType, OutputValue, printable};
use ninefold_core::any_rules::{AnyPuzzle, AnyShuffler, AnySolver};
use ninefold_core::engine::{SolverOptions, Status};
use ninefold_core::random::{Random, stream_of};

/// Makes random isomorphs of each puzzle, for `Corpus::write`.
#[derive(Clone, Debug)]
pub struct Shuffle {
    #[doc(hidden)]
    pub seed: u64,
    /// At least 1, unless the original is kept.
    #[doc(hidden)]
    pub copies: u64,
    #[doc(hidden)]
    pub keeps_original: bool,
    /// Whether a table shows the solutions, so that those which are not stated must be found.
    #[doc(hidden)]
    pub solves: bool,
}

impl Shuffle {
    /// One isomorph of each puzzle. The same seed and input always give the same.
    pub fn new(seed: u64) -> Self {
        Self { seed, copies: 1, keeps_original: false, solves: false }
    }

    /// Makes this many isomorphs of each puzzle; 0 is taken as 1.
    #[must_use]
    pub fn with_copies(self, copies: u64) -> Self {
        Self { copies: copies.max(1), ..self }
    }

    /// Also writes each puzzle as it is, before its isomorphs.
    #[must_use]
    pub fn with_original(self, keeps_original: bool) -> Self {
        Self { keeps_original, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShuffleField {
    Puzzle,
    Solution,
    Copy,
    Original,
    Detail,
}

/// One copy of a record.
pub struct Isomorph<'a> {
    puzzle: std::result::Result<AnyPuzzle<'a>, &'a Fault>,
    solution: Option<&'a [u8]>,
    copy: Option<u64>,
}

#[derive(Default)]
pub struct ShuffleTally {
    pub isomorphs: u64,
    /// How many puzzles state no solution, and have no single one to find.
    pub unlabelled: u64,
    /// The stated solutions that were not grids.
    pub lost_solutions: Warnings,
}

impl Tally for ShuffleTally {
    fn merge(&mut self, other: Self) {
        self.isomorphs += other.isomorphs;
        self.unlabelled += other.unlabelled;
        self.lost_solutions.merge(other.lost_solutions);
    }
}

impl Job for Shuffle {
    type Field = ShuffleField;
    type Finding<'a> = Isomorph<'a>;
    type Tally = ShuffleTally;
    type Worker = (AnyShuffler, AnySolver);

    fn columns(&self) -> Vec<OwnColumn<ShuffleField>> {
        vec![
            ("puzzle", ColumnType::Grid, ShuffleField::Puzzle),
            ("solution", ColumnType::Grid, ShuffleField::Solution),
            ("copy", ColumnType::Integer, ShuffleField::Copy),
            ("original", ColumnType::Grid, ShuffleField::Original),
            ("detail", ColumnType::Text, ShuffleField::Detail),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,solution".into()
    }

    fn prepare(&mut self, columns: &mut Columns<ShuffleField>) -> Result<()> {
        columns.leave_out(Part::solution_fields);
        self.solves = columns.format().is_table() && columns.has(ShuffleField::Solution);
        Ok(())
    }

    fn needs(&self) -> Needs {
        Needs::ALL
    }

    /// Chunks shrink as copies multiply, so that a chunk's rows seldom wait for their turn.
    fn chunk_size(&self) -> ChunkSize {
        let most = (ChunkSize::QUICK.max as u64 / self.copies.max(1)).max(1) as usize;
        ChunkSize::new(ChunkSize::QUICK.min.min(most), most)
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Self::Worker {
        (AnyShuffler::default(), AnySolver::new(SolverOptions::until(stop)))
    }

    fn work(
        &self,
        (shuffler, solver): &mut Self::Worker,
        records: &Records,
        tally: &mut ShuffleTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        let solves = self.solves && records.iter().any(|record| record.solution().is_none());
        if solves {
            solver.solve_batch(records.batch());
        }
        for record in records.iter() {
            let Ok(original) = record.puzzle() else {
                out.add(record, &Isomorph { puzzle: record.puzzle(), solution: None, copy: None });
                continue;
            };
            let mut known = readable_solution(record, &mut tally.lost_solutions);
            if solves && record.solution().is_none() {
                let unique = record.answer(solver).ok().filter(|answer| answer.status() == Status::Unique);
                known = unique.and_then(|answer| answer.solution()).map(Cow::Borrowed);
                tally.unlabelled += u64::from(known.is_none());
            }
            let mut random = Random::new(self.seed, stream(record, original));
            let first = if self.keeps_original { 0 } else { 1 };
            for copy in first..=self.copies {
                let (puzzle, solution) = match copy {
                    0 => (original, known.as_deref()),
                    _ => shuffler.shuffle(original, known.as_deref(), &mut random),
                };
                out.add(record, &Isomorph { puzzle: Ok(puzzle), solution, copy: Some(copy) });
                tally.isomorphs += 1;
                out.make_room()?;
            }
        }
        Ok(())
    }

    fn value<'a>(
        &self,
        record: Record<'a>,
        isomorph: &'a Isomorph<'a>,
        field: ShuffleField,
    ) -> OutputValue<'a> {
        match (field, isomorph.puzzle) {
            (ShuffleField::Puzzle, Ok(puzzle)) => puzzle.into(),
            (ShuffleField::Puzzle | ShuffleField::Original, _) => puzzle_value(record),
            (ShuffleField::Solution, _) => isomorph.solution.map(OutputValue::Cells).into(),
            (ShuffleField::Copy, _) => isomorph.copy.into(),
            (ShuffleField::Detail, Err(fault)) => OutputValue::Display(fault),
            (ShuffleField::Detail, _) => OutputValue::Empty,
        }
    }

    fn write_text(
        &self,
        _: OutputFormat,
        _: Option<&str>,
        _: Record,
        isomorph: &Isomorph,
        out: &mut Vec<u8>,
    ) {
        match isomorph.puzzle {
            Err(fault) => out.extend_from_slice(printable(fault.text()).as_bytes()),
            Ok(puzzle) => OutputValue::from(puzzle).write_bare(out),
        }
        if let Some(solution) = isomorph.solution {
            out.push(b',');
            OutputValue::Cells(solution).write_bare(out);
        }
        out.push(b'\n');
    }
}

/// The solution that a record states, unless it is not a grid. That gets a warning.
fn readable_solution<'a>(record: Record<'a>, lost: &mut Warnings) -> Option<Cow<'a, [u8]>> {
    let stated = record.solution()?;
    if let Err(fault) = &stated {
        let (file, line) = (record.part().name(), record.line());
        lost.add(format_args!("{file}:{line}: the stated solution is left out: {fault}"));
    }
    stated.ok()
}

/// The random stream of a record comes from its input's position, its line and its puzzle. Those are known
/// to any thread and any shard, and the puzzle tells apart the records of one line. Stored seeds depend on it.
fn stream(record: Record, puzzle: AnyPuzzle) -> u64 {
    let content = match puzzle {
        AnyPuzzle::Cells(_, cells) => cells,
        AnyPuzzle::Marks(marks) => &marks.to_ascii(),
    };
    stream_of(&[&(record.part().input() as u64).to_le_bytes(), &record.line().to_le_bytes(), content])
}
