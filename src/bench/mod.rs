//! Timing solvers side by side: our engines in memory, and anyone's as a whole process.

mod corpus;
mod judge;
mod row;

mod builtin;
mod external;
mod process;
mod trial;
mod warm_up;

mod report;
mod table;

use std::io;
use std::time::Duration;

pub(crate) use corpus::{Corpus, Loaded, Selection};
pub(crate) use external::External;
pub(crate) use report::report;
pub(crate) use row::Row;
pub(crate) use table::{columns, readable, write_row};
use trial::Trial;

use crate::engine::{Engine, Simd};

/// What to time, and how.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) selection: Selection,
    pub(crate) engines: Vec<Engine>,
    pub(crate) externals: Vec<External>,
    pub(crate) threads: Vec<usize>,
    pub(crate) simd: Simd,
    pub(crate) limit: u64,
    pub(crate) runs: usize,
    /// The longest that one pass should take. A slower solver gets fewer puzzles.
    pub(crate) budget: Duration,
    /// When an external solver is killed.
    pub(crate) timeout: Duration,
}

impl Plan {
    /// Times every solver on `corpus`, which is not empty. `progress` hears of each step before it
    /// is taken: its row, and the number of its run, 0 for the warm-up.
    pub(crate) fn measure(&self, corpus: &Corpus, progress: impl Fn(&Row, usize)) -> io::Result<Vec<Row>> {
        let mut trials = self.trials(corpus)?;
        for trial in &mut trials {
            progress(&trial.row, 0);
            trial.warm_up(corpus, self.budget, self.timeout)?;
        }
        // The solvers take turns, so that a machine that speeds up or slows down does so for all.
        for run in 1..=self.runs {
            for trial in &mut trials {
                progress(&trial.row, run);
                trial.run()?;
            }
        }
        Ok(trials.into_iter().map(|trial| trial.row).collect())
    }

    fn trials<'a>(&'a self, corpus: &'a Corpus) -> io::Result<Vec<Trial<'a>>> {
        let mut trials = Vec::new();
        for &engine in &self.engines {
            for &threads in &self.threads {
                trials.push(Trial::of_engine(corpus, engine, threads, self.simd, self.limit)?);
            }
        }
        for external in &self.externals {
            for &threads in if external.takes_threads() { &self.threads[..] } else { &[1] } {
                let settings = external::Settings { threads, limit: self.limit, timeout: self.timeout };
                trials.push(Trial::of_external(corpus, external, settings));
            }
        }
        Ok(trials)
    }

    /// What the solvers are asked to do, for people.
    pub(crate) fn task(&self) -> String {
        match self.limit {
            1 => "limit 1: find one solution, with no proof that it is unique".into(),
            2 => "limit 2: solve, and prove whether the solution is unique".into(),
            limit => format!("limit {limit}: count solutions up to that number"),
        }
    }
}
