//! A list of puzzles of one kind. All that `bench` knows of their kinds and rules is here.

use std::ops::Range;

use super::solvers::Solvers;
use ninefold_core::any_rules::{AnyPuzzle, AnyShuffler};
use ninefold_core::canon::Transform;
use ninefold_core::geometry::{Geometry, write_cells};
use ninefold_core::grid::{Cell, Grid, Marks};
use ninefold_core::random::Random;

/// Puzzles that are all written alike, so that a solver can read them all.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Puzzles {
    Grids(Vec<Grid>),
    Marks(Vec<Marks>),
    /// Of one size. With `own_regions`, a solver gets each puzzle's regions after it and a comma.
    Others {
        cells: Vec<u8>,
        geometries: Vec<Geometry>,
        own_regions: bool,
    },
}

impl Puzzles {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Grids(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
            Self::Others { geometries, .. } => geometries.len(),
        }
    }

    /// The rules of a puzzle, if they are not the classic ones.
    pub(super) fn other_rules(&self, index: usize) -> Option<&Geometry> {
        if let Self::Others { geometries, .. } = self { geometries.get(index) } else { None }
    }

    /// As [`Self::put_grid`], in a list of puzzles with other rules.
    pub(super) fn put_other(&mut self, slot: usize, puzzle: &[u8], geometry: &Geometry) {
        if let Self::Others { cells, geometries, .. } = self {
            put(geometries, slot, geometry.clone());
            cells.resize(geometries.len() * puzzle.len(), 0);
            cells[slot * puzzle.len()..][..puzzle.len()].copy_from_slice(puzzle);
        }
    }

    /// Stores `grid` at `slot`, which may be just past the end.
    pub(super) fn put_grid(&mut self, slot: usize, grid: &Grid) {
        match self {
            Self::Grids(grids) => put(grids, slot, *grid),
            Self::Marks(marks) => put(marks, slot, grid.into()),
            Self::Others { .. } => {}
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
            Self::Others { cells, geometries, own_regions } => {
                let (mut picked, mut rules) = (Vec::new(), Vec::new());
                for place in places {
                    picked.extend_from_slice(other(cells, geometries, place));
                    rules.push(geometries[place].clone());
                }
                Self::Others { cells: picked, geometries: rules, own_regions: *own_regions }
            }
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
            Self::Others { cells, geometries, .. } => {
                let mut shuffler = AnyShuffler::default();
                for (index, geometry) in geometries.iter().enumerate() {
                    let puzzle = &mut cells[index * geometry.cells()..][..geometry.cells()];
                    let random = &mut Random::new(seed, index as u64);
                    let shuffled = shuffler
                        .shuffle(AnyPuzzle::Cells(geometry, puzzle), None, random)
                        .0
                        .givens()
                        .into_owned();
                    puzzle.copy_from_slice(&shuffled);
                }
            }
        }
    }

    /// Shows `write` a puzzle's text, as a solver gets it.
    pub(super) fn with_text<T>(&self, index: usize, write: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Grids(grids) => write(&grids[index].to_ascii(b'.')),
            Self::Marks(marks) => write(&marks[index].to_ascii()),
            Self::Others { cells, geometries, own_regions } => {
                let mut text = Vec::new();
                write_cells(other(cells, geometries, index), &mut text);
                if *own_regions {
                    text.extend(format!(",{}", geometries[index].regions_text()).bytes());
                }
                write(&text)
            }
        }
    }

    /// Leaves the outcomes of these puzzles in `solvers`.
    pub(super) fn solve(&self, range: Range<usize>, solvers: &mut Solvers) {
        solvers.batch.clear();
        for index in range {
            solvers.batch.push(match self {
                Self::Grids(grids) => (&grids[index]).into(),
                Self::Marks(marks) => AnyPuzzle::Marks(&marks[index]),
                Self::Others { cells, geometries, .. } => {
                    AnyPuzzle::Cells(&geometries[index], other(cells, geometries, index))
                }
            });
        }
        solvers.solver.solve_batch(&solvers.batch);
    }

    /// Why `answer`, a grid of the puzzles' size, does not solve the puzzle at `index`, by the rules alone.
    pub(super) fn flaw(&self, index: usize, answer: &[u8]) -> Option<String> {
        let against =
            |geometry: &Geometry, puzzle| Some(geometry.check_solves(answer, puzzle).err()?.to_string());
        match self {
            Self::Grids(grids) => against(&Geometry::classic(), grids[index].values()),
            Self::Marks(marks) => {
                let answer = Grid::from_values(answer.try_into().ok()?)?;
                match eliminated(&marks[index], &answer) {
                    Some(cell) => {
                        Some(format!("{cell} is {}, which is not among its candidates", answer.get(cell)?))
                    }
                    None => against(&Geometry::classic(), Grid::EMPTY.values()),
                }
            }
            Self::Others { cells, geometries, .. } => {
                against(&geometries[index], other(cells, geometries, index))
            }
        }
    }
}

fn other<'a>(cells: &'a [u8], geometries: &[Geometry], index: usize) -> &'a [u8] {
    &cells[index * geometries[index].cells()..][..geometries[index].cells()]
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
