//! Solving one puzzle, or a column of them into columns of results.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::puzzles::Puzzles;
use super::solutions::Solutions;
use super::{grid, threads};
use crate::engine::{Outcome, Simd, Solver, Status};
use crate::grid::Grid;
use crate::run::ChunkSize;

/// The most puzzles that a thread takes at once, and the fewest that are worth a thread.
const LARGEST_CHUNK: usize = ChunkSize::KERNEL.max;
const SMALLEST_CHUNK: usize = 256;

/// The fields `status`, `solutions`, `solution` and `detail`.
type Answer = (&'static str, u64, Option<String>, Option<String>);

#[pyfunction]
pub(super) fn solve(py: Python, puzzle: &str, limit: u64) -> PyResult<Answer> {
    let (puzzle, cancel, answer) = (grid(puzzle)?, Arc::new(AtomicBool::new(false)), OnceLock::new());
    let work = || {
        let outcome = Solver::new().with_limit(limit).with_cancel(cancel.clone()).solve(&puzzle);
        let solution = outcome.solution().map(Grid::to_string);
        let _ =
            answer.set((outcome.status().name(), outcome.solutions(), solution, detail(&puzzle, &outcome)));
    };
    if limit <= ChunkSize::QUICK_LIMIT {
        py.detach(work);
    } else {
        threads::run(py, 1, &cancel, work)?;
    }
    Ok(answer.into_inner().unwrap_or_default())
}

/// Which givens clash, if any do.
fn detail(puzzle: &Grid, outcome: &Outcome) -> Option<String> {
    (outcome.status() == Status::Invalid).then(|| puzzle.clash())?.map(|clash| clash.to_string())
}

/// One chunk's results, apart from its solutions.
#[derive(Default)]
struct Findings {
    /// `None` for a malformed record.
    statuses: Vec<Option<Status>>,
    counts: Vec<u64>,
    /// Each with its row in the whole column.
    details: Vec<(usize, String)>,
}

/// The columns `status`, `solutions`, `solution` and `detail`.
type Columns<'py> = (Bound<'py, PyList>, Bound<'py, PyList>, Solutions, Bound<'py, PyList>);

#[pyfunction]
pub(super) fn solve_many<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    limit: u64,
    threads: Option<NonZero<usize>>,
) -> PyResult<Columns<'py>> {
    let rows = puzzles.len();
    let is_quick = limit <= ChunkSize::QUICK_LIMIT && rows <= SMALLEST_CHUNK;
    let threads = if is_quick { 1 } else { threads::count(threads) };
    // Several chunks for each thread, so that a hard one does not leave the others idle.
    let smallest = if limit <= ChunkSize::QUICK_LIMIT { SMALLEST_CHUNK } else { 1 };
    let size = (rows / threads.saturating_mul(4)).clamp(smallest, LARGEST_CHUNK);

    let mut solutions = Solutions::new(rows)?;
    let mut findings: Vec<_> = (0..rows.div_ceil(size)).map(|_| Findings::default()).collect();
    let threads = threads.min(findings.len());
    let chunks = Mutex::new(solutions.rows_mut().chunks_mut(size).zip(&mut findings).enumerate());
    let next_chunk = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let cancel = Arc::new(AtomicBool::new(false));
    let work = || {
        let solver = Solver::new().with_limit(limit).with_cancel(cancel.clone());
        let mut worker = Worker { solver, grids: Vec::new(), outcomes: Vec::new() };
        while let Some((index, (solutions, findings))) = next_chunk()
            && !cancel.load(Ordering::Relaxed)
        {
            *findings = Simd::detect().enable(
                #[inline(always)]
                || worker.solve(puzzles, index * size, solutions),
            );
        }
    };
    if is_quick {
        py.detach(work);
    } else {
        threads::run(py, threads, &cancel, work)?;
    }
    columns(py, &findings, solutions, rows)
}

struct Worker {
    solver: Solver,
    grids: Vec<Grid>,
    outcomes: Vec<Outcome>,
}

impl Worker {
    /// Solves the puzzles from row `first` on, one for each of `solutions`.
    #[inline(always)]
    fn solve(&mut self, puzzles: &Puzzles, first: usize, solutions: &mut [[u8; 81]]) -> Findings {
        self.grids.clear();
        let mut malformed = puzzles.read(first..first + solutions.len(), &mut self.grids);
        self.solver.solve_batch(&self.grids, &mut self.outcomes);

        let (mut statuses, mut counts) = (vec![None; solutions.len()], vec![0; solutions.len()]);
        let mut details = Vec::new();
        let mut gaps = malformed.iter().map(|(row, _)| row - first).peekable();
        let places = (0..solutions.len()).filter(|place| gaps.next_if_eq(place).is_none());
        for (place, (outcome, grid)) in places.zip(self.outcomes.iter().zip(&self.grids)) {
            (statuses[place], counts[place]) = (Some(outcome.status()), outcome.solutions());
            match outcome.solution() {
                Some(solution) => solutions[place] = *solution.values(),
                None => details.extend(detail(grid, outcome).map(|detail| (first + place, detail))),
            }
        }
        details.append(&mut malformed);
        Findings { statuses, counts, details }
    }
}

fn columns<'py>(
    py: Python<'py>,
    chunks: &[Findings],
    solutions: Solutions,
    rows: usize,
) -> PyResult<Columns<'py>> {
    let statuses = list(py, rows, chunks.iter().flat_map(|chunk| &chunk.statuses), |status| {
        Ok(PyString::intern(py, status.map_or("malformed", Status::name)).into_any())
    })?;
    let counts = chunks.iter().flat_map(|chunk| chunk.statuses.iter().zip(&chunk.counts));
    let counts = counts.map(|(status, &count)| status.and(Some(count)));
    let counts = list(py, rows, counts, |count| count.into_bound_py_any(py))?;
    let details = repeated(py.None().bind(py), rows)?;
    for (row, detail) in chunks.iter().flat_map(|chunk| &chunk.details) {
        details.set_item(*row, detail)?;
    }
    Ok((statuses, counts, solutions, details))
}

/// A list of `length` values. Most are usually equal to the first, and those cost next to nothing.
fn list<'py, T: PartialEq + Copy>(
    py: Python<'py>,
    length: usize,
    mut values: impl Iterator<Item = T>,
    object: impl Fn(T) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let Some(first) = values.next() else { return Ok(PyList::empty(py)) };
    let list = repeated(&object(first)?, length)?;
    for (value, index) in values.zip(1..).filter(|&(value, _)| value != first) {
        list.set_item(index, object(value)?)?;
    }
    Ok(list)
}

/// Python's `[object] * length`.
fn repeated<'py>(object: &Bound<'py, PyAny>, length: usize) -> PyResult<Bound<'py, PyList>> {
    Ok(PyList::new(object.py(), [object])?.mul(length)?.cast_into()?)
}
