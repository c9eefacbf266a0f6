//! `minimize`: each unique puzzle without its redundant clues.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::answers::{Answers, AnyGrid, MALFORMED, PerGeometry, clash};
use super::columns::{Needs, OwnColumn, puzzle_value};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::{Counts, Tally, Warnings};
use crate::read::{Puzzle, Record, Records};
use crate::run::{ChunkSize, Result};
use crate::write::{ColumnType, Value};
use ninefold_core::engine::{Solver, Status};
use ninefold_core::generate::{MinimizeError, Minimizer, Symmetry};
use ninefold_core::geometry::{GeometryMinimizer, count_clues, digs_to_minimal};
use ninefold_core::grid::Grid;

/// Removes redundant clues as a [`Minimizer`] does, for `Corpus::write`.
#[derive(Clone, Debug)]
pub struct Minimize {
    #[doc(hidden)]
    pub seed: u64,
    #[doc(hidden)]
    pub symmetry: Symmetry,
    /// Whether warnings give line numbers. A shard would have to count the lines before it, only for them.
    #[doc(hidden)]
    pub numbers_warnings: bool,
}

impl Minimize {
    /// See [`Minimizer::new`].
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None, numbers_warnings: false }
    }

    /// See [`Minimizer::with_symmetry`].
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum MinimizeField {
    Status,
    Minimal,
    Clues,
    Removed,
    Detail,
}

pub struct MinimizeFinding<'a> {
    status: &'static str,
    /// The minimal puzzle and how many clues went, or why there is none.
    minimal: std::result::Result<(AnyGrid<'a>, usize), String>,
}

#[derive(Default)]
pub struct MinimizeTally {
    pub verdicts: Counts,
    /// The puzzles that were left as they are.
    pub unchanged: Warnings,
}

impl Tally for MinimizeTally {
    fn merge(&mut self, other: Self) {
        self.verdicts.merge(other.verdicts);
        self.unchanged.merge(other.unchanged);
    }
}

pub struct MinimizeWorker {
    minimizer: Minimizer,
    results: Vec<std::result::Result<Grid, MinimizeError>>,
    /// For the status of pencil marks, and of puzzles with other rules.
    answers: Answers,
    other_minimizer: PerGeometry<GeometryMinimizer>,
    other_result: Vec<u8>,
    stop: Arc<AtomicBool>,
}

impl MinimizeWorker {
    /// Of a record of the chunk last minimised.
    fn finding(&mut self, job: &Minimize, record: Record) -> MinimizeFinding<'_> {
        let (status, minimal) = match record.puzzle() {
            Puzzle::Other(puzzle) => {
                let status = self.answers.any(record).map_or(Status::Invalid, |outcome| outcome.status());
                let build =
                    |geometry: &_| GeometryMinimizer::new(geometry, job.seed).with_symmetry(job.symmetry);
                let minimizer = self.other_minimizer.get(record.geometry(), build);
                let minimal = minimizer.minimize_solved(puzzle, status, Some(&self.stop)).map(|minimal| {
                    self.other_result = minimal;
                    (
                        AnyGrid::Other(&self.other_result),
                        count_clues(puzzle) - count_clues(&self.other_result),
                    )
                });
                (
                    status.name(),
                    minimal.map_err(|error| clash(record).map_or(error.to_string(), |it| it.to_string())),
                )
            }
            Puzzle::Grid(puzzle) => match self.results[record.slot()] {
                Ok(ref minimal) => {
                    (Status::Unique.name(), Ok((AnyGrid::Classic(minimal), puzzle.clues() - minimal.clues())))
                }
                Err(error) => {
                    let status =
                        if let MinimizeError::NotUnique(status) = error { status } else { Status::Unique };
                    (
                        status.name(),
                        Err(puzzle.clash().map_or_else(|| error.to_string(), |clash| clash.to_string())),
                    )
                }
            },
            Puzzle::Marks(marks) => (
                self.answers.solver().solve_marks(marks).status().name(),
                Err("pencil marks cannot be minimised".into()),
            ),
            Puzzle::Malformed(fault) => (MALFORMED, Err(fault.to_string())),
        };
        MinimizeFinding { status, minimal }
    }
}

