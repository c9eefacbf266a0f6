//! The options of `solve`, and what each thread does with a chunk.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::candidates::WithCandidates;
use super::row::{COLUMNS, SolveField, SolveRow};
use super::stats::{SolveFigures, SolveTally};
use super::template;
use crate::ops::columns::{Columns, Needs, OwnColumn};
use crate::ops::format::OutputFormat;
use crate::ops::job::{Findings, Job};
use crate::ops::rules::require_classic;
use crate::read::{Record, Records};
use crate::run::{ChunkSize, Result, usage};
use crate::write::OutputValue;
use ninefold_core::any_rules::AnySolver;
use ninefold_core::engine::{Engine, Simd, Solver, SolverOptions, Status};
use ninefold_core::generate::full_grid;

/// When all solutions are listed, this many are found before any is written, so that their rows can
/// state the count.
const LOOKAHEAD: usize = 100_000;

/// How to solve a `Corpus`.
///
/// ```
/// use ninefold::corpus::{Corpus, Solve};
/// use ninefold::Grid;
///
/// let row = Corpus::grids([Grid::EMPTY]).solve(Solve::new().with_limit(1000)).next().unwrap()?;
/// assert_eq!(row.solutions(), 1000);
/// # Ok::<(), ninefold::corpus::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solve {
    #[doc(hidden)]
    pub limit: u64,
    #[doc(hidden)]
    pub time_limit: Option<Duration>,
    /// Whether each solution gets a row.
    #[doc(hidden)]
    pub all: bool,
    /// Whether puzzles are solved one at a time, and each is measured.
    #[doc(hidden)]
    pub timing: bool,
    #[doc(hidden)]
    pub engine: Option<Engine>,
    #[doc(hidden)]
    pub simd: Simd,
    /// Whether a column tells of all the solutions.
    #[doc(hidden)]
    pub candidates: bool,
    /// Whether a column shows a second solution.
    #[doc(hidden)]
    pub other_solution: bool,
}

impl Solve {
    /// The [limit](Self::with_limit) under which every solution is counted.
    pub const NO_LIMIT: u64 = u64::MAX;

    /// Counts up to two solutions, which proves uniqueness, and has no time limit.
    pub fn new() -> Self {
        Self {
            limit: 2,
            time_limit: None,
            all: false,
            timing: false,
            engine: None,
            simd: Simd::detect(),
            candidates: false,
            other_solution: true,
        }
    }

    /// See [`Solver::with_limit`](ninefold_core::engine::Solver::with_limit).
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit: limit.max(1), ..self }
    }

    /// See [`Solver::with_time_limit`](ninefold_core::engine::Solver::with_time_limit).
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// The engine that is used.
    #[doc(hidden)]
    pub fn engine(&self) -> Engine {
        self.engine.unwrap_or(if self.timing { Engine::Bitboard } else { Engine::Batch })
    }

    fn options(&self, limit: u64, stop: Arc<AtomicBool>) -> SolverOptions {
        let (engine, simd, time_limit) = (self.engine(), self.simd, self.time_limit);
        SolverOptions {
            engine,
            simd,
            limit,
            wants_other_solution: self.other_solution,
            time_limit,
            cancel: Some(stop),
        }
    }

    fn solver(&self, limit: u64, stop: Arc<AtomicBool>) -> AnySolver {
        let mut solver = AnySolver::new(self.options(limit, stop));
        if self.timing {
            // A solver allocates on first use, which is no part of the first puzzle's time.
            solver.solve((&full_grid(0, 0)).into());
        }
        solver
    }

    /// Solves a chunk as one batch, and adds its rows.
    fn solve_together(
        &self,
        solver: &mut AnySolver,
        lister: &mut Option<Lister>,
        records: &Records,
        out: &mut dyn Findings<Self>,
    ) -> Result<SolveFigures> {
        solver.solve_batch(records.batch());
        let (mut figures, solver) = (SolveFigures::of_chunk(records, solver, self.limit), &*solver);
        let row = |record| SolveRow::new(record, record.answer(solver), None);
        if let Some(lister) = lister {
            figures.capped = 0;
            for record in records.iter() {
                match lister.list(record, row(record), out)? {
                    Some(listed) => figures.capped += u64::from(listed == self.limit),
                    None => figures.time_out_a_multiple(),
                }
            }
        } else {
            template::add_rows(records, solver, self.simd, out);
        }
        Ok(figures)
    }
}

impl Default for Solve {
    fn default() -> Self {
        Self::new()
    }
}

/// Solves and times one puzzle after another, and adds their rows.
fn solve_timed(
    solver: &mut AnySolver,
    limit: u64,
    records: &Records,
    out: &mut dyn Findings<Solve>,
) -> SolveFigures {
    let mut figures = SolveFigures::default();
    for record in records.iter() {
        let start = Instant::now();
        let answer = record.puzzle().map(|puzzle| solver.solve(puzzle));
        let nanos = answer.is_ok().then_some(start.elapsed().as_nanos() as u64);
        figures.add_timed(answer.ok().zip(nanos), limit);
        out.add(record, &SolveRow::new(record, answer, nanos));
    }
    figures
}

