//! The job.

use std::mem;
use std::sync::Arc;

use anyhow::ensure;

use super::census::Census;
use super::figures::{AuditFigures, AuditedFile};
use super::overlap::{ClassId, OverlapCounter};
use super::recipe::expendability;
use super::report::AuditReport;
use crate::ops::check::why_wrong;
use crate::ops::classes::{Form, Match, solution_grids};
use crate::ops::columns::Needs;
use crate::ops::label::difficulty;
use crate::ops::tally::Tally;
use crate::read::{Part, Record, Records, Source};
use crate::run::{ChunkSize, Pass, Result, Totals, Turn};
use ninefold_core::any_rules::{AnyCanonicalizer, AnyPuzzle, AnySolver};
use ninefold_core::canon::full_minlex;
use ninefold_core::engine::{Outcome, SolverOptions, Status};

/// How to audit a `Corpus`.
///
/// ```
/// # std::env::set_current_dir("../..").unwrap();
/// use ninefold::corpus::{Audit, Corpus};
///
/// let report = Corpus::file("data/sample.txt").audit(Audit::new().with_memory(64 << 20))?;
/// for finding in report.findings() {
///     println!("{}", finding.message());
/// }
/// println!("Run:\n{}", report.recipe().join("\n"));
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Audit {
    memory: usize,
    /// The flags that another command needs to read the inputs in the same way.
    #[doc(hidden)]
    pub reading_flags: Vec<String>,
    /// How many of the first sources are test sets, whatever their names.
    #[doc(hidden)]
    pub against: usize,
}

/// What a worker makes of a chunk.
#[derive(Default)]
struct Surveyed {
    part: Option<Arc<Part>>,
    census: Census,
    /// By [`Match`], the class of each record that has one.
    classes: [Vec<ClassId>; 3],
}

impl Audit {
    #[doc(hidden)]
    pub const CHUNK_SIZE: ChunkSize = ChunkSize::new(ChunkSize::SLOW.min, 2048);

    #[doc(hidden)]
    pub const NEEDS: Needs = Needs { whole_records: false, any_rules: false, ..Needs::ALL };

    /// As `ninefold audit` does with no flags.
    pub fn new() -> Self {
        Self { memory: 1 << 30, reading_flags: Vec::new(), against: 0 }
    }

    /// Uses temporary files beyond this many bytes, rather than beyond 1 GiB.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    #[doc(hidden)]
    pub fn run(&self, pass: Pass) -> Result<(Totals, AuditReport)> {
        let path = |source: &Source| {
            if let Source::File(path) = source { Some(path.display().to_string()) } else { None }
        };
        let (paths, stop): (Vec<_>, _) = (pass.sources().iter().map(path).collect(), pass.stop_flag());
        let new_worker = || {
            let mut canonicalizer = AnyCanonicalizer::default();
            let mut solver = AnySolver::new(SolverOptions::until(stop.clone()));
            move |records: &Records, surveyed: &mut Turn<Surveyed>| {
                solver.solve_batch(records.batch());
                surveyed.part = Some(records.part().clone());
                for record in records.iter() {
                    surveyed.add(record, record.classic_outcome(&solver), &mut canonicalizer);
                }
                Ok(())
            }
        };
        let (mut census, mut parts) = (Census::default(), Vec::<(Arc<Part>, u64)>::new());
        let mut counters = Match::ALL.map(|_| OverlapCounter::new(self.memory / 3));
        let totals = pass.run(Surveyed::default, new_worker, |surveyed| {
            let Some(part) = surveyed.part.take() else { return Ok(()) };
            match parts.last_mut() {
                Some((last, records)) if Arc::ptr_eq(last, &part) => *records += surveyed.census.records(),
                _ => parts.push((part, surveyed.census.records())),
            }
            ensure!(parts.len() <= OverlapCounter::MOST_FILES, "there are too many files to audit at once");
            census.merge(mem::take(&mut surveyed.census));
            for (counter, classes) in counters.iter_mut().zip(&mut surveyed.classes) {
                classes.drain(..).try_for_each(|class| counter.push(class, parts.len() - 1))?;
            }
            Ok(())
        })?;

        let [exact, isomorph, grid] = counters.map(|counter| counter.finish(parts.len()));
        let overlaps = [exact?, isomorph?, grid?];
        let files = parts.iter().map(|(part, records)| AuditedFile {
            name: part.name().to_owned(),
            source: paths[part.input()].clone(),
            expendability: if part.input() < self.against { isize::MIN } else { expendability(part.name()) },
            layout: part.description(),
            records: *records,
        });
        let bias = census.frequencies.bias(overlaps[0].repeats, overlaps[2].repeats);
        let figures = AuditFigures { files: files.collect(), census, overlaps, bias };
        Ok((totals, AuditReport::new(figures, &self.reading_flags)))
    }
}

impl Default for Audit {
    fn default() -> Self {
        Self::new()
    }
}

impl Surveyed {
    /// `outcome` is `None` if the record is malformed.
    fn add(&mut self, record: Record, outcome: Option<&Outcome>, canonicalizer: &mut AnyCanonicalizer) {
        let (census, place) = (&mut self.census, || format!("{}:{}", record.part().name(), record.line()));
        census.of_status(outcome.map(Outcome::status)).add(place);
        let (Some(outcome), Ok(puzzle)) = (outcome, record.puzzle()) else { return };
        census.clues[puzzle.clues()] += 1;
        if let (Some(stated), Some(solution)) = (record.solution(), outcome.solution()) {
            census.stated_solutions += 1;
            if why_wrong(puzzle, &stated, Some(solution.values())).is_some() {
                census.wrong_solutions.add(place);
            }
        }
        let mut add_class =
            |by: Match, class: AnyPuzzle| self.classes[by as usize].push(ClassId::of(&Form::of(class)));
        let only_solution = if outcome.status() == Status::Unique { outcome.solution() } else { None };
        // A unique puzzle's class comes nearly free with that of its solution.
        let forms = only_solution.map(|solution| full_minlex(solution, puzzle.to_grid().as_ref()));
        if let Some(givens) = puzzle.classic_givens()
            && outcome.status() != Status::Invalid
        {
            census.frequencies.add_puzzle(&givens);
            add_class(Match::Exact, puzzle);
            match &forms {
                Some((_, Some(moved))) => add_class(Match::Isomorph, moved.into()),
                _ => add_class(Match::Isomorph, canonicalizer.canonical(puzzle)),
            }
        }
        if let (Some(solution), Some((smallest, _))) = (only_solution, &forms) {
            census.difficulties[difficulty(record) as usize] += 1;
            census.frequencies.add_solution(solution);
            add_class(Match::Grid, smallest.into());
        } else if let Some(stated) = solution_grids(record, puzzle.geometry(), None).next() {
            let grid = AnyPuzzle::Cells(puzzle.geometry(), &stated);
            if grid.clash().is_none() {
                let class = ClassId::of(&Form::of(canonicalizer.canonical(grid)));
                self.classes[Match::Grid as usize].push(class.only_stated());
            }
        }
    }
}
