//! The options of `solve`, and what each thread does with a chunk.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::answer::{Answer, COLUMNS, SolveField};
use super::default_rows;
use super::stats::{Figures, SolveTally};
use crate::ops::answers::{Answers, AnyGrid};
use crate::ops::columns::{Columns, Needs, OwnColumn};
use crate::ops::format::OutputFormat;
use crate::ops::job::{Findings, Job};
use crate::ops::rules::only_classic;
use crate::read::{Puzzle, Record, Records};
use crate::run::{ChunkSize, Result, usage};
use crate::write::{TableFormat, Value};
use ninefold_core::engine::{Engine, Simd, Solver, Status};
use ninefold_core::geometry::{Geometry, GeometrySolver};
use ninefold_core::grid::{Grid, Marks};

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
}

impl Solve {
    /// Counts up to two solutions, which proves uniqueness, and has no time limit.
    pub fn new() -> Self {
        Self { limit: 2, time_limit: None, all: false, timing: false, engine: None, simd: Simd::detect() }
    }

    /// See [`Solver::with_limit`].
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit: limit.max(1), ..self }
    }

    /// See [`Solver::with_time_limit`].
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// The engine that is used.
    #[doc(hidden)]
    pub fn engine(&self) -> Engine {
        self.engine.unwrap_or(if self.timing { Engine::Bitboard } else { Engine::Batch })
    }

    fn solver(&self, limit: u64, stop: Arc<AtomicBool>) -> Solver {
        let mut solver = Solver::new().with_engine(self.engine()).with_simd(self.simd).with_limit(1);
        if self.timing {
            // A solver allocates on first use, which is no part of the first puzzle's time.
            solver.solve(&Grid::EMPTY);
        }
        self.time_limit.into_iter().fold(solver.with_limit(limit).with_cancel(stop), Solver::with_time_limit)
    }
}

impl Default for Solve {
    fn default() -> Self {
        Self::new()
    }
}

pub struct SolveWorker {
    answers: Answers,
    nanos: Vec<Option<u64>>,
    /// Present if each solution gets a row.
    lister: Option<Lister>,
}

impl Job for Solve {
    type Field = SolveField;
    type Finding<'a> = Answer<'a>;
    type Tally = SolveTally;
    type Worker = SolveWorker;

    fn columns(&self) -> Vec<OwnColumn<SolveField>> {
        COLUMNS.into()
    }

    fn default_columns(&self) -> String {
        "line,puzzle,status,solutions,solution,detail".into()
    }

