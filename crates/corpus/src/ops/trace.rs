//! `trace`: the steps of each solution, in a compact notation with no prose.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::answers::MALFORMED;
use super::classes::{Unclassed, sound_puzzle};
use super::columns::{Columns, OwnColumn};
use super::job::{Findings, Job};
use super::rate::Rate;
use super::tally::Counts;
use crate::read::{Record, Records};
use crate::run::{Cancelled, ChunkSize, Result};
use crate::write::{ColumnType, OutputValue};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::engine::{SolverOptions, Status};
use ninefold_core::grid::{Grid, Marks};
use ninefold_core::logic::{Assessment, Move, Rater, Rating, TracedPuzzle};

/// How to trace a `Corpus`: each solution's steps, in a compact notation.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Corpus, Trace};
/// use ninefold::logic::{Rater, Scale};
///
/// let folder = tempfile::tempdir()?;
/// let job = Trace::new().with_rater(Rater::new().with_scale(Scale::Classic)).with_row_per_step(true);
/// Corpus::file("data/sample.txt").write(job, folder.path().join("steps.csv"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Trace {
    rater: Rater,
    per_step: bool,
    /// Whether a column shows each step's candidates, which take time to gather.
    shows_candidates: bool,
}

impl Trace {
    /// As `ninefold trace` does with no flags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this rater's scale, ceiling and techniques.
    #[must_use]
    pub fn with_rater(self, rater: Rater) -> Self {
        Self { rater, ..self }
    }

