//! Solving puzzles of any rules.

use std::ops::ControlFlow;

use super::batch::{BatchSlot, PuzzleBatch};
use super::puzzle::AnyPuzzle;
use crate::engine::{Outcome, Probe, Solver, SolverOptions, Status};
use crate::geometry::{Answer, Answers, Geometry, GeometrySolver};
use crate::grid::{DigitSet, Marks};

/// A reusable solver, with its answers for the batch that it solved last. Give each thread its own.
#[derive(Default)]
pub struct AnySolver {
    classic: Solver,
    of_grids: Vec<Outcome>,
    of_marks: Vec<Outcome>,
    /// The outcome of a classic puzzle that came alone.
    single: Option<Outcome>,
    /// By size, each built for the first such puzzle with other rules. They keep their own answers.
    general: Vec<Option<GeometrySolver>>,
    /// The sizes of those that have answers for the last batch.
    sizes: Vec<usize>,
}

impl AnySolver {
    /// It allocates on first use.
    pub fn new(options: SolverOptions) -> Self {
        Self { classic: Solver::with_options(options), ..Self::default() }
    }

    /// Solves a batch. [`Self::answer`] then has the answer for each of its slots.
    pub fn solve_batch(&mut self, batch: &PuzzleBatch) {
        self.classic.solve_batch(batch.grids(), &mut self.of_grids);
        self.classic.solve_marks_batch(batch.marks(), &mut self.of_marks);
        self.sizes.clear();
        for own in &batch.others {
            if let Some((first, _)) = own.runs().next() {
                self.general(first).solve_runs(&own.cells, own.runs());
                self.sizes.push(first.size());
            }
        }
    }

    /// The answer for a puzzle of the last batch.
    #[inline(always)]
    pub fn answer(&self, slot: BatchSlot) -> Answer<'_> {
        match slot {
            BatchSlot::Grid(index) => Answer::of(&self.of_grids[index as usize]),
            BatchSlot::Marks(index) => Answer::of(&self.of_marks[index as usize]),
            BatchSlot::Other(size, index) => self.answers_of(size.into()).at(index as usize),
        }
    }

    /// Hints that the answers for the classic grids are being read in order, and this one is next.
    #[inline(always)]
    pub fn fetch_ahead(&self, grid: u32) {
        if let Some(later) = self.of_grids.get(grid as usize + 16) {
            later.prefetch();
        }
    }

    /// As [`Self::answer`], in classic terms. `None` for a puzzle with other rules.
    #[inline]
    pub fn classic_outcome(&self, slot: BatchSlot) -> Option<&Outcome> {
        match slot {
            BatchSlot::Grid(index) => Some(&self.of_grids[index as usize]),
            BatchSlot::Marks(index) => Some(&self.of_marks[index as usize]),
            BatchSlot::Other(..) => None,
        }
    }

    /// All answers for the last batch: those of its grids, of its pencil marks, and of the others.
    #[inline]
    pub fn answers(&self) -> impl Iterator<Item = Answer<'_>> {
        let classic = self.of_grids.iter().chain(&self.of_marks).map(Answer::of);
        classic.chain(self.sizes.iter().flat_map(|&size| self.answers_of(size).iter()))
    }

    #[inline]
    fn answers_of(&self, size: usize) -> &Answers {
        self.general[size].as_ref().expect("it was solved").answers()
    }

    /// Solves one puzzle. The answers for the last batch may be lost.
    pub fn solve(&mut self, puzzle: AnyPuzzle) -> Answer<'_> {
        let outcome = match (puzzle, puzzle.classic_givens()) {
            (AnyPuzzle::Marks(marks), _) => self.classic.solve_marks(marks),
            (_, Some(grid)) => self.classic.solve(&grid),
            (AnyPuzzle::Cells(geometry, cells), None) => {
                return self.general(geometry).solve_fitting(cells).at(0);
            }
        };
        Answer::of(self.single.insert(outcome))
    }

    /// Shows each solution to `visit`, in a fixed order, until it breaks or the limit is reached.
    /// Returns false if time ran out first.
    pub fn for_each_solution(
        &mut self,
        puzzle: AnyPuzzle,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> bool {
        match puzzle.to_marks() {
            Some(marks) => self.classic.for_each_solution(&marks, &mut |solution| visit(solution.values())),
            None => self.general(puzzle.geometry()).for_each_solution(&puzzle.givens(), visit),
        }
    }

    /// For each of these unique puzzles, the cells whose clues it can each do without, or `None` if time ran
    /// out. A clue is needed if, with its cell blank, some solution has another digit there.
    pub fn redundant_clues(&mut self, puzzles: &[AnyPuzzle]) -> Vec<Option<Vec<usize>>> {
        // The questions about classic grids are asked together, each with the position of its puzzle.
        let (mut redundant, mut probes, mut askers) = (Vec::new(), Vec::new(), Vec::new());
        for (asker, &puzzle) in puzzles.iter().enumerate() {
            redundant.push(match (puzzle, puzzle.classic_givens()) {
                (AnyPuzzle::Marks(marks), _) => self.redundant_clues_of_marks(marks),
                (AnyPuzzle::Cells(geometry, cells), None) => self.general(geometry).redundant_clues(cells),
                (_, Some(grid)) => {
                    for (cell, digit) in grid.givens() {
                        let mut puzzle = grid;
                        puzzle.set(cell, None);
                        probes.push(Probe { puzzle, cell, digit });
                        askers.push(asker);
                    }
                    Some(Vec::new())
                }
            });
        }
        let mut are_needed = Vec::new();
        self.classic.probe_batch(&probes, &mut are_needed);
        for ((probe, asker), is_needed) in probes.iter().zip(askers).zip(are_needed) {
            if !is_needed {
                redundant[asker].get_or_insert_default().push(probe.cell.index());
            }
        }
        redundant
    }

    /// The givens whose cells could have all nine candidates, with the other marks as they are.
    fn redundant_clues_of_marks(&mut self, marks: &Marks) -> Option<Vec<usize>> {
        let mut redundant = Vec::new();
        for (cell, _) in marks.givens().givens() {
            let mut otherwise = *marks;
            otherwise[cell] = DigitSet::ALL - marks[cell];
            match self.classic.solve_marks(&otherwise).status() {
                Status::Timeout => return None,
                Status::Unsolvable | Status::Invalid => redundant.push(cell.index()),
                _ => {}
            }
        }
        Some(redundant)
    }

    /// The general solver, turned to these rules.
    fn general(&mut self, geometry: &Geometry) -> &mut GeometrySolver {
        let build = || GeometrySolver::with_options(geometry, self.classic.options.clone());
        if self.general.len() <= geometry.size() {
            self.general.resize_with(geometry.size() + 1, || None);
        }
        let general = self.general[geometry.size()].get_or_insert_with(build);
        general.set_geometry(geometry);
        general
    }
}
