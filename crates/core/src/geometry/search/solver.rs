//! The reusable solver, which sends each puzzle to the engine that suits it.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

use super::answers::{Answer, Answers, SearchCounts};
use super::backtrack::Backtracker;
use super::lanes::{LARGEST_SIZE, LaneEngine, Leftover};
use super::network::{Digits, Network, ones};
use super::singles::is_decided;
use crate::engine::{Engine, Limits, SolverOptions, Status};
use crate::geometry::error::GeometryError;
use crate::geometry::shape::Geometry;

/// Fewer puzzles than this go one at a time.
const HANDFUL: usize = 24;

/// A reusable solver for one [`Geometry`]. Keep it, and give each thread its own.
///
/// For classic puzzles, [`Solver`](crate::engine::Solver) is several times faster.
///
/// ```
/// use ninefold::geometry::{Geometry, GeometrySolver};
///
/// let mut solver = GeometrySolver::new(&Geometry::new(6)?).with_limit(u64::MAX);
/// assert_eq!(solver.solve(&[0; 36])?.solutions(), 28_200_960);
/// # Ok::<(), ninefold::geometry::GeometryError>(())
/// ```
pub struct GeometrySolver {
    geometry: Geometry,
    network: Network,
    options: SolverOptions,
    backtracker: Backtracker,
    lanes: Option<Box<dyn LaneEngine>>,
    leftovers: Vec<Leftover>,
    answers: Answers,
}

impl GeometrySolver {
    /// A solver that counts up to two solutions.
    pub fn new(geometry: &Geometry) -> Self {
        Self::with_options(geometry, SolverOptions::default())
    }

    pub(crate) fn with_options(geometry: &Geometry, options: SolverOptions) -> Self {
        Self {
            geometry: geometry.clone(),
            network: Network::new(geometry),
            options,
            backtracker: Backtracker::default(),
            lanes: None,
            leftovers: Vec::new(),
            answers: Answers::default(),
        }
    }