impl MinimizeFinding<'_> {
    /// What the summary counts the record as.
    fn verdict(&self, record: Record) -> &'static str {
        match self.minimal {
            Ok(_) if !digs_to_minimal(record.geometry()) => "thinned but not proved minimal",
            Ok((_, 0)) => "already minimal",
            Ok(_) => "minimised",
            Err(_) if self.status == Status::Unique.name() => "unique but left",
            Err(_) => self.status,
        }
    }
}

impl Job for Minimize {
    type Field = MinimizeField;
    type Finding<'a> = MinimizeFinding<'a>;
    type Tally = MinimizeTally;
    type Worker = MinimizeWorker;

    fn columns(&self) -> Vec<OwnColumn<MinimizeField>> {
        vec![
            ("status", ColumnType::Word, MinimizeField::Status),
            ("minimal", ColumnType::Grid, MinimizeField::Minimal),
            ("clues", ColumnType::Integer, MinimizeField::Clues),
            ("removed", ColumnType::Integer, MinimizeField::Removed),
            ("detail", ColumnType::Text, MinimizeField::Detail),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,status,minimal,clues,removed,detail".into()
    }

    fn needs(&self) -> Needs {
        Needs { line_numbers: self.numbers_warnings, any_rules: true, ..Needs::default() }
    }

    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::QUICK
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> MinimizeWorker {
        let minimizer = Minimizer::new(self.seed).with_symmetry(self.symmetry);
        let answers = Answers::new(Solver::new().with_cancel(stop.clone()));
        MinimizeWorker {
            minimizer,
            results: Vec::new(),
            answers,
            other_minimizer: PerGeometry::default(),
            other_result: Vec::new(),
            stop,
        }
    }

    fn work(
        &self,
        worker: &mut MinimizeWorker,
        records: &Records,
        tally: &mut MinimizeTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        worker.minimizer.minimize_batch(records.grids(), &mut worker.results);
        if !records.others().is_empty() {
            worker.answers.solve(records);
        }
        for record in records.iter() {
            let finding = worker.finding(self, record);
            tally.verdicts.add(finding.verdict(record), 1);
            if let (Err(why), true) = (&finding.minimal, finding.status != MALFORMED) {
                let line = if self.numbers_warnings { format!(":{}", record.line()) } else { String::new() };
                tally.unchanged.add(format_args!("{}{line}: left as it is: {why}", records.part().name()));
            }
            out.add(record, &finding);
        }
        Ok(())
    }

    fn value<'a>(&self, _: Record<'a>, finding: &'a MinimizeFinding<'a>, field: MinimizeField) -> Value<'a> {
        match (field, &finding.minimal) {
            (MinimizeField::Status, _) => Value::Word(finding.status),
            (MinimizeField::Minimal, Ok((grid, _))) => (*grid).into(),
            (MinimizeField::Clues, Ok((grid, _))) => count_clues(grid.cells()).into(),
            (MinimizeField::Removed, Ok((_, removed))) => (*removed).into(),
            (MinimizeField::Detail, Err(why)) => Value::Text(why),
            _ => Value::Empty,
        }
    }

    fn write_text(
        &self,
        _: OutputFormat,
        _: Option<&str>,
        record: Record,
        finding: &MinimizeFinding,
        out: &mut Vec<u8>,
    ) {
        match (&finding.minimal, record.puzzle()) {
            (Ok((grid, _)), _) => Value::from(*grid).write_bare(out),
            (_, Puzzle::Malformed(_)) => {}
            (_, unchanged) => puzzle_value(unchanged).write_bare(out),
        }
        out.push(b'\n');
    }
}
