//! A list of puzzles of one kind. All that `bench` knows of their kinds and rules is here.

use std::ops::Range;

use crate::canon::Transform;
use crate::engine::{Outcome, Solver};
use crate::grid::{Cell, Grid, Marks};

/// Puzzles that are all written alike, so that a solver can read them all.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Puzzles {
    Grids(Vec<Grid>),
    Marks(Vec<Marks>),
}

impl Puzzles {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
        }
    }

    /// Stores `grid` at `slot`, which may be just past the end.
    pub(super) fn put_grid(&mut self, slot: usize, grid: &Grid) {
        match self {
            Self::Grids(grids) => put(grids, slot, *grid),
            Self::Marks(marks) => put(marks, slot, grid.into()),
        }
    }

    /// As [`Self::put_grid`]. Any ordinary puzzles become pencil marks too.
    pub(super) fn put_marks(&mut self, slot: usize, puzzle: &Marks) {
        if let Self::Grids(grids) = self {
            *self = Self::Marks(grids.iter().map(Marks::from).collect());
        }
        if let Self::Marks(marks) = self {
            put(marks, slot, *puzzle);
        }
    }

    /// The puzzles at these places.
    pub(super) fn pick(&self, places: impl Iterator<Item = usize>) -> Self {
        match self {
            Self::Grids(grids) => Self::Grids(places.map(|place| grids[place]).collect()),
            Self::Marks(marks) => Self::Marks(places.map(|place| marks[place]).collect()),
        }
    }

    /// Replaces each puzzle by a random isomorph.
    pub(super) fn shuffle(&mut self, seed: u64) {
        let transforms = (0..).map(|index| Transform::seeded(seed, index));
        match self {
            Self::Grids(grids) => {
                grids.iter_mut().zip(transforms).for_each(|(grid, by)| *grid = by.apply(grid))
            }
            Self::Marks(all) => {
                all.iter_mut().zip(transforms).for_each(|(marks, by)| *marks = by.apply_to_marks(marks))
            }
        }
    }

    /// Shows `write` a puzzle's text, as a solver gets it.
    pub(super) fn with_text<T>(&self, index: usize, write: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Grids(grids) => write(&grids[index].to_ascii(b'.')),
            Self::Marks(marks) => write(&marks[index].to_ascii()),
        }
    }

    pub(super) fn solve(&self, index: usize, solver: &mut Solver) -> Outcome {
        match self {
            Self::Grids(grids) => solver.solve(&grids[index]),
            Self::Marks(marks) => solver.solve_marks(&marks[index]),
        }
    }

    pub(super) fn solve_batch(&self, range: Range<usize>, solver: &mut Solver, outcomes: &mut Vec<Outcome>) {
        match self {
            Self::Grids(grids) => solver.solve_batch(&grids[range], outcomes),
            Self::Marks(marks) => solver.solve_marks_batch(&marks[range], outcomes),
        }
    }

    /// Whether `answer` solves the puzzle at `index`, by the rules alone.
    pub(super) fn is_solved_by(&self, index: usize, answer: &Grid) -> bool {
        match self {
            Self::Grids(grids) => answer.solves(&grids[index]),
            Self::Marks(marks) => eliminated(&marks[index], answer).is_none() && answer.solves(&Grid::EMPTY),
        }
    }

    /// Why `answer` does not solve the puzzle at `index`.
    pub(super) fn flaw(&self, index: usize, answer: &Grid) -> Option<String> {
        let against = |puzzle: &Grid| answer.check_solves(puzzle).err().map(|fault| fault.to_string());
        match self {
            Self::Grids(grids) => against(&grids[index]),
            Self::Marks(marks) => match eliminated(&marks[index], answer) {
                Some(cell) => {
                    Some(format!("{cell} is {}, which is not among its candidates", answer.get(cell)?))
                }
                None => against(&Grid::EMPTY),
            },
        }
    }
}

fn put<T>(items: &mut Vec<T>, slot: usize, item: T) {
    match items.get_mut(slot) {
        Some(old) => *old = item,
        None => items.push(item),
    }
}

/// The first cell to which `answer` gives a digit that `marks` rule out.
fn eliminated(marks: &Marks, answer: &Grid) -> Option<Cell> {
    answer.givens().find(|&(cell, digit)| !marks[cell].contains(digit)).map(|(cell, _)| cell)
}
