//! The job.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::judge::judge;
use super::tally::{ACCURACY_PLACES, ScoreTally};
use super::verdict::{AnswerVerdict, Scored};
use crate::ops::answers::MALFORMED;
use crate::ops::columns::{Needs, OwnColumn};
use crate::ops::job::{Findings, Job};
use crate::ops::label::Labeller;
use crate::read::{Part, Record, Records, SolutionUse};
use crate::run::{ChunkSize, Result, usage};
use crate::write::{ColumnType, OutputValue};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::engine::SolverOptions;
use ninefold_core::geometry::{Answer, Geometry, GeometryError};
use ninefold_core::grid::Grid;

/// How to score the answers in a `Corpus`.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{AnswerVerdict, Corpus, Score};
///
/// let first = Corpus::file("data/answers.jsonl").score(Score::new()).next().unwrap()?;
/// assert_eq!(first.scored().unwrap().verdict(), AnswerVerdict::Correct);
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// What the tally is broken down by: see `Labeller::new`.
    #[doc(hidden)]
    pub by: Vec<String>,
}

impl Score {
    /// As `ninefold score` does with no flags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the answer to one puzzle in a text, and judges it.
    pub fn judge(puzzle: &Grid, text: &str) -> Scored {
        judge(puzzle.into(), text, None, &mut AnySolver::default())
    }

    /// As [`Self::judge`], for a puzzle of any geometry. It is an error if the puzzle does not fit.
    ///
    /// ```
    /// use ninefold::corpus::{AnswerVerdict, Score};
    ///
    /// let geometry = ninefold::geometry::Geometry::new(4)?;
    /// let puzzle = geometry.parse("31.2 2... .21. .32.")?;
    /// let scored = Score::judge_in(&geometry, &puzzle, "It is 3142243142131324.")?;
    /// assert_eq!(scored.verdict(), AnswerVerdict::Correct);
    /// # Ok::<(), ninefold::geometry::GeometryError>(())
    /// ```
    pub fn judge_in(
        geometry: &Geometry,
        puzzle: &[u8],
        text: &str,
    ) -> std::result::Result<Scored, GeometryError> {
        geometry.check_fits(puzzle)?;
        Ok(judge(AnyPuzzle::Cells(geometry, puzzle), text, None, &mut AnySolver::default()))
    }
}

fn no_answers(part: &Part) -> anyhow::Error {
    usage(match &part.field_names()[..] {
        [] => format!(
            "{}: there are no answers to score; each puzzle needs its answer in a column beside it",
            part.name()
        ),
        fields => format!(
            "{}: cannot tell which column has the answers; name one of {} with --answer-column",
            part.name(),
            fields.join(", ")
        ),
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScoreField {
    Verdict,
    CellAccuracy,
    Detail,
    Correct,
    Answer,
    Attempt,
}

impl Job for Score {
    type Field = ScoreField;
    /// An answer's number in its record's list, from 1, and its score or why the record is malformed.
    type Finding<'a> = (u64, std::result::Result<Scored, String>);
    type Tally = ScoreTally;
    /// One solver for the puzzles, and one for the search near each wrong answer.
    type Worker = [AnySolver; 2];

    fn columns(&self) -> Vec<OwnColumn<ScoreField>> {
        vec![
            ("verdict", ColumnType::Word, ScoreField::Verdict),
            ("cell_accuracy", ColumnType::Decimal, ScoreField::CellAccuracy),
            ("detail", ColumnType::Text, ScoreField::Detail),
            ("correct", ColumnType::Integer, ScoreField::Correct),
            ("answer", ColumnType::Grid, ScoreField::Answer),
            ("attempt", ColumnType::Integer, ScoreField::Attempt),
        ]
    }

    fn default_columns(&self) -> String {
        "line,puzzle,verdict,cell_accuracy,detail".into()
    }

    fn needs(&self) -> Needs {
        Needs {
            solutions: SolutionUse::Answers,
            whole_records: !self.by.is_empty(),
            any_rules: true,
            ..Needs::default()
        }
    }

    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::new(ChunkSize::SLOW.min, 2048)
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Self::Worker {
        [stop.clone(), stop].map(|stop| AnySolver::new(SolverOptions::until(stop)))
    }

    fn work(
        &self,
        [solver, searcher]: &mut Self::Worker,
        records: &Records,
        tally: &mut ScoreTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        if records.is_empty() {
            return Ok(());
        }
        // Records that cannot be read at all, such as overlong ones, say nothing about the columns.
        if records.part().solution_column().is_none()
            && !records.part().states_solutions()
            && records.malformed() < records.len()
        {
            return Err(no_answers(records.part()));
        }
        let mut labeller = Labeller::new(&self.by, records.part())?;
        labeller.check(records)?;
        // Small puzzles are fastest solved all at once. A large one can take seconds, so only a wrong answer has it solved.
        let is_solved = records.batch().other_rules().all(|geometry| geometry.size() <= 9);
        if is_solved {
            solver.solve_batch(records.batch());
        }
        for record in records.iter() {
            let puzzle = match record.puzzle() {
                Ok(puzzle) => puzzle,
                Err(fault) => {
                    out.add(record, &(1, Err(fault.to_string())));
                    continue;
                }
            };
            let outcome = if is_solved { record.answer(solver).ok() } else { None };
            let scored: Vec<_> =
                record.answers().iter().map(|text| judge(puzzle, text, outcome, searcher)).collect();
            let label = (!self.by.is_empty()).then(|| labeller.label(record, outcome.map(Answer::status)));
            tally.add(&scored, label);
            for (attempt, scored) in (1..).zip(scored) {
                let is_unsolvable =
                    outcome.map_or(scored.cell_accuracy().is_none(), |it| it.solution().is_none());
                tally.unsolvable += u64::from(is_unsolvable);
                out.add(record, &(attempt, Ok(scored)));
            }
        }
        Ok(())
    }

    fn value<'a>(&self, _: Record<'a>, finding: &'a Self::Finding<'a>, field: ScoreField) -> OutputValue<'a> {
        match (field, &finding.1) {
            (ScoreField::Attempt, _) => finding.0.into(),
            (ScoreField::Verdict, Err(_)) => OutputValue::Word(MALFORMED),
            (ScoreField::Detail, Err(cause)) => OutputValue::Text(cause),
            (_, Err(_)) => OutputValue::Empty,
            (ScoreField::Verdict, Ok(scored)) => OutputValue::Word(scored.verdict().name()),
            (ScoreField::CellAccuracy, Ok(scored)) => {
                scored.cell_accuracy().map(|share| OutputValue::Decimal(share, ACCURACY_PLACES)).into()
            }
            (ScoreField::Detail, Ok(scored)) => {
                Some(scored.detail()).filter(|detail| !detail.is_empty()).into()
            }
            (ScoreField::Correct, Ok(scored)) => {
                OutputValue::Integer(u64::from(scored.verdict() == AnswerVerdict::Correct))
            }
            (ScoreField::Answer, Ok(scored)) => scored.answer().map(OutputValue::Cells).into(),
        }
    }
}
