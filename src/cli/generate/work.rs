//! Makes a range of a seed's list on all threads.

use std::ops::{ControlFlow, Range};
use std::time::Instant;
use std::{iter, mem};

use super::rows::Style;
use super::watch::Watch;
use crate::cli::exit::Result;
use crate::generate::{Puzzles, full_grid};
use crate::run::{self as pipeline, Turn};
use crate::write::{Rows, Table};

pub(super) struct Work {
    pub(super) seed: u64,
    /// Whether to make full grids, and leave `puzzles` unused.
    pub(super) full: bool,
    pub(super) puzzles: Puzzles,
    pub(super) deadline: Option<Instant>,
    pub(super) style: Style,
    pub(super) watch: Watch,
}

/// How many puzzles there are, and the index after the last.
#[derive(Clone, Copy, Default)]
pub(super) struct Written {
    pub(super) count: u64,
    pub(super) end: u64,
}

impl Written {
    fn add(&mut self, other: Self) {
        (self.count, self.end) = (self.count + other.count, self.end.max(other.end));
    }
}

/// The product of one job.
struct Made {
    rows: Rows,
    written: Written,
}

impl Work {
    pub(super) fn run(&self, mut indices: Range<u64>, threads: usize, table: &mut Table) -> Result<Written> {
        let (blank, mut written) = (table.rows(), Written::default());
        let jobs = iter::from_fn(|| self.watch.cut_job(&mut indices, threads).map(Ok));
        pipeline::run(
            threads,
            jobs.take_while(|_| self.deadline.is_none_or(|deadline| Instant::now() < deadline)),
            || Made { rows: blank.clone(), written: Written::default() },
            || {
                let mut puzzles = self.puzzles.twin(self.deadline);
                move |job: Range<u64>, made: &mut Turn<Made>| {
                    match self.full {
                        true => self.fill(job, made),
                        false => self.search(&mut puzzles, job, made),
                    }
                    Ok(())
                }
            },
            |made| {
                written.add(mem::take(&mut made.written));
                Ok(table.write(&mut made.rows).map(ControlFlow::Continue)?)
            },
        )?;
        Ok(written)
    }

    fn fill(&self, job: Range<u64>, made: &mut Made) {
        made.written = Written { count: job.end - job.start, end: job.end };
        for index in job {
            let grid = full_grid(self.seed, index);
            self.style.write(&mut made.rows, index, &grid, &grid);
        }
        self.watch.count(made.written.count, made.written.count);
    }

    fn search(&self, puzzles: &mut Puzzles, job: Range<u64>, made: &mut Turn<Made>) {
        puzzles.restart(job);
        while !puzzles.is_finished() && !made.is_cancelled() {
            let (attempts, hits) = puzzles.search();
            self.watch.count(attempts, hits);
            while let Some(new) = puzzles.ready() {
                self.style.write(&mut made.rows, new.index(), new.puzzle(), new.solution());
                made.written.add(Written { count: 1, end: new.index() + 1 });
            }
        }
    }
}
