//! Every engine, instruction set and lane count, held against the plain reference solver.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::SolverOptions;
use super::samples::{any_cell, any_digit, full_grid, keep_clues, mixed_grids, sparse_marks, stubborn};
use crate::canon::Transform;
use crate::engine::{Engine, Outcome, Probe, Simd, Solver, Status, reference};
use crate::grid::{Cell, Digit, DigitSet, Grid, Marks};
use crate::random::Random;

/// The solvers that walk the one shared search tree.
fn tree_solvers() -> Vec<(String, Solver)> {
    let mut all = vec![
        ("batch, 256 portable lanes".to_owned(), Solver::new().with_portable_blocks::<2>()),
        ("batch, 512 portable lanes".to_owned(), Solver::new().with_portable_blocks::<4>()),
    ];
    for simd in Simd::ALL.into_iter().filter(|simd| simd.is_supported()) {
        for engine in [Engine::Batch, Engine::Bitboard] {
            let name = format!("{}, {}", engine.name(), simd.name());
            all.push((
                name,
                Solver::with_options(SolverOptions { engine, simd, ..SolverOptions::default() }),
            ));
        }
    }
    all
}

fn solvers(limit: u64) -> impl Iterator<Item = (String, Solver)> {
    let dlx = ("dlx".to_owned(), Solver::new().with_engine(Engine::Dlx));
    tree_solvers().into_iter().chain([dlx]).map(move |(name, solver)| (name, solver.with_limit(limit)))
}

fn assert_right(name: &str, marks: &Marks, outcome: &Outcome, count: usize, limit: u64) {
    let givens = marks.givens();
    let status = match count {
        0 if givens.clash().is_some() => Status::Invalid,
        0 => Status::Unsolvable,
        _ if limit == 1 => Status::Solved,
        1 => Status::Unique,
        _ => Status::Multiple,
    };
    assert_eq!((outcome.status(), outcome.solutions()), (status, count as u64), "{name} on {givens}");
    let shown: Vec<&Grid> = outcome.solution().into_iter().chain(outcome.other_solution()).collect();
    assert_eq!(shown.len(), count.min(2));
    assert!(shown.len() < 2 || shown[0] != shown[1], "{name} shows one solution twice for {givens}");
    for solution in shown {
        assert!(solution.solves(&givens), "{name} on {givens}");
        assert!(solution.givens().all(|(cell, digit)| marks[cell].contains(digit)), "{name} on {givens}");
    }
}

fn solve_in_batches(solver: &mut Solver, grids: &[Grid], size: usize) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let solve = |batch| {
        solver.solve_batch(batch, &mut outcomes);
        outcomes.clone()
    };
    grids.chunks(size).flat_map(solve).collect()
}

fn shown(outcomes: &[Outcome]) -> Vec<(Status, u64, Option<&Grid>, Option<&Grid>)> {
    outcomes.iter().map(|o| (o.status(), o.solutions(), o.solution(), o.other_solution())).collect()
}

#[test]
fn statuses_and_counts_match_the_reference_at_every_limit() {
    let grids = mixed_grids(1, 640);
    let counts: Vec<usize> = grids.iter().map(|grid| reference::solutions(grid, 100).len()).collect();
    for (low, high) in [(0, 0), (1, 1), (2, 31), (33, 99), (100, 100)] {
        assert!(counts.iter().filter(|n| (low..=high).contains(*n)).count() > 20, "few of {low} to {high}");
    }
    for limit in [1, 2, 3, 32, 33, 100] {
        for (name, mut solver) in solvers(limit) {
            let outcomes = solve_in_batches(&mut solver, &grids, grids.len());
            for ((grid, outcome), &count) in grids.iter().zip(&outcomes).zip(&counts) {
                assert_right(&name, &Marks::from(grid), outcome, count.min(limit as usize), limit);
            }
        }
    }
}

#[test]
fn the_solutions_shown_do_not_depend_on_batch_size_or_instruction_set() {
    let grids = mixed_grids(2, 1030);
    let around_boundaries = [1, 31, 32, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1025];
    for (limit, sizes) in [(2, &around_boundaries[..]), (1, &[40, 600]), (50, &[7, 600])] {
        let mut one_by_one = Solver::new().with_engine(Engine::Bitboard).with_limit(limit);
        let expected = solve_in_batches(&mut one_by_one, &grids, 1);
        for (name, solver) in tree_solvers() {
            let mut solver = solver.with_limit(limit);
            for &size in if name.starts_with("batch") { sizes } else { &[1] } {
                let count = grids.len().min(120 + 2 * size);
                let outcomes = solve_in_batches(&mut solver, &grids[..count], size);
                assert!(
                    shown(&outcomes) == shown(&expected[..count]),
                    "{name}, limit {limit}, batches of {size}"
                );
            }
        }
    }
}

#[test]
fn doing_without_the_other_solution_changes_nothing_else() {
    let grids = mixed_grids(11, 600);
    let expected = solve_in_batches(&mut Solver::new(), &grids, grids.len());
    for (name, mut solver) in tree_solvers() {
        solver.options.wants_other_solution = false;
        for (outcome, expected) in solve_in_batches(&mut solver, &grids, 200).iter().zip(&expected) {
            assert_eq!(
                (outcome.status(), outcome.solution()),
                (expected.status(), expected.solution()),
                "{name}"
            );
        }
    }
}

