//! Generating puzzles on several threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::{parse, threads, value_error};
use crate::generate::Generator;

/// The most puzzles that a thread takes on at once.
const LARGEST_CHUNK: u64 = 4096;

/// The options of `ninefold generate`, as a dictionary. Ranges include both ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Request {
    seed: u64,
    symmetry: String,
    clues: Option<(usize, usize)>,
    rating: Option<(f64, f64)>,
    difficulty: Option<String>,
    needs: Option<String>,
    timeout: Option<f64>,
}

impl Request {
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
pub(super) fn generate(
    py: Python,
    count: u64,
    request: Request,
    threads: Option<NonZero<usize>>,
) -> PyResult<Vec<String>> {
    let (generator, deadline) = (request.generator()?, request.deadline()?);
    drop(generator.puzzles(0..count).map_err(value_error)?);
    let threads = (threads::count(threads) as u64).min(count.max(1));
    let size = (count / threads / 4).clamp(1, LARGEST_CHUNK);

    let (next, cancel, made) = (AtomicU64::new(0), AtomicBool::new(false), Mutex::new(Vec::new()));
    let goes_on = || !cancel.load(Ordering::Relaxed) && deadline.is_none_or(|end| Instant::now() < end);
    threads::run(py, threads as usize, &cancel, || {
        let Ok(mut puzzles) = generator.puzzles(0..0) else { return };
        while let first = next.fetch_add(size, Ordering::Relaxed)
            && first < count
            && goes_on()
        {
            puzzles.restart(first..count.min(first + size));
            while !puzzles.is_finished() && goes_on() {
                puzzles.search();
                let ready = std::iter::from_fn(|| puzzles.ready());
                let ready = ready.map(|generated| (generated.index(), generated.puzzle().to_string()));
                made.lock().unwrap_or_else(PoisonError::into_inner).extend(ready);
            }
        }
    })?;
    let mut made = made.into_inner().unwrap_or_else(PoisonError::into_inner);
    py.detach(|| made.sort_by_key(|&(index, _)| index));
    Ok(made.into_iter().map(|(_, puzzle)| puzzle).collect())
}
