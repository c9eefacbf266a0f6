//! `rate`: how hard each puzzle is for a person.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::answers::MALFORMED;
use super::classes::{Unclassed, sound_puzzle};
use super::columns::{Columns, OwnColumn};
use super::job::{Findings, Job};
use super::tally::{Counts, Tally};
use crate::read::{Record, Records};
use crate::run::{Cancelled, ChunkSize, Result};
use crate::write::{ColumnType, OutputValue};
use ninefold_core::any_rules::{AnyPuzzle, AnySolver};
use ninefold_core::engine::{SolverOptions, Status};
use ninefold_core::logic::{self, Assessment, Interrupt, Rater, Rating, Technique, TechniqueSet};

/// How to rate a `Corpus`.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Corpus, Rate};
///
/// let first = Corpus::file("data/sample.txt").rate(Rate::new()).next().unwrap()?;
/// assert!(first.assessment().unwrap().rating().is_some());
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rate {
    #[doc(hidden)]
    pub rater: Rater,
    /// Whether the default columns include a count for each allowed technique.
    #[doc(hidden)]
    pub counts: bool,
    #[doc(hidden)]
    pub depth: bool,
    /// Whether the depth is all that is shown, so that no step need be taken.
    #[doc(hidden)]
    pub depth_only: bool,
}

impl Rate {
    /// As `ninefold rate` does with no flags.
    pub fn new() -> Self {
        Self { rater: Rater::new(), counts: false, depth: false, depth_only: false }
    }

    /// Rates with this scale, ceiling and choice of techniques.
    ///
    /// ```
    /// # std::env::set_current_dir("../..").unwrap();
    /// use ninefold::corpus::{Corpus, Rate};
    /// use ninefold::logic::{Rater, Scale};
    ///
    /// let job = Rate::new().with_rater(Rater::new().with_scale(Scale::Classic)).with_depth();
    /// let first = Corpus::file("data/sample.txt").rate(job).next().unwrap()?;
    /// assert_eq!(first.assessment().unwrap().pearl().unwrap().to_string(), "1.2");
    /// assert_eq!(first.depth(), Some(0));
    /// # Ok::<(), ninefold::corpus::Error>(())
    /// ```
    pub fn with_rater(self, rater: Rater) -> Self {
        Self { rater, ..self }
    }

    /// Also finds each puzzle's [depth](logic::depth), as asking for that column does.
    pub fn with_depth(self) -> Self {
        Self { depth: true, ..self }
    }

    /// `None` if the record is malformed.
    fn assess(&self, record: Record, solver: &AnySolver, interrupt: Interrupt) -> Option<Assessment> {
        let (puzzle, answer) = record.solved(solver).ok()?;
        let rater = if self.depth_only { self.rater.with_techniques(&[]) } else { self.rater };
        puzzle.rate(rater, answer.status(), interrupt)
    }
}

/// `None` unless the puzzle is unique.
fn depth(record: Record, solver: &AnySolver, interrupt: Interrupt) -> Option<u8> {
    let outcome = record.classic_outcome(solver).filter(|outcome| outcome.status() == Status::Unique)?;
    Some(logic::depth_of_unique(&record.puzzle().ok()?.to_marks()?, outcome.solution()?, interrupt))
}

impl Default for Rate {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum RateField {
    Status,
    Rating,
    Technique,
    Difficulty,
    Steps,
    Pearl,
    Diamond,
    Depth,
    Clues,
    Detail,
    Count(Technique),
}

/// What `rate` finds out about a record.
pub struct RateFinding {
    /// `None` if the record is malformed.
    pub assessment: Option<Assessment>,
    /// `None` unless it was asked for, and the puzzle is unique.
    pub depth: Option<u8>,
    pub flaw: Option<Unclassed>,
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
    type Worker = (AnySolver, Arc<AtomicBool>);

    fn columns(&self) -> Vec<OwnColumn<RateField>> {
        let mut columns = vec![
            ("status", ColumnType::Word, RateField::Status),
            ("rating", ColumnType::Decimal, RateField::Rating),
            ("technique", ColumnType::Word, RateField::Technique),
            ("difficulty", ColumnType::Word, RateField::Difficulty),
            ("steps", ColumnType::Integer, RateField::Steps),
            ("pearl", ColumnType::Decimal, RateField::Pearl),
            ("diamond", ColumnType::Decimal, RateField::Diamond),
            ("depth", ColumnType::Integer, RateField::Depth),
            ("clues", ColumnType::Integer, RateField::Clues),
            ("detail", ColumnType::Text, RateField::Detail),
        ];
        columns
            .extend(Technique::ALL.iter().map(|&it| (it.name(), ColumnType::Integer, RateField::Count(it))));
        columns
    }

    fn default_columns(&self) -> String {
        let allowed = self.rater.techniques & TechniqueSet::of_scale(self.rater.scale);
        let counted = Technique::ALL.iter().filter(|&&technique| self.counts && allowed.contains(technique));
        counted.fold("line,puzzle,status,rating,technique,difficulty,steps".into(), |names, it| {
            names + "," + it.name()
        })
    }

