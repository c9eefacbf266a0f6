//! Fills a pattern with digits, and changes them until few enough solutions are left.
//!
//! Of a pattern with 22 clues, not one masked grid in millions is unique. But from the best of a few, the
//! change of a digit or two that leaves the fewest solutions soon leads to one that is.

use std::ops::RangeInclusive;

use super::fill::fill;
use super::pattern::Pattern;
use super::solved::SolvedPuzzle;
use crate::engine::Solver;
use crate::grid::{Cell, Digit, DigitSet, Grid};
use crate::logic::Interrupt;
use crate::random::Random;

/// How many masked grids a descent starts from the best of.
const STARTS: usize = 64;
/// Counting stops here. It is also about how many solutions are counted between looks at the interrupt.
const MOST_COUNTED: u64 = 1 << 21;

/// One descent. `None` if it gets stuck, or is interrupted.
pub(super) fn descend(
    pattern: Pattern,
    solutions: &RangeInclusive<u64>,
    random: &mut Random,
    solver: &mut Solver,
    interrupt: Interrupt,
) -> Option<SolvedPuzzle> {
    let mut best_of = |grids, below| fewest_solutions(grids, *solutions.start(), below, solver, interrupt);
    let (mut count, mut puzzle) =
        best_of((0..STARTS).map(|_| pattern.mask(fill(random))).collect(), MOST_COUNTED)?;
    while count > *solutions.end() {
        let once = with_a_digit_changed(&puzzle);
        (count, puzzle) = best_of(once.clone(), count).or_else(|| {
            let mut twice: Vec<Grid> = once.iter().flat_map(with_a_digit_changed).collect();
            twice.sort_unstable();
            twice.dedup();
            best_of(twice, count)
        })?;
    }
    Some(SolvedPuzzle::new(&puzzle, least_solution(puzzle, solver)?))
}

/// The first in dictionary order, since what a seed gives must not depend on which one the solver meets first.
fn least_solution(mut grid: Grid, solver: &mut Solver) -> Option<Grid> {
    for cell in Cell::all() {
        if grid.get(cell).is_none() {
            Digit::all().find(|&digit| {
                grid.set(cell, Some(digit));
                solver.solve(&grid).solution().is_some()
            })?;
        }
    }
    Some(grid)
}

fn with_a_digit_changed(puzzle: &Grid) -> Vec<Grid> {
    let mut changed = Vec::new();
    for (cell, digit) in puzzle.givens() {
        let taken: DigitSet = cell.peers().iter().filter_map(|peer| puzzle.get(peer)).collect();
        for other in (DigitSet::ALL - taken - DigitSet::only(digit)).iter() {
            let mut grid = *puzzle;
            grid.set(cell, Some(other));
            changed.push(grid);
        }
    }
    changed
}

/// The first grid with the fewest solutions, among those that have at least `least` and under `below`.
/// The limit on counting rises step by step, so that none is counted much further than that one.
fn fewest_solutions(
    mut grids: Vec<Grid>,
    least: u64,
    below: u64,
    solver: &mut Solver,
    interrupt: Interrupt,
) -> Option<(u64, Grid)> {
    let (mut limit, mut outcomes) = (least, Vec::new());
    while limit < below {
        limit = below.min(limit * 4);
        let mut counted = Vec::new();
        for batch in grids.chunks((MOST_COUNTED / limit) as usize) {
            if interrupt() {
                return None;
            }
            solver.count_batch(batch, limit, &mut outcomes);
            counted.extend(outcomes.iter().map(|outcome| outcome.solutions()).zip(batch.iter().copied()));
        }
        counted.retain(|&(count, _)| count >= least);
        let &(fewest, grid) = counted.iter().min_by_key(|(count, _)| count)?;
        if fewest < limit {
            return Some((fewest, grid));
        }
        grids = counted.into_iter().map(|(_, grid)| grid).collect();
    }
    None
}
