//! `minimize`: each unique puzzle without its redundant clues.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::answers::{MALFORMED, puzzle_value};
use super::columns::{Needs, OwnColumn};
use super::format::OutputFormat;
use super::job::{Findings, Job};
use super::tally::{Counts, Tally, Warnings};
use crate::read::{Record, Records};
use crate::run::Result;
use crate::write::{ColumnType, OutputValue};
use ninefold_core::any_rules::{AnyMinimizer, AnyPuzzle, AnySolver};
use ninefold_core::engine::{SolverOptions, Status};
use ninefold_core::generate::Symmetry;
use ninefold_core::geometry::{count_clues, digs_to_minimal};

/// Removes redundant clues as a [`Minimizer`](ninefold_core::generate::Minimizer) does, for `Corpus::write`.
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
    /// See [`Minimizer::new`](ninefold_core::generate::Minimizer::new).
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None, numbers_warnings: false }
    }

    /// See [`Minimizer::with_symmetry`](ninefold_core::generate::Minimizer::with_symmetry).
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum MinimizeField {
    Puzzle,
    Original,
    Status,
    Minimal,
    Clues,
    Removed,
    Detail,
}

pub struct MinimizeFinding {
    status: &'static str,
    /// The minimal puzzle and how many clues went, or why there is none.
    minimal: std::result::Result<(Vec<u8>, usize), String>,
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

impl MinimizeFinding {
    /// What the summary counts the puzzle as.
    fn verdict(&self, puzzle: AnyPuzzle) -> &'static str {
        match self.minimal {
            Ok(_) if !digs_to_minimal(puzzle.geometry()) => "thinned but not proved minimal",
            Ok((_, 0)) => "already minimal",
            Ok(_) => "minimised",
            Err(_) if self.status == Status::Unique.name() => "unique but left",
            Err(_) => self.status,
        }
    }
}

impl Job for Minimize {
    type Field = MinimizeField;
    type Finding<'a> = MinimizeFinding;
    type Tally = MinimizeTally;
    type Worker = (AnySolver, AnyMinimizer);

    fn columns(&self) -> Vec<OwnColumn<MinimizeField>> {
        vec![
            ("puzzle", ColumnType::Grid, MinimizeField::Puzzle),
            ("original", ColumnType::Grid, MinimizeField::Original),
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

    fn worker(&self, stop: Arc<AtomicBool>) -> Self::Worker {
        (
            AnySolver::new(SolverOptions::until(stop.clone())),
            AnyMinimizer::new(self.seed, self.symmetry, stop),
        )
    }

    fn work(
        &self,
        (solver, minimizer): &mut Self::Worker,
        records: &Records,
        tally: &mut MinimizeTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        solver.solve_batch(records.batch());
        let solved: Vec<_> = records.iter().flat_map(|record| record.solved(solver)).collect();
        let mut results = minimizer.minimize_all(&solved).into_iter();
        for record in records.iter() {
            let (puzzle, answer) = match record.solved(solver) {
                Ok(solved) => solved,
                Err(fault) => {
                    tally.verdicts.add(MALFORMED, 1);
                    out.add(record, &MinimizeFinding { status: MALFORMED, minimal: Err(fault.to_string()) });
                    continue;
                }
            };
            let minimal = results.next().expect("each puzzle has a result").map(|cells| {
                let removed = puzzle.clues() - count_clues(&cells);
                (cells, removed)
            });
            let finding = MinimizeFinding { status: answer.status().name(), minimal };
            tally.verdicts.add(finding.verdict(puzzle), 1);
            if let Err(why) = &finding.minimal {
                let line = if self.numbers_warnings { format!(":{}", record.line()) } else { String::new() };
                tally.unchanged.add(format_args!("{}{line}: left as it is: {why}", records.part().name()));
            }
            out.add(record, &finding);
        }
        Ok(())
    }

    fn value<'a>(
        &self,
        record: Record<'a>,
        finding: &'a MinimizeFinding,
        field: MinimizeField,
    ) -> OutputValue<'a> {
        match (field, &finding.minimal) {
            (MinimizeField::Status, _) => OutputValue::Word(finding.status),
            (MinimizeField::Puzzle | MinimizeField::Minimal, Ok((cells, _))) => OutputValue::Cells(cells),
            (MinimizeField::Puzzle | MinimizeField::Original, _) => puzzle_value(record),
            (MinimizeField::Clues, Ok((cells, _))) => count_clues(cells).into(),
            (MinimizeField::Removed, Ok((_, removed))) => (*removed).into(),
            (MinimizeField::Detail, Err(why)) => OutputValue::Text(why),
            _ => OutputValue::Empty,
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
        match &finding.minimal {
            Ok((cells, _)) => OutputValue::Cells(cells).write_bare(out),
            Err(_) => OutputValue::from(record.puzzle().ok()).write_bare(out),
        }
        out.push(b'\n');
    }
}