    /// Stops counting at `limit` solutions. A limit of 1 does not check uniqueness, and 0 is taken as 1.
    #[must_use]
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.options.limit = limit.max(1);
        self
    }

    /// Gives up on a puzzle, with [`Status::Timeout`], once it has been searched by itself for this long.
    ///
    /// ```
    /// use ninefold::geometry::{Geometry, GeometrySolver};
    ///
    /// let solver = GeometrySolver::new(&Geometry::new(8)?).with_limit(u64::MAX);
    /// let mut solver = solver.with_time_limit(std::time::Duration::from_millis(10));
    /// assert_eq!(solver.solve(&[0; 64])?.status(), ninefold::Status::Timeout);
    /// # Ok::<(), ninefold::geometry::GeometryError>(())
    /// ```
    #[must_use]
    pub fn with_time_limit(mut self, time_limit: Duration) -> Self {
        self.options.time_limit = Some(time_limit);
        self
    }

    /// Turns to another geometry, and keeps the options.
    pub(crate) fn set_geometry(&mut self, geometry: &Geometry) {
        if *geometry != self.geometry {
            if geometry.size() != self.geometry.size() {
                self.lanes = None;
            }
            (self.geometry, self.network) = (geometry.clone(), Network::new(geometry));
        }
    }

    /// Solves one puzzle. It is an error if the puzzle does not fit the geometry.
    pub fn solve(&mut self, puzzle: &[u8]) -> Result<Answer<'_>, GeometryError> {
        self.geometry.check_fits(puzzle)?;
        Ok(self.solve_fitting(puzzle).at(0))
    }

    /// Solves many puzzles, which stand end to end in `puzzles`.
    ///
    /// This is the fast path. It is at its best with several thousand puzzles a call.
    pub fn solve_batch(&mut self, puzzles: &[u8]) -> Result<&Answers, GeometryError> {
        let Network { size, cells, .. } = self.network;
        let largest = puzzles.iter().fold(0, |largest, &value| value.max(largest));
        if usize::from(largest) > size || !puzzles.len().is_multiple_of(cells) {
            puzzles.chunks(cells).try_for_each(|puzzle| self.geometry.check_fits(puzzle))?;
        }
        Ok(self.solve_fitting(puzzles))
    }

    /// As [`Self::solve_batch`], for puzzles that are known to fit.
    pub(crate) fn solve_fitting(&mut self, puzzles: &[u8]) -> &Answers {
        self.answers.reset(puzzles.len() / self.network.cells, self.network.cells, self.options.limit);
        self.solve_range(puzzles, 0..self.answers.len());
        &self.answers
    }

    /// As [`Self::solve_fitting`], for puzzles of this solver's size. `runs` has the geometry of each index.
    pub(crate) fn solve_runs<'a>(
        &mut self,
        puzzles: &[u8],
        runs: impl Iterator<Item = (&'a Geometry, Range<usize>)>,
    ) {
        self.answers.reset(puzzles.len() / self.network.cells, self.network.cells, self.options.limit);
        for (geometry, indices) in runs {
            self.set_geometry(geometry);
            self.solve_range(puzzles, indices);
        }
    }

    #[inline]
    pub(crate) fn answers(&self) -> &Answers {
        &self.answers
    }

    fn solve_range(&mut self, puzzles: &[u8], indices: Range<usize>) {
        let (network, mut leftovers) = (&self.network, std::mem::take(&mut self.leftovers));
        let cells = network.cells;
        if self.options.engine == Engine::Batch && indices.len() >= HANDFUL && network.size <= LARGEST_SIZE {
            let limits = Limits { time: None, ..self.options.limits() };
            let lanes =
                self.lanes.get_or_insert_with(|| self.options.simd.build::<Box<dyn LaneEngine>>()(network));
            let batch = (&puzzles[..indices.end * cells], indices.start);
            lanes.run(network, batch, limits, &mut self.answers, &mut leftovers);
        } else {
            leftovers.extend(indices.clone().map(|index| Leftover { index, has_stalled: false }));
        }
        for leftover in leftovers.drain(..) {
            self.solve_singly(&puzzles[leftover.index * cells..][..cells], &leftover);
        }
        self.leftovers = leftovers;
        for (index, puzzle) in indices.clone().zip(puzzles[indices.start * cells..].chunks_exact(cells)) {
            match self.answers.tallies[index].status {
                Status::Unsolvable if self.geometry.clash(puzzle).is_some() => {
                    self.answers.tallies[index].status = Status::Invalid;
                }
                // The backtracker skips such a twin, and the lanes might find another first.
                Status::Multiple => {
                    let mut unused = ones(unused_digits(&self.network, puzzle)).map(|bit| bit as u8 + 1);
                    if let (Some(a), Some(b)) = (unused.next(), unused.next()) {
                        self.answers.swap_digits(index, [a, b]);
                    }
                }
                _ => {}
            }
        }
    }

    fn solve_singly(&mut self, puzzle: &[u8], &Leftover { index, has_stalled }: &Leftover) {
        let Self { network, backtracker, answers, .. } = self;
        let deadline = self.options.deadline();
        answers.tallies[index] = SearchCounts::NONE;
        if self.options.limits().is_cancelled() || !backtracker.load(network, puzzle) {
            return;
        }
        let mut found = |solution: &[u8], weight: u64| {
            if let Some(place) = answers.next_solution(index) {
                place.copy_from_slice(solution);
            }
            answers.count(index, weight)
        };
        match unused_digits(network, puzzle) {
            unused if has_stalled && is_decided(unused) => {
                backtracker.search_stalled(network, &deadline, &mut found)
            }
            unused => backtracker.search(network, unused, &deadline, &mut found),
        }
        if deadline.was_missed() {
            answers.tallies[index] = SearchCounts { status: Status::Timeout, ..SearchCounts::NONE };
        }
        answers.tallies[index].guesses = backtracker.guesses;
    }

    /// Shows each solution of a puzzle that fits to `visit`, in a fixed order, until it breaks or the
    /// limit is reached. Returns false if time ran out first.
    pub(crate) fn for_each_solution(
        &mut self,
        puzzle: &[u8],
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> bool {
        let deadline = self.options.deadline();
        let mut left = self.options.limit;
        if self.backtracker.load(&self.network, puzzle) {
            self.backtracker.search(&self.network, 0, &deadline, &mut |solution, _| {
                left -= 1;
                visit(solution)?;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        !deadline.was_missed()
    }

    /// The cells whose clues a unique puzzle can each do without. `None` if time ran out.
    pub(crate) fn redundant_clues(&mut self, puzzle: &[u8]) -> Option<Vec<usize>> {
        let deadline = self.options.deadline();
        let mut fewer = puzzle.to_vec();
        let is_redundant = |&cell: &usize| {
            fewer[cell] = 0;
            self.backtracker.load(&self.network, &fewer);
            fewer[cell] = puzzle[cell];
            !self.backtracker.can_avoid(&self.network, cell, puzzle[cell], &deadline)
        };
        let clues = (0..puzzle.len()).filter(|&cell| puzzle[cell] != 0).take_while(|_| !deadline.stops(0));
        let redundant = clues.filter(is_redundant).collect();
        (!deadline.was_missed()).then_some(redundant)
    }
}

/// The digits that no clue has.
fn unused_digits(network: &Network, puzzle: &[u8]) -> Digits {
    network.all_digits() & !(puzzle.iter().fold(0, |used, &value| used | 1 << value) >> 1)
}

impl fmt::Debug for GeometrySolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GeometrySolver")
            .field("geometry", &self.geometry)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
