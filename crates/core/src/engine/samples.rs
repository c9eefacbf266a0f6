//! Seeded puzzles for the engines' tests.

use super::reference;
use crate::canon::Transform;
use crate::grid::{Cell, Digit, Grid, Marks};
use crate::random::Random;

pub(super) fn any_cell(random: &mut Random) -> Cell {
    Cell::from_index(random.below(81))
}

pub(super) fn any_digit(random: &mut Random) -> Digit {
    Digit::from_index(random.below(9))
}

pub(super) fn full_grid(random: &mut Random) -> Grid {
    // Any digits in the boxes of one diagonal can be completed.
    let mut seed = Grid::EMPTY;
    for corner in [0, 30, 60] {
        let mut digits: Vec<Digit> = Digit::all().collect();
        random.shuffle(&mut digits);
        for (k, digit) in digits.into_iter().enumerate() {
            seed.set(Cell::from_index(corner + k / 3 * 9 + k % 3), Some(digit));
        }
    }
    Transform::random(random).apply(&reference::solutions(&seed, 1)[0])
}

pub(super) fn keep_clues(mut grid: Grid, clues: usize, random: &mut Random) -> Grid {
    let mut cells: Vec<Cell> = Cell::all().collect();
    random.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| grid.set(cell, None));
    grid
}

/// Full, empty, unique, many-solution, unsolvable and clashing grids, mixed.
pub(super) fn mixed_grids(seed: u64, count: usize) -> Vec<Grid> {
    let random = &mut Random::new(seed, 0);
    let mut one = |n: usize| {
        let clues = [81, 0, 5, 80, 60].get(n % 40).copied().unwrap_or_else(|| 24 + random.below(20));
        let mut grid = keep_clues(full_grid(random), clues, random);
        if clues > 20 && random.below(3) == 0 {
            // A stray digit; mostly one that no given sees, so that it takes a search to refute.
            let strays = (0..4).map(|_| {
                let mut stray = grid;
                stray.set(any_cell(random), Some(any_digit(random)));
                stray
            });
            grid = strays.min_by_key(|stray| stray.clash().is_some()).unwrap();
        }
        grid
    };
    (0..count).map(&mut one).collect()
}

pub(super) fn stubborn() -> Vec<(Grid, &'static str)> {
    let rows = include_str!("../../../../tests/fixtures/stubborn.csv").lines().skip(1);
    rows.map(|row| (row[..81].parse().unwrap(), row.split(',').nth(1).unwrap())).collect()
}

/// Pencil marks that keep `solution`, and each other candidate with a chance of `percent` in a hundred.
pub(super) fn sparse_marks(solution: &Grid, percent: usize, random: &mut Random) -> Marks {
    let mut marks = Marks::from(solution);
    for cell in Cell::all() {
        Digit::all().filter(|_| random.below(100) < percent).for_each(|digit| marks[cell].insert(digit));
    }
    marks
}