#[test]
fn an_empty_batch_has_no_outcomes() {
    for (name, mut solver) in solvers(2) {
        let mut outcomes = vec![solver.solve(&Grid::EMPTY)];
        solver.solve_batch(&[], &mut outcomes);
        assert!(outcomes.is_empty(), "{name}");
    }
}

#[test]
fn lanes_that_share_one_puzzle_count_exactly() {
    let random = &mut Random::new(3, 0);
    for _ in 0..4 {
        let grid = keep_clues(full_grid(random), 25, random);
        let count = reference::solutions(&grid, 30_000).len();
        let first = Solver::new().with_engine(Engine::Bitboard).solve(&grid);
        for (name, mut solver) in solvers(30_000) {
            let outcome = solver.solve(&grid);
            assert_right(&name, &Marks::from(&grid), &outcome, count, 30_000);
            assert!(name == "dlx" || outcome.found == first.found, "{name} on {grid}");
        }
    }
}

#[test]
fn every_clash_is_invalid_even_on_an_empty_grid() {
    let twice = |(a, b): (Cell, Cell)| {
        let mut grid = Grid::EMPTY;
        [a, b].into_iter().for_each(|cell| grid.set(cell, Some(Digit::from_index(a.index() % 9))));
        grid
    };
    let grids: Vec<Grid> =
        Cell::all().flat_map(|a| a.peers().iter().map(move |b| (a, b))).map(twice).collect();
    for (name, mut solver) in solvers(2) {
        for outcome in solve_in_batches(&mut solver, &grids, 700) {
            assert_eq!((outcome.status(), outcome.guesses()), (Status::Invalid, 0), "{name}");
        }
    }
}

#[test]
fn pencil_marks_are_solved_with_their_eliminations() {
    let random = &mut Random::new(4, 0);
    let mut puzzles: Vec<Marks> =
        mixed_grids(4, 400).iter().filter(|g| g.clues() > 20).map(Marks::from).collect();
    for (n, marks) in puzzles.iter_mut().enumerate() {
        for _ in 0..n % 30 {
            let cell = any_cell(random);
            if marks[cell].len() > 1 {
                marks[cell].remove(any_digit(random));
            }
        }
    }
    puzzles[7][any_cell(random)] = DigitSet::EMPTY;
    let counts: Vec<usize> =
        puzzles.iter().map(|marks| reference::solutions_of_marks(marks, 5).len()).collect();
    for (name, mut solver) in solvers(5) {
        let mut outcomes = Vec::new();
        solver.solve_marks_batch(&puzzles, &mut outcomes);
        for ((marks, outcome), &count) in puzzles.iter().zip(&outcomes).zip(&counts) {
            assert_right(&name, marks, outcome, count, 5);
            assert_right(&name, marks, &solver.solve_marks(marks), count, 5);
        }
    }
}

#[test]
fn probes_find_exactly_the_solutions_that_differ() {
    let random = &mut Random::new(5, 0);
    let (mut probes, mut expected) = (Vec::new(), Vec::new());
    for _ in 0..700 {
        let (solution, cell) = (full_grid(random), any_cell(random));
        let mut puzzle = keep_clues(solution, 26 + random.below(20), random);
        puzzle.set(cell, None);
        let (mut marks, digit) = (Marks::from(&puzzle), solution.get(cell).unwrap());
        marks[cell].remove(digit);
        probes.push(Probe { puzzle, cell, digit });
        expected.push(!reference::solutions_of_marks(&marks, 1).is_empty());
    }
    assert!(expected.contains(&true) && expected.contains(&false));
    for (name, mut solver) in solvers(2) {
        for count in [700, 5] {
            let mut answers = Vec::new();
            solver.probe_batch(&probes[..count], &mut answers);
            assert_eq!(answers, expected[..count], "{name}");
        }
    }
}

#[test]
fn listing_gives_each_solution_once_starting_with_the_one_shown() {
    for grid in mixed_grids(6, 60) {
        let mut expected = reference::solutions(&grid, 40);
        expected.sort();
        for engine in Engine::ALL {
            let (mut solver, mut listed) = (Solver::new().with_engine(engine).with_limit(40), Vec::new());
            solver.for_each_solution(&Marks::from(&grid), &mut |solution| {
                listed.push(*solution);
                ControlFlow::Continue(())
            });
            assert_eq!(listed.first(), solver.solve(&grid).solution());
            listed.sort();
            listed.dedup();
            assert_eq!(listed.len(), expected.len());
            assert!(listed.len() == 40 || listed == expected);
        }
    }
}

