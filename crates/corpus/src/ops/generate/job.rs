//! Makes a range of a seed's list on all threads.

use std::io::Write;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;
use std::{iter, mem};

use super::odds::Odds;
use super::rows::PuzzleStyle;
use crate::lock::lock;
use crate::ops::format::OutputFormat;
use crate::ops::outputs::start_table;
use crate::ops::stated_rules::{array_note, comment, flags};
use crate::run::{Result, Runner, Turn, usage};
use crate::write::{EncodedRows, Output, OutputColumn, TableFormat, TableWriter};
use ninefold_core::any_rules::AnyGenerator;
use ninefold_core::generate::{ImpossibleRequest, PuzzleRequest};
use ninefold_core::geometry::Geometry;

/// Where each puzzle is a task, one may take ten times the mean. So many may wait for it, and no thread is idle.
const PUZZLES_AHEAD: usize = 1024;

pub struct Generate {
    pub deadline: Option<Instant>,
    generator: AnyGenerator,
    style: PuzzleStyle,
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
struct NewPuzzles {
    rows: EncodedRows,
    tally: GenerateTally,
    /// The number, cells and solution of each puzzle that has no row yet, because it may be a repeat.
    unfiltered: Vec<(u64, Vec<u8>, Vec<u8>)>,
    /// Why the search gave up after those. It does not matter if they are enough.
    failure: Option<ImpossibleRequest>,
}

impl Generate {
    /// Writes the columns called `names`, or else all. Fails if `count` puzzles cannot meet the request.
    pub fn new(
        geometry: &Geometry,
        seed: u64,
        request: &PuzzleRequest,
        count: u64,
        format: OutputFormat,
        names: &[String],
    ) -> Result<Self> {
        let mut style = PuzzleStyle::new(geometry, request, format, names)?;
        let generator = AnyGenerator::new(geometry, seed, request, count).map_err(usage)?;
        style.rate_with(generator.rater());
        Ok(Self { deadline: None, generator, style })
    }

    pub fn header(&self) -> &[OutputColumn] {
        &self.style.header
    }

    /// Writes what precedes the first puzzle.
    pub fn start(&self, mut output: Output) -> Result<TableWriter> {
        if !self.style.format.is_table() {
            output.write_all(comment(&flags(&self.style.geometry, false)).as_bytes())?;
        }
        start_table(output, self.style.format, self.header())
    }

    /// What the summary must say of the output.
    pub fn note(&self) -> Option<String> {
        let TableFormat::Npy { .. } = self.style.format.table_format() else { return None };
        array_note(&flags(&self.style.geometry, false))
    }

    /// Writes the puzzles with these indices, or those that are found by the deadline. `report` hears how
    /// the search is going, several times a second.
    pub fn run(
        &self,
        indices: Range<u64>,
        mut runner: Runner,
        table: &mut TableWriter,
        report: &mut (dyn FnMut(Odds) + Send),
    ) -> Result<GenerateTally> {
        if *self.generator.task_sizes().end() == 1 {
            runner = runner.with_lookahead(PUZZLES_AHEAD);
        }
        runner.share_work(table.backlog());
        let (blank, threads, stop) = (table.rows(), runner.threads(), runner.stop_flag());
        let progress = Mutex::new((Odds::default(), report));
        let count = &|attempts, hits| {
            let (odds, report) = &mut *lock(&progress);
            *odds = Odds { attempts: odds.attempts + attempts, hits: odds.hits + hits };
            report(*odds);
        };
        let write = &|new: &mut NewPuzzles, index: u64, puzzle: &[u8], solution: &[u8], solutions: u64| {
            self.style.write(&mut new.rows, index, puzzle, (solution, solutions), &|| stop.load(Relaxed));
            new.tally.add(GenerateTally { count: 1, end: index + 1 });
        };

        // Where repeats are skipped, a puzzle's index is known only by making all those before it.
        let mut repeats = self.generator.repeat_filter();
        let may_repeat = repeats.is_some();
        let mut numbers = if may_repeat { 0..u64::MAX } else { indices.clone() };
        let is_complete = AtomicBool::new(indices.is_empty());
        let is_over = || is_complete.load(Relaxed) || self.deadline.is_some_and(|at| Instant::now() >= at);
        let tasks =
            iter::from_fn(|| lock(&progress).0.cut_task(&mut numbers, self.generator.task_sizes(), threads));

        let new_product = || NewPuzzles {
            rows: blank.clone(),
            tally: GenerateTally::default(),
            unfiltered: Vec::new(),
            failure: None,
        };
        let new_worker = || {
            let mut make = self.generator.maker(self.deadline, &stop);
            move |task: Range<u64>, new: &mut Turn<NewPuzzles>| {
                let made = if may_repeat {
                    make(task, &|_, _| {}, &mut |number, puzzle, solution, _| {
                        new.unfiltered.push((number, puzzle.into(), solution.into()))
                    })
                } else {
                    make(task, count, &mut |index, puzzle, solution, solutions| {
                        write(new, index, puzzle, solution, solutions)
                    })
                };
                new.failure = made.err();
                new.check()
            }
        };
        let mut total = GenerateTally::default();
        runner.run(tasks.take_while(|_| !is_over()).map(Ok), new_product, new_worker, |new| {
            if let Some(repeats) = &mut repeats {
                for (number, puzzle, solution) in mem::take(&mut new.unfiltered) {
                    if !is_complete.load(Relaxed)
                        && let Some(index) = repeats.index_of(number, &puzzle).map_err(usage)?
                        && index >= indices.start
                    {
                        write(new, index, &puzzle, &solution, 1);
                        is_complete.store(index + 1 == indices.end, Relaxed);
                    }
                }
                count(new.tally.count, new.tally.count);
            }
            if let (Some(failure), false) = (new.failure.take(), is_complete.load(Relaxed)) {
                return Err(usage(failure));
            }
            total.add(mem::take(&mut new.tally));
            Ok(table.write(&mut new.rows)?)
        })?;
        Ok(total)
    }
}
