//! Generating puzzles.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::error::{exception, parse, value_error};
use super::rules::Rules;
use super::stream::Stream;
use ninefold_core::generate::Generator;
use ninefold_corpus::ops::generate::Generate;
use ninefold_corpus::ops::{OutputFormat, only_classic};
use ninefold_corpus::run::{Runner, thread_count};

/// The options of `ninefold generate`, as a dictionary. Ranges include both ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Wishes {
    seed: u64,
    symmetry: String,
    clues: Option<(usize, usize)>,
    rating: Option<(f64, f64)>,
    difficulty: Option<String>,
    needs: Option<String>,
    scale: Option<String>,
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
        if let Some(scale) = &self.scale {
            generator = generator.with_scale(parse(scale)?);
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
pub(crate) fn generate(
    py: Python,
    count: u64,
    wishes: Wishes,
    rules: Rules,
    threads: Option<usize>,
) -> PyResult<Stream> {
    let (geometry, names) = (rules.choice()?.geometry().map_err(exception)?, ["puzzle".into()]);
    let job = if geometry.is_classic() {
        Generate::new(&wishes.generator()?, OutputFormat::CSV, &names)
    } else if wishes.rating.is_some()
        || wishes.difficulty.is_some()
        || wishes.needs.is_some()
        || wishes.scale.is_some()
    {
        Err(only_classic("rating, difficulty, needs and scale", &geometry))
    } else {
        let list = (wishes.seed, parse(&wishes.symmetry)?, wishes.clues.map(|(fewest, most)| fewest..=most));
        py.detach(|| Generate::of_geometry(&geometry, list, count, OutputFormat::CSV, &names))
    };
    let mut job = job.map_err(exception)?;
    job.deadline = wishes.deadline()?;
    Stream::start(move |cancel, outlet| {
        let mut table = outlet.table(job.header())?;
        job.run(0..count, Runner::new(thread_count(threads), cancel), &mut table, &mut drop)?;
        table.finish()?;
        Ok(Default::default())
    })
}