/// Work, unlike time, is the same on every machine. Unaided, some of these take millions of guesses.
#[test]
fn no_stubborn_grid_stalls_any_engine() {
    let random = &mut Random::new(7, 0);
    let cases: Vec<(Grid, &str)> = stubborn()
        .repeat(6)
        .into_iter()
        .map(|(grid, status)| (Transform::random(random).apply(&grid), status))
        .collect();
    let grids: Vec<Grid> = cases.iter().map(|case| case.0).collect();
    let expected = solve_in_batches(&mut Solver::new().with_engine(Engine::Bitboard), &grids, 1);
    for (name, mut solver) in solvers(2) {
        let outcomes = solve_in_batches(&mut solver, &grids, grids.len());
        for ((grid, status), outcome) in cases.iter().zip(&outcomes) {
            assert_eq!(outcome.status().name(), *status, "{name} on {grid}");
            assert!(outcome.guesses() < 30_000, "{name} made {} guesses on {grid}", outcome.guesses());
        }
        assert!(name == "dlx" || shown(&outcomes) == shown(&expected), "{name}");
    }
}

#[test]
fn published_solution_counts_hold() {
    let grids: Vec<Grid> = stubborn()[5..10].iter().map(|case| case.0).collect();
    for (name, mut solver) in solvers(u64::MAX) {
        let counts: Vec<u64> = grids.iter().map(|grid| solver.solve(grid).solutions()).collect();
        assert_eq!(counts, [2, 3, 4, 10, 125], "{name}");
    }
}

#[test]
fn an_endless_count_ends_once_cancelled() {
    for (name, mut solver) in solvers(u64::MAX) {
        solver.options.cancel = Some(Arc::new(AtomicBool::new(true)));
        let outcome = solver.solve(&Grid::EMPTY);
        assert!(outcome.solutions() < 100_000, "{name}");
    }
}

#[test]
fn an_endless_count_times_out_and_its_neighbours_do_not() {
    let grids: Vec<Grid> = mixed_grids(8, 300).into_iter().filter(|grid| grid.clues() > 32).collect();
    let counts: Vec<usize> = grids.iter().map(|grid| reference::solutions(grid, usize::MAX).len()).collect();
    let (before, after) = grids.split_at(40);
    let all = [before, &[Grid::EMPTY], after].concat();
    for (name, solver) in solvers(u64::MAX) {
        let mut solver = solver.with_time_limit(Duration::from_millis(200));
        let mut outcomes = solve_in_batches(&mut solver, &all, all.len());
        let endless = outcomes.remove(before.len());
        assert_eq!((endless.status(), endless.solution()), (Status::Timeout, None), "{name}");
        for ((grid, outcome), &count) in grids.iter().zip(&outcomes).zip(&counts) {
            assert_right(&name, &Marks::from(grid), outcome, count, u64::MAX);
        }
    }
}

#[test]
fn a_search_with_no_time_is_right_or_says_so() {
    let cases = stubborn().repeat(3);
    let grids: Vec<Grid> = cases.iter().map(|case| case.0).collect();
    for (name, solver) in solvers(2) {
        let mut solver = solver.with_time_limit(Duration::ZERO);
        let outcomes = solve_in_batches(&mut solver, &grids, grids.len());
        assert!(outcomes.iter().any(|outcome| outcome.status() == Status::Timeout), "{name}");
        for ((grid, status), outcome) in cases.iter().zip(&outcomes) {
            assert!([*status, "timeout"].contains(&outcome.status().name()), "{name} on {grid}");
        }
        let mut solver = solver.with_limit(u64::MAX);
        assert!(!solver.for_each_solution(&Marks::from(&Grid::EMPTY), &mut |_| ControlFlow::Continue(())));
    }
}

#[test]
fn marks_without_givens_or_pairs_show_the_same_solutions_in_every_lane_count() {
    let random = &mut Random::new(9, 0);
    let puzzles: Vec<Marks> =
        (0..40).map(|n| sparse_marks(&full_grid(random), 45 + n % 5 * 6, random)).collect();
    let mut expected = Vec::new();
    Solver::new().with_engine(Engine::Bitboard).solve_marks_batch(&puzzles, &mut expected);
    let mut dlx = Solver::new().with_engine(Engine::Dlx);
    for (marks, outcome) in puzzles.iter().zip(&expected) {
        assert_right("bitboard", marks, outcome, dlx.solve_marks(marks).solutions() as usize, 2);
    }
    for (name, mut solver) in tree_solvers().into_iter().filter(|(name, _)| name.starts_with("batch")) {
        let mut outcomes = Vec::new();
        solver.solve_marks_batch(&puzzles, &mut outcomes);
        assert!(shown(&outcomes) == shown(&expected), "{name}");
    }
    let mut solver = Solver::new();
    let singly: Vec<Outcome> = puzzles.iter().map(|marks| solver.solve_marks(marks)).collect();
    assert!(shown(&singly) == shown(&expected));
}

/// A rule for guessing without a pair can crowd four digits into a triad, which takes thousands of guesses to refute.
#[test]
fn nearly_empty_grids_are_filled_almost_without_backtracking() {
    let random = &mut Random::new(10, 0);
    let grids: Vec<Grid> = (0..48).map(|n| keep_clues(full_grid(random), n % 12, random)).collect();
    let outcomes = solve_in_batches(&mut Solver::new(), &grids, 1);
    assert!(outcomes.iter().map(Outcome::guesses).sum::<u64>() < 70 * 48);
}