    /// Gives each step a row, rather than each puzzle, as `--per step` does.
    #[must_use]
    pub fn with_row_per_step(self, per_step: bool) -> Self {
        Self { per_step, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum TraceField {
    Status,
    Rating,
    Technique,
    /// How many steps a puzzle has, or which of them a step is.
    Count,
    Notation,
    Solution,
    Grid,
    Candidates,
    Detail,
}

/// A row: a whole puzzle or one step. A record that has no steps gets one row either way.
#[derive(Default)]
pub struct TraceRow<'a> {
    status: &'static str,
    rating: Option<Rating>,
    technique: Option<&'static str>,
    count: Option<usize>,
    notation: Option<&'a str>,
    solution: Option<&'a Grid>,
    grid: Option<&'a Grid>,
    candidates: Option<&'a Marks>,
    flaw: Option<&'a Unclassed>,
}

pub struct Tracer {
    solver: AnySolver,
    stop: Arc<AtomicBool>,
    text: Vec<u8>,
}

impl Job for Trace {
    type Field = TraceField;
    type Finding<'a> = TraceRow<'a>;
    type Tally = Counts;
    type Worker = Tracer;

    fn columns(&self) -> Vec<OwnColumn<TraceField>> {
        let [count, notation] = if self.per_step { ["step", "move"] } else { ["steps", "trace"] };
        let mut columns = vec![
            ("status", ColumnType::Word, TraceField::Status),
            ("rating", ColumnType::Decimal, TraceField::Rating),
            ("technique", ColumnType::Word, TraceField::Technique),
            (count, ColumnType::Integer, TraceField::Count),
            (notation, ColumnType::Text, TraceField::Notation),
            ("solution", ColumnType::Grid, TraceField::Solution),
            ("detail", ColumnType::Text, TraceField::Detail),
        ];
        if self.per_step {
            columns.extend([
                ("grid", ColumnType::Grid, TraceField::Grid),
                ("candidates", ColumnType::Text, TraceField::Candidates),
            ]);
        }
        columns
    }

    fn default_columns(&self) -> String {
        if self.per_step {
            "line,status,step,technique,rating,move"
        } else {
            "line,puzzle,status,rating,steps,trace"
        }
        .into()
    }

    fn prepare(&mut self, columns: &mut Columns<TraceField>) -> Result<()> {
        self.shows_candidates = columns.has(TraceField::Candidates);
        Ok(())
    }

    fn chunk_size(&self) -> ChunkSize {
        Rate::new().with_rater(self.rater).chunk_size()
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Tracer {
        Tracer { solver: AnySolver::new(SolverOptions::until(stop.clone())), stop, text: Vec::new() }
    }

    fn work(
        &self,
        tracer: &mut Tracer,
        records: &Records,
        tally: &mut Counts,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        let Tracer { solver, stop, text } = tracer;
        solver.solve_batch(records.batch());
        for record in records.iter() {
            let outcome = record.classic_outcome(solver);
            let status = outcome.map_or(MALFORMED, |outcome| outcome.status().name());
            tally.add(status, 1);
            let givens = record.puzzle().ok().and_then(AnyPuzzle::classic_givens);
            let unique = outcome.filter(|outcome| outcome.status() == Status::Unique);
            let (puzzle, outcome) = match (record.puzzle(), &givens, unique) {
                (Ok(AnyPuzzle::Marks(marks)), _, Some(outcome)) => (TracedPuzzle::Marks(marks), outcome),
                (_, Some(grid), Some(outcome)) => (TracedPuzzle::Grid(grid), outcome),
                _ => {
                    let flaw = sound_puzzle(record).err();
                    out.add(record, &TraceRow { status, flaw: flaw.as_ref(), ..TraceRow::default() });
                    continue;
                }
            };
            let (solution, mut count) = (outcome.solution(), 0);
            text.clear();
            let assessment =
                self.rater.trace(puzzle, outcome, &|| stop.load(Ordering::Relaxed), |step: Move| {
                    count += 1;
                    if self.per_step {
                        text.clear();
                        step.write(text);
                        let candidates = self.shows_candidates.then(|| step.marks());
                        let row = TraceRow {
                            status,
                            solution,
                            candidates: candidates.as_ref(),
                            ..TraceRow::of_step(&step, count, text)
                        };
                        out.add(record, &row);
                    } else {
                        text.extend((count > 1).then_some(b' '));
                        step.write(text);
                    }
                });
            if stop.load(Ordering::Relaxed) {
                return Err(Cancelled.into());
            }
            if !self.per_step || count == 0 {
                out.add(
                    record,
                    &TraceRow { status, solution, ..TraceRow::of_puzzle(&assessment, count, text) },
                );
            }
            out.make_room()?;
        }
        Ok(())
    }

    fn value<'a>(&self, _: Record<'a>, row: &'a TraceRow<'a>, field: TraceField) -> OutputValue<'a> {
        match field {
            TraceField::Status => OutputValue::Word(row.status),
            TraceField::Rating => row.rating.map(|rating| OutputValue::Decimal(rating.value(), 1)).into(),
            TraceField::Technique => row.technique.map(OutputValue::Word).into(),
            TraceField::Count => row.count.into(),
            TraceField::Notation => row.notation.into(),
            TraceField::Solution => row.solution.into(),
            TraceField::Grid => row.grid.into(),
            TraceField::Candidates => row.candidates.map(OutputValue::Marks).into(),
            TraceField::Detail => row.flaw.map_or(OutputValue::Empty, |flaw| OutputValue::Display(flaw)),
        }
    }
}

impl<'a> TraceRow<'a> {
    fn of_puzzle(assessment: &Assessment, steps: usize, text: &'a [u8]) -> Self {
        let (rating, technique) = (assessment.rating(), assessment.technique_name());
        Self { rating, technique, count: Some(steps), notation: str::from_utf8(text).ok(), ..Self::default() }
    }

    fn of_step(step: &'a Move, number: usize, text: &'a [u8]) -> Self {
        let (rating, technique, grid) = (step.rating(), Some(step.name()), Some(step.grid()));
        Self {
            rating,
            technique,
            grid,
            count: Some(number),
            notation: str::from_utf8(text).ok(),
            ..Self::default()
        }
    }
}
