//! The search, held against brute force by the definition.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::*;
use crate::engine::{Solver, Status};
use crate::generate::Generator;
use crate::grid::{Cell, CellSet, Digit, Grid};

fn brute_force(puzzle: &Grid, step: Move) -> Vec<Grid> {
    let with = |mut grid: Grid, cell, digit| {
        grid.set(cell, digit);
        grid
    };
    let mut grids = BTreeSet::from([(*puzzle, 0)]);
    for _ in 0..step.remove {
        let removals = grids.iter().flat_map(|(grid, cells)| {
            grid.givens().map(move |(cell, _)| (with(*grid, cell, None), cells | CellSet::only(cell).bits()))
        });
        grids = removals.collect();
    }
    for _ in 0..step.add {
        let mut added = BTreeSet::new();
        for (grid, removed) in grids {
            let cells = if step.same_cells { CellSet::from_bits(removed) } else { CellSet::ALL };
            for cell in cells.iter().filter(|&cell| grid.get(cell).is_none()) {
                let more = Digit::all().map(|digit| with(grid, cell, Some(digit)));
                added.extend(more.filter(|grid| !grid.has_clash()).map(|grid| (grid, removed)));
            }
        }
        grids = added;
    }
    let mut grids: Vec<Grid> =
        grids.into_iter().map(|(grid, _)| grid).filter(|grid| grid != puzzle).collect();
    grids.dedup();
    let mut outcomes = Vec::new();
    Solver::new().solve_batch(&grids, &mut outcomes);
    grids.into_iter().zip(outcomes).filter(|(_, it)| it.status() == Status::Unique).map(|it| it.0).collect()
}

/// The neighbours, from a search of so many parts at a time.
fn in_ranges_of(puzzle: &Grid, step: Move, length: u128) -> Vec<Grid> {
    let (mut search, mut all) = (NeighbourSearch::default(), Vec::new());
    for start in (0..step.parts(puzzle)).step_by(length as usize) {
        let _ = search.search(puzzle, step, start..start + length, &mut |found| {
            assert!(found.iter().all(|found| found.solution.solves(&found.puzzle)));
            all.extend(found.iter().map(|found| found.puzzle));
            ControlFlow::Continue(())
        });
    }
    all
}

/// Returns how many neighbours there are.
#[track_caller]
fn check(puzzle: &Grid, remove: usize, add: usize, same_cells: bool) -> usize {
    let step = Move { remove, add, same_cells };
    let mut found = in_ranges_of(puzzle, step, 1 << 30);
    assert_eq!(found, in_ranges_of(puzzle, step, 7), "{step:?} of {puzzle}");
    found.sort();
    assert_eq!(found, brute_force(puzzle, step), "{step:?} of {puzzle}");
    found.len()
}

fn seeded(clues: usize) -> Grid {
    *Generator::new(24).with_clues(clues..=clues).puzzles(0..1).unwrap().next().unwrap().puzzle()
}

#[test]
fn small_moves_are_exact_whatever_the_puzzle() {
    let unique = seeded(24);
    let (first, digit) = unique.givens().next().unwrap();
    let blank = first.peers().iter().find(|&cell| unique.get(cell).is_none()).unwrap();
    let (mut ambiguous, mut clashing) = (unique, unique);
    ambiguous.set(first, None);
    clashing.set(blank, Some(digit));
    for puzzle in [unique, seeded(30), ambiguous, clashing] {
        let anywhere = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2)];
        let in_place = [(1, 1), (2, 1), (2, 2), (1, 2)];
        let found = anywhere.map(|(remove, add)| check(&puzzle, remove, add, false));
        assert!(found.iter().sum::<usize>() > 0);
        in_place.into_iter().for_each(|(remove, add)| _ = check(&puzzle, remove, add, true));
    }
}

#[test]
fn large_moves_are_exact() {
    assert!(check(&seeded(23), 1, 2, false) > 0);
    assert!(check(&seeded(22), 3, 3, true) > 0);
    assert!(check(&seeded(60), 0, 3, false) > 0);
    assert!(check(&seeded(72), 2, 2, false) > 0);
    assert!(check(&seeded(76), 1, 4, false) > 0);
}

#[test]
fn a_move_that_does_not_fit_has_no_neighbours() {
    let mut one_clue = Grid::EMPTY;
    one_clue.set(Cell::from_index(0), Digit::new(1));
    for (puzzle, remove, add) in [(Grid::EMPTY, 0, 1), (one_clue, 1, 0), (one_clue, 2, 1), (seeded(80), 0, 2)]
    {
        assert_eq!(check(&puzzle, remove, add, false), 0);
    }
    assert_eq!(Move { remove: 9, add: 1, same_cells: false }.parts(&seeded(24)), 0);
    assert_eq!(Move { remove: usize::MAX, add: usize::MAX, same_cells: false }.parts(&one_clue), 0);
}
