//! Generating puzzles.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::error::{exception, parse, value_error};
use super::stream::Stream;
use crate::generate::Generator;
use crate::ops::OutputFormat;
use crate::ops::generate::Generate;
use crate::run::{Runner, thread_count};

/// The options of `ninefold generate`, as a dictionary. Ranges include both ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Wishes {
    seed: u64,
    symmetry: String,
    clues: Option<(usize, usize)>,
    rating: Option<(f64, f64)>,
    difficulty: Option<String>,
    needs: Option<String>,
    timeout: Option<f64>,
}

impl Wishes {
    fn generator(&self) -> PyResult<Generator> {
        let mut generator = Generator::new(self.seed).with_symmetry(parse(&self.symmetry)?);
        if let Some((fewest, most)) = self.clues {
            generator = generator.with_clues(fewest..=most);
        }
        if let Some((lowest, highest)) = self.rating {
            generator = generator.with_rating(parse(&lowest.to_string())?..=parse(&highest.to_string())?);
        }
        if let Some(difficulty) = &self.difficulty {
            generator = generator.with_difficulty(parse(difficulty)?);
        }
        if let Some(technique) = &self.needs {
            generator = generator.with_technique(parse(technique)?);
        }
        Ok(generator)
    }

    fn deadline(&self) -> PyResult<Option<Instant>> {
        let timeout = self.timeout.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
        Ok(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }
}

#[pyfunction]
pub(super) fn generate(count: u64, wishes: Wishes, threads: Option<usize>) -> PyResult<Stream> {
    let mut job =
        Generate::new(&wishes.generator()?, OutputFormat::CSV, &["puzzle".into()]).map_err(exception)?;
    job.deadline = wishes.deadline()?;
    Stream::start(move |cancel, outlet| {
        let mut table = outlet.table(job.header())?;
        job.run(0..count, Runner::new(thread_count(threads), cancel), &mut table, &mut drop)?;
        table.finish()?;
        Ok(Default::default())
    })
}