/// What one thread solves with.
pub struct Solvers {
    solver: AnySolver,
    /// Present if each solution gets a row.
    lister: Option<Lister>,
    of_candidates: Solver,
}

impl Job for Solve {
    type Field = SolveField;
    type Finding<'a> = SolveRow<'a>;
    type Tally = SolveTally;
    type Worker = Solvers;

    fn columns(&self) -> Vec<OwnColumn<SolveField>> {
        COLUMNS.into()
    }

    fn default_columns(&self) -> String {
        "line,puzzle,status,solutions,solution,detail".into()
    }

    fn prepare(&mut self, columns: &mut Columns<SolveField>) -> Result<()> {
        self.timing |= columns.has(SolveField::Nanos);
        self.candidates = columns.has(SolveField::Candidates) || columns.has(SolveField::Determined);
        self.other_solution = columns.has(SolveField::OtherSolution);
        if self.timing && self.all {
            return Err(usage("--all cannot be timed: drop it, or drop --timing and the nanos column"));
        }
        Ok(())
    }

    fn needs(&self) -> Needs {
        Needs { any_rules: true, ..Needs::default() }
    }

    fn chunk_size(&self) -> ChunkSize {
        match self.engine() {
            _ if self.candidates => ChunkSize::SLOW,
            _ if self.limit > ChunkSize::QUICK_LIMIT => ChunkSize { min: 1, ..ChunkSize::QUICK },
            Engine::Batch => ChunkSize::KERNEL,
            _ => ChunkSize { min: ChunkSize::SLOW.min, ..ChunkSize::QUICK },
        }
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> Self::Worker {
        let lister =
            self.all.then(|| Lister { solver: self.solver(self.limit, stop.clone()), found: Vec::new() });
        // A listing first asks only which puzzles have more than one solution.
        let limit = if self.all { self.limit.min(2) } else { self.limit };
        let of_candidates = Solver::with_options(self.options(1, stop.clone()));
        Solvers { solver: self.solver(limit, stop), lister, of_candidates }
    }

    fn work(
        &self,
        Solvers { solver, lister, of_candidates }: &mut Self::Worker,
        records: &Records,
        tally: &mut SolveTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        if self.engine == Some(Engine::Dlx) {
            require_classic("dancing links", records)?;
        }
        let out: &mut dyn Findings<Self> = if self.candidates {
            require_classic("candidates and determined cells", records)?;
            &mut WithCandidates::new(out, of_candidates)
        } else {
            out
        };
        let started = Instant::now();
        let mut figures = if self.timing {
            solve_timed(solver, self.limit, records, out)
        } else {
            self.solve_together(solver, lister, records, out)?
        };
        figures.busy = started.elapsed();
        tally.add(records.part().input(), figures);
        Ok(())
    }

    #[inline]
    fn value<'a>(&self, record: Record<'a>, row: &'a SolveRow<'a>, field: SolveField) -> OutputValue<'a> {
        row.value(record, field)
    }

    #[inline]
    fn write_text(
        &self,
        format: OutputFormat,
        file: Option<&str>,
        record: Record,
        row: &SolveRow,
        out: &mut Vec<u8>,
    ) {
        match format {
            OutputFormat::Grid => row.write_picture(file, record, self.limit, out),
            OutputFormat::Codegolf => row.write_codegolf(record, out),
            _ => row.write_line(out),
        }
    }
}

/// Lists every solution of a puzzle, in flat memory.
struct Lister {
    solver: AnySolver,
    /// The cells of the solutions that are yet to be written, end to end.
    found: Vec<u8>,
}

impl Lister {
    /// Returns how many solutions it listed, unless the time ran out. A last row then says so.
    fn list(&mut self, record: Record, row: SolveRow, out: &mut dyn Findings<Solve>) -> Result<Option<u64>> {
        let (Ok(puzzle), 2..) = (record.puzzle(), row.solutions) else {
            out.add(record, &row);
            return Ok(Some(row.solutions));
        };
        let (cells, mut solutions) = (puzzle.geometry().cells(), 0);
        let mut write = |found: &mut Vec<u8>| {
            solutions += (found.len() / cells) as u64;
            let written = found.chunks_exact(cells).try_for_each(|solution| {
                out.add(record, &SolveRow { solution: Some(solution), solutions, ..row });
                out.make_room()
            });
            found.clear();
            written
        };
        let mut written = Ok(());
        let mut visit = |solution: &[u8]| {
            self.found.extend_from_slice(solution);
            if self.found.len() == LOOKAHEAD * cells {
                written = write(&mut self.found);
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let is_in_time = self.solver.for_each_solution(puzzle, &mut visit);
        written?;
        write(&mut self.found)?;
        if !is_in_time {
            out.add(record, &SolveRow { status: Some(Status::Timeout), solution: None, solutions, ..row });
        }
        Ok(is_in_time.then_some(solutions))
    }
}
