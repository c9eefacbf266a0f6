//! Makes a range of a seed's list on all threads.

use std::ops::{Range, RangeInclusive};
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Instant;
use std::{iter, mem};

use super::draws::write_draws;
use super::odds::Odds;
use super::rows::{COLUMNS, Field, OTHER_COLUMNS, Style};
use crate::ops::columns::{OwnColumn, choose_columns};
use crate::ops::format::OutputFormat;
use crate::ops::rules::only_classic;
use crate::run::{Result, Runner, Turn, usage};
use crate::write::{Column, Rows, Table};
use ninefold_core::generate::{Generator, Puzzles, Symmetry, full_grid};
use ninefold_core::geometry::{Geometry, Plan};
use ninefold_core::logic::{Interrupt, NEVER, Rater};

pub struct Generate {
    /// The seed of the full grids to make, if those are wanted rather than puzzles.
    pub full: Option<u64>,
    pub deadline: Option<Instant>,
    list: List,
    style: Style,
    header: Vec<Column>,
}

/// A seed's list of puzzles.
enum List {
    Classic(Box<Puzzles>),
    Other(Plan),
}

/// How many puzzles were made, and the index after the last.
#[derive(Clone, Copy, Default)]
pub struct GenerateTally {
    pub count: u64,
    pub end: u64,
}

impl GenerateTally {
    fn add(&mut self, other: Self) {
        (self.count, self.end) = (self.count + other.count, self.end.max(other.end));
    }
}

/// The product of one task.
struct Made {
    rows: Rows,
    tally: GenerateTally,
}

impl Generate {
    /// Writes the columns called `names`, or else all. Fails if no puzzle can meet the request.
    pub fn new(generator: &Generator, format: OutputFormat, names: &[String]) -> Result<Self> {
        let list = || Ok(List::Classic(Box::new(generator.puzzles(0..0).map_err(usage)?)));
        Self::of_list(format, names, (COLUMNS, |_| true), list)
    }

    /// As [`Self::new`], for the first `count` puzzles of other rules. As many clues as cells gives full grids.
    pub fn of_geometry(
        geometry: &Geometry,
        (seed, symmetry, clues): (u64, Symmetry, Option<RangeInclusive<usize>>),
        count: u64,
        format: OutputFormat,
        names: &[String],
    ) -> Result<Self> {
        let is_offered =
            |columns: &[OwnColumn<Field>], name: &str| columns.iter().any(|it| it.0 == name.trim());
        if names.iter().any(|name| is_offered(COLUMNS, name) && !is_offered(OTHER_COLUMNS, name)) {
            return Err(only_classic("ratings", geometry));
        }
        let is_default = |field| match field {
            Field::Variant => !geometry.variants().is_empty(),
            Field::Regions => geometry.boxes().is_none(),
            _ => true,
        };
        let list = || Ok(List::Other(Plan::new(geometry, seed, symmetry, clues, count).map_err(usage)?));
        Self::of_list(format, names, (OTHER_COLUMNS, is_default), list)
    }

    fn of_list(
        format: OutputFormat,
        names: &[String],
        (offered, is_default): (&[OwnColumn<Field>], impl Fn(Field) -> bool),
        list: impl FnOnce() -> Result<List>,
    ) -> Result<Self> {
        if !format.is_table() && !names.is_empty() {
            return Err(usage("--columns needs --format csv, jsonl or parquet"));
        }
        let default = offered.iter().filter(|column| is_default(column.2)).map(|column| column.0).collect();
        let (fields, header) = choose_columns(names, default, offered)?;
        let list = list()?;
        let rater = if let List::Classic(puzzles) = &list { puzzles.rater() } else { Rater::new() };
        Ok(Self { full: None, deadline: None, list, style: Style::new(format, fields, rater), header })
    }

    /// Whether the range of ratings reaches past 5.4, but for want of a scale the list does not.
    pub fn misses_ratings(&self) -> bool {
        matches!(&self.list, List::Classic(puzzles) if puzzles.misses_ratings())
    }

    pub fn header(&self) -> &[Column] {
        &self.header
    }

    /// Writes the puzzles with these indices, or those that are found by the deadline. `report` hears how
    /// the search is going, several times a second.
    pub fn run(
        &self,
        mut indices: Range<u64>,
        mut runner: Runner,
        table: &mut Table,
        report: &mut (dyn FnMut(Odds) + Send),
    ) -> Result<GenerateTally> {
        runner.share_work(table.backlog());
        let puzzles = match &self.list {
            List::Classic(puzzles) => puzzles,
            List::Other(plan) => {
                let count =
                    write_draws((plan, &self.style), indices.clone(), self.deadline, runner, table, report)?;
                return Ok(GenerateTally { count, end: indices.start + count });
            }
        };
        let (blank, threads, mut total) = (table.rows(), runner.threads(), GenerateTally::default());
        let shared = Mutex::new((Odds::default(), report));
        let lock = || crate::lock::lock(&shared);
        let count = |(attempts, hits)| {
            let (odds, report) = &mut *lock();
            *odds = Odds { attempts: odds.attempts + attempts, hits: odds.hits + hits };
            report(*odds);
        };
        let stop = runner.stop_flag();
        let interrupt = &|| stop.load(Ordering::Relaxed);
        let tasks = iter::from_fn(|| lock().0.cut_task(&mut indices, threads).map(Ok));
        runner.run(
            tasks.take_while(|_| self.deadline.is_none_or(|deadline| Instant::now() < deadline)),
            || Made { rows: blank.clone(), tally: GenerateTally::default() },
            || {
                let (mut puzzles, count) = (puzzles.twin(self.deadline), &count);
                move |task: Range<u64>, made: &mut Turn<Made>| {
                    match self.full {
                        Some(seed) => self.fill(seed, task, made, count),
                        None => self.search(&mut puzzles, task, made, count, interrupt)?,
                    }
                    Ok(())
                }
            },
            |made| {
                total.add(mem::take(&mut made.tally));
                Ok(table.write(&mut made.rows)?)
            },
        )?;
        Ok(total)
    }

    fn fill(&self, seed: u64, task: Range<u64>, made: &mut Made, count: &dyn Fn((u64, u64))) {
        made.tally = GenerateTally { count: task.end - task.start, end: task.end };
        for index in task {
            let grid = full_grid(seed, index);
            self.style.write(&mut made.rows, index, &grid, &grid, NEVER);
        }
        count((made.tally.count, made.tally.count));
    }

    fn search(
        &self,
        puzzles: &mut Puzzles,
        task: Range<u64>,
        made: &mut Turn<Made>,
        count: &dyn Fn((u64, u64)),
        interrupt: Interrupt,
    ) -> Result<()> {
        puzzles.restart(task);
        while !puzzles.is_finished() {
            made.check()?;
            count(puzzles.search(interrupt));
            while let Some(new) = puzzles.ready() {
                self.style.write(&mut made.rows, new.index(), new.puzzle(), new.solution(), interrupt);
                made.tally.add(GenerateTally { count: 1, end: new.index() + 1 });
            }
        }
        made.check()
    }
}