    fn prepare(&mut self, columns: &mut Columns<SolveField>) -> Result<()> {
        self.timing |= columns.has(SolveField::Nanos);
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
            _ if self.limit > ChunkSize::QUICK_LIMIT => ChunkSize { min: 1, ..ChunkSize::QUICK },
            Engine::Batch => ChunkSize::KERNEL,
            _ => ChunkSize { min: ChunkSize::SLOW.min, ..ChunkSize::QUICK },
        }
    }

    fn worker(&self, stop: Arc<AtomicBool>) -> SolveWorker {
        let lister = self.all.then(|| Lister::new(self.solver(self.limit, stop.clone())));
        // A listing first asks only which puzzles have more than one solution.
        let limit = if self.all { self.limit.min(2) } else { self.limit };
        SolveWorker { answers: Answers::new(self.solver(limit, stop)), nanos: Vec::new(), lister }
    }

    fn work(
        &self,
        SolveWorker { answers, nanos, lister }: &mut SolveWorker,
        records: &Records,
        tally: &mut SolveTally,
        out: &mut dyn Findings<Self>,
    ) -> Result<()> {
        if let (Some(Engine::Dlx), Some((geometry, _))) = (self.engine, records.runs_of_others().next()) {
            return Err(only_classic("dancing links", geometry));
        }
        let started = Instant::now();
        if self.timing {
            answers.solve_timed(records, nanos);
        } else {
            answers.solve(records);
        }
        let mut figures = Figures::of_chunk(records, answers, nanos);
        let answer = |index: usize, record| {
            Answer::new(record, answers.any(record), nanos.get(index).copied().flatten())
        };

        if let Some(lister) = lister {
            for (index, record) in records.iter().enumerate() {
                match lister.list(record, answer(index, record), out)? {
                    Some(listed) => figures.cut_short += u64::from(listed == self.limit),
                    None => figures.time_out_a_multiple(),
                }
            }
        } else if let Some((format, text, start)) = out.default_rows() {
            default_rows::reserve(text, start, records.len());
            let mut rest = records.iter();
            while let Some((_, text, start)) = out.default_rows()
                && let Some(uncommon) = self.simd.enable(
                    #[inline(always)]
                    || match records.others() {
                        _ if format == TableFormat::Jsonl => {
                            default_rows::write_run::<true>(text, start, &mut rest, answers)
                        }
                        [] => default_rows::write_run::<false>(text, start, &mut rest, answers),
                        _ => default_rows::write_run_of_others(text, start, &mut rest, answers),
                    },
                )
            {
                out.add(uncommon, &Answer::new(uncommon, answers.any(uncommon), None));
            }
        } else {
            records.iter().enumerate().for_each(|(index, record)| out.add(record, &answer(index, record)));
        }
        figures.busy = started.elapsed();
        tally.add(records.part().input(), figures);
        Ok(())
    }

    #[inline]
    fn value<'a>(&self, record: Record<'a>, answer: &'a Answer<'a>, field: SolveField) -> Value<'a> {
        answer.value(record, field)
    }

    #[inline]
    fn write_text(
        &self,
        format: OutputFormat,
        file: Option<&str>,
        record: Record,
        answer: &Answer,
        out: &mut Vec<u8>,
    ) {
        match format {
            OutputFormat::Grid => answer.write_picture(file, record, self.limit, out),
            OutputFormat::Codegolf => answer.write_codegolf(record, out),
            _ => answer.write_line(out),
        }
    }
}

/// Lists every solution of a puzzle, in flat memory.
struct Lister {
    solver: Solver,
    other_solver: GeometrySolver,
    /// The cells of the solutions that are yet to be written, end to end.
    found: Vec<u8>,
}

impl Lister {
    fn new(solver: Solver) -> Self {
        Self { other_solver: GeometrySolver::like(&solver, &Geometry::classic()), solver, found: Vec::new() }
    }

    /// Returns how many solutions it listed, unless the time ran out. A last row then says so.
    fn list(&mut self, record: Record, answer: Answer, out: &mut dyn Findings<Solve>) -> Result<Option<u64>> {
        if answer.solutions < 2 {
            out.add(record, &answer);
            return Ok(Some(answer.solutions));
        }
        let (cells, mut solutions) = (record.geometry().cells(), 0);
        let mut write = |found: &mut Vec<u8>| {
            solutions += (found.len() / cells) as u64;
            let written = found.chunks_exact(cells).try_for_each(|solution| {
                out.add(record, &Answer { solution: Some(AnyGrid::Other(solution)), solutions, ..answer });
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
        let is_in_time = match record.puzzle() {
            Puzzle::Grid(grid) => {
                self.solver.for_each_solution(&Marks::from(grid), &mut |it| visit(it.values()))
            }
            Puzzle::Marks(marks) => self.solver.for_each_solution(marks, &mut |it| visit(it.values())),
            Puzzle::Other(puzzle) => {
                self.other_solver.set_geometry(record.geometry());
                self.other_solver.for_each_solution(puzzle, &mut visit)
            }
            Puzzle::Malformed(_) => true,
        };
        written?;
        write(&mut self.found)?;
        if !is_in_time {
            out.add(record, &Answer { status: Some(Status::Timeout), solution: None, solutions, ..answer });
        }
        Ok(is_in_time.then_some(solutions))
    }
}
