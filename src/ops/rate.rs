//! `rate`: how hard each puzzle is for a person.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::answers::{Answers, MALFORMED, givens};
use super::classes::{Form, Unclassed};
use super::columns::OwnColumn;
use super::job::{Findings, Job};
use super::tally::{Counts, Tally};
use crate::engine::{Solver, Status};
use crate::logic::{self, Assessment, Difficulty, Technique, TechniqueSet};
use crate::read::{Puzzle, Record, Records};
use crate::run::{ChunkSize, Result};
use crate::write::{ColumnType, Value};

/// How to rate a [`Corpus`](crate::corpus::Corpus).
///
/// ```
/// use ninefold::corpus::{Corpus, Rate};
///
/// let first = Corpus::file("data/sample.txt").rate(Rate::new()).next().unwrap()?;
/// assert!(first.assessment().unwrap().rating().is_some());
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rate {
    pub(crate) allowed: TechniqueSet,
    /// Whether the default columns include a count for each allowed technique.
    pub(crate) counts: bool,
}

impl Rate {
    /// As `ninefold rate` does with no flags.
    pub fn new() -> Self {
        Self { allowed: TechniqueSet::ALL, counts: false }
    }

    /// `None` if the record is malformed.
    fn assess(&self, record: Record, answers: &Answers) -> Option<Assessment> {
        let status = answers.of(record).ok()?.status();
        match record.puzzle() {
            Puzzle::Grid(grid) => Some(logic::rate_solved(grid, status, self.allowed)),
            Puzzle::Marks(marks) => Some(logic::rate_marks(marks, status, self.allowed)),
            Puzzle::Malformed(_) => None,
        }
    }
}

impl Default for Rate {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RateField {
    Status,
    Rating,
    Technique,
    Difficulty,
    Steps,
    Clues,
    Detail,
    Count(Technique),
}

/// What `rate` finds out about a record.
pub(crate) struct RateFinding {
    /// `None` if the record is malformed.
    pub(crate) assessment: Option<Assessment>,
    pub(crate) flaw: Option<Unclassed>,
}

impl RateFinding {
    fn status(&self) -> &'static str {
        self.assessment.as_ref().map_or(MALFORMED, |assessment| assessment.status().name())
    }
}

impl Job for Rate {
    type Field = RateField;
    type Finding<'a> = RateFinding;
    type Tally = RateTally;
    type Worker = Answers;

    fn columns(&self) -> Vec<OwnColumn<RateField>> {
        let mut columns = vec![
            ("status", ColumnType::Word, RateField::Status),
            ("rating", ColumnType::Decimal, RateField::Rating),
            ("technique", ColumnType::Word, RateField::Technique),
            ("difficulty", ColumnType::Word, RateField::Difficulty),
            ("steps", ColumnType::Integer, RateField::Steps),
            ("clues", ColumnType::Integer, RateField::Clues),
            ("detail", ColumnType::Text, RateField::Detail),
        ];
        columns
            .extend(Technique::ALL.iter().map(|&it| (it.name(), ColumnType::Integer, RateField::Count(it))));
        columns
    }

    fn default_columns(&self) -> String {
        let counted =
            Technique::ALL.iter().filter(|&&technique| self.counts && self.allowed.contains(technique));
        counted.fold("line,puzzle,status,rating,technique,difficulty,steps".into(), |names, it| {
            names + "," + it.name()
        })
    }

    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::new(ChunkSize::SLOW.min, 2048)
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Answers {
        Answers::new(Solver::new().with_cancel(stop))
    }

    fn work(
        &self,
        answers: &mut Answers,
        records: &Records,
        tally: &mut RateTally,
        out: &mut impl Findings<Self>,
    ) -> Result<()> {
        answers.solve(records);
        for record in records.iter() {
            let assessment = self.assess(record, answers);
            let is_flawed =
                assessment.as_ref().is_none_or(|assessment| assessment.status() == Status::Invalid);
            let flaw = if is_flawed { Form::of(record.puzzle()).err() } else { None };
            let finding = RateFinding { assessment, flaw };
            tally.add(&finding);
            out.add(record, &finding);
        }
        Ok(())
    }

    fn value<'a>(&self, record: Record<'a>, finding: &'a RateFinding, field: RateField) -> Value<'a> {
        match (field, finding.assessment.as_ref().filter(|assessment| assessment.status() == Status::Unique))
        {
            (RateField::Status, _) => Value::Word(finding.status()),
            (RateField::Clues, _) => givens(record.puzzle()).map(|givens| givens.clues()).into(),
            (RateField::Detail, _) => finding.flaw.as_ref().map_or(Value::Empty, |flaw| Value::Display(flaw)),
            (_, None) => Value::Empty,
            (RateField::Rating, Some(unique)) => {
                unique.rating().map(|rating| Value::Decimal(rating.value(), 1)).into()
            }
            (RateField::Technique, Some(unique)) => unique.technique_name().map(Value::Word).into(),
            (RateField::Difficulty, Some(unique)) => {
                unique.difficulty().map(|band| Value::Word(band.name())).into()
            }
            (RateField::Steps, Some(unique)) => unique.steps().into(),
            (RateField::Count(technique), Some(unique)) => unique.count(technique).into(),
        }
    }
}

/// How many records have each status, and how the unique ones are rated.
#[derive(Default)]
pub(crate) struct RateTally {
    pub(crate) statuses: Counts,
    /// By [`Difficulty`], the puzzles that have a rating.
    pub(crate) rated: [u64; Difficulty::ALL.len()],
    pub(crate) beyond: u64,
}

impl RateTally {
    fn add(&mut self, finding: &RateFinding) {
        self.statuses.add(finding.status(), 1);
        self.beyond += u64::from(finding.assessment.as_ref().is_some_and(Assessment::is_beyond));
        if let Some(rating) = finding.assessment.as_ref().and_then(Assessment::rating) {
            self.rated[rating.difficulty() as usize] += 1;
        }
    }
}

impl Tally for RateTally {
    fn merge(&mut self, other: Self) {
        self.statuses.merge(other.statuses);
        self.rated.iter_mut().zip(other.rated).for_each(|(total, count)| *total += count);
        self.beyond += other.beyond;
    }
}