    fn prepare(&mut self, columns: &mut Columns<RateField>) -> Result<()> {
        use RateField::{Clues, Depth, Detail, Status};
        let mut from_steps =
            self.columns().into_iter().filter(|own| ![Status, Depth, Clues, Detail].contains(&own.2));
        self.depth |= columns.has(Depth);
        self.depth_only = columns.has(Depth) && !from_steps.any(|own| columns.has(own.2));
        Ok(())
    }

    /// A puzzle takes from microseconds to milliseconds, or with nested chains to seconds. Those must not
    /// share a chunk with many like them, and the other threads need room to run far ahead.
    fn chunk_size(&self) -> ChunkSize {
        if self.rater.ceiling > Rater::DEFAULT_CEILING {
            ChunkSize { lookahead: 1 << 15, ..ChunkSize::new(1, 8) }
        } else {
            ChunkSize { max: 2048, lookahead: 64, ..ChunkSize::SLOW }
        }
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Self::Worker {
        (AnySolver::new(SolverOptions::until(stop.clone())), stop)
    }

    fn work(
        &self,
        (solver, stop): &mut Self::Worker,
        records: &Records,
        tally: &mut RateTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        let interrupt = || stop.load(Ordering::Relaxed);
        solver.solve_batch(records.batch());
        for record in records.iter() {
            let assessment = self.assess(record, solver, &interrupt);
            let depth = if self.depth { depth(record, solver, &interrupt) } else { None };
            if interrupt() {
                return Err(Cancelled.into());
            }
            let is_flawed =
                assessment.as_ref().is_none_or(|assessment| assessment.status() == Status::Invalid);
            let flaw = if is_flawed { sound_puzzle(record).err() } else { None };
            let finding = RateFinding { assessment, depth, flaw };
            tally.add(record, &finding);
            out.add(record, &finding);
        }
        Ok(())
    }

    fn value<'a>(&self, record: Record<'a>, finding: &'a RateFinding, field: RateField) -> OutputValue<'a> {
        match (field, finding.assessment.as_ref().filter(|assessment| assessment.status() == Status::Unique))
        {
            (RateField::Status, _) => OutputValue::Word(finding.status()),
            (RateField::Clues, _) => record.puzzle().ok().map(AnyPuzzle::clues).into(),
            (RateField::Detail, _) => {
                finding.flaw.as_ref().map_or(OutputValue::Empty, |flaw| OutputValue::Display(flaw))
            }
            (_, None) => OutputValue::Empty,
            (RateField::Rating, Some(unique)) => decimal(unique.rating()),
            (RateField::Pearl, Some(unique)) => decimal(unique.pearl()),
            (RateField::Diamond, Some(unique)) => decimal(unique.diamond()),
            (RateField::Depth, Some(_)) => finding.depth.map(usize::from).into(),
            (RateField::Technique, Some(unique)) => unique.technique_name().map(OutputValue::Word).into(),
            (RateField::Difficulty, Some(unique)) => {
                unique.difficulty().map(|band| OutputValue::Word(band.name())).into()
            }
            (RateField::Steps, Some(unique)) => unique.steps().into(),
            (RateField::Count(technique), Some(unique)) => unique.count(technique).into(),
        }
    }
}

fn decimal(rating: Option<Rating>) -> OutputValue<'static> {
    rating.map(|rating| OutputValue::Decimal(rating.value(), 1)).into()
}

/// How many records have each status, and how the unique ones are rated.
#[derive(Default)]
pub struct RateTally {
    pub statuses: Counts,
    /// How many puzzles have each rating.
    pub rated: BTreeMap<Rating, u64>,
    /// The first of those with the highest.
    pub hardest: Option<HardestPuzzle>,
    pub beyond: u64,
    /// By depth, the puzzles whose depth was asked for.
    pub depths: [u64; 4],
}

pub struct HardestPuzzle {
    pub rating: Rating,
    /// Its file and line. A shard may not have counted the lines before it.
    pub place: String,
    pub puzzle: String,
}

impl RateTally {
    fn is_hardest(&self, rating: Rating) -> bool {
        self.hardest.as_ref().is_none_or(|hardest| rating > hardest.rating)
    }

    fn add(&mut self, record: Record, finding: &RateFinding) {
        self.statuses.add(finding.status(), 1);
        self.beyond += u64::from(finding.assessment.as_ref().is_some_and(Assessment::is_beyond));
        if let Some(depth) = finding.depth {
            self.depths[usize::from(depth)] += 1;
        }
        if let Some(rating) = finding.assessment.as_ref().and_then(Assessment::rating) {
            *self.rated.entry(rating).or_default() += 1;
            if let (true, Ok(puzzle)) = (self.is_hardest(rating), record.puzzle()) {
                let place = format!("{}:{}", record.part().name(), record.line());
                self.hardest = Some(HardestPuzzle { rating, place, puzzle: puzzle.to_string() });
            }
        }
    }
}

impl Tally for RateTally {
    fn merge(&mut self, other: Self) {
        self.statuses.merge(other.statuses);
        other.rated.into_iter().for_each(|(rating, count)| *self.rated.entry(rating).or_default() += count);
        if other.hardest.as_ref().is_some_and(|hardest| self.is_hardest(hardest.rating)) {
            self.hardest = other.hardest;
        }
        self.depths.iter_mut().zip(other.depths).for_each(|(total, count)| *total += count);
        self.beyond += other.beyond;
    }
}
