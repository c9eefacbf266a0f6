use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::support::{Reference, full_grid, geometry, samples, thinned};
use crate::engine::{Limits, Simd, SolverOptions, Status};
use crate::geometry::search::backtrack::Backtracker;
use crate::geometry::search::network::Network;
use crate::geometry::{Answer, Geometry, GeometrySolver};
use crate::random::Random;

/// Puzzles of every status, with enough clues for the reference solver.
fn puzzles(geometry: &Geometry, count: usize) -> Vec<Vec<u8>> {
    let (grid, cells, mut random) = (full_grid(geometry, 1), geometry.cells(), Random::new(2, 0));
    let fewest =
        cells * [0, 5, 33, 52, 68][[4, 6, 9, 16].partition_point(|&size| size < geometry.size())] / 100;
    let puzzle = |_| {
        let mut puzzle = thinned(&grid, fewest + random.below(cells / 4), &mut random);
        if random.below(3) == 0 {
            puzzle[random.below(cells)] = 1 + random.below(geometry.size()) as u8;
        }
        puzzle
    };
    (0..count).map(puzzle).collect()
}

fn result(answer: Answer<'_>) -> (Status, u64, [Option<Vec<u8>>; 2]) {
    let solutions = [answer.solution(), answer.other_solution()].map(|solution| solution.map(<[u8]>::to_vec));
    (answer.status(), answer.solutions(), solutions)
}

#[test]
fn every_geometry_agrees_with_the_reference_alone_and_in_a_batch() {
    let mut statuses = HashSet::new();
    for geometry in samples() {
        let count = [300, 40, 4][[6, 16].partition_point(|&size| size < geometry.size())];
        let (reference, puzzles) = (Reference::new(&geometry), puzzles(&geometry, count));
        let mut solver = GeometrySolver::new(&geometry).with_limit(5);
        let batch = solver.solve_batch(&puzzles.concat()).unwrap().clone();
        for (puzzle, answer) in puzzles.iter().zip(batch.iter()) {
            assert_eq!(answer.solutions(), reference.count(puzzle, 5), "{geometry} {puzzle:?}");
            assert_eq!(answer.status() == Status::Invalid, reference.has_clash(puzzle));
            for solution in answer.solution().into_iter().chain(answer.other_solution()) {
                assert!(geometry.solves(solution, puzzle) && !reference.has_clash(solution));
                assert_ne!(answer.solution(), answer.other_solution());
            }
            assert_eq!(result(answer), result(solver.solve(puzzle).unwrap()), "{geometry} {puzzle:?}");
            statuses.insert(answer.status());
        }
    }
    assert_eq!(statuses.len(), 4);
}

#[test]
fn sparse_puzzles_get_the_same_answer_from_every_instruction_set_and_batch() {
    for (name, clues, count) in [("6", 7, 600), ("9,x", 19, 60), ("12", 50, 40), ("16", 108, 30)] {
        let (geometry, mut random) = (geometry(name), Random::new(3, 0));
        let grid = full_grid(&geometry, 3);
        let puzzles: Vec<_> =
            (0..count).map(|k| thinned(&grid, if k == 9 { 0 } else { clues }, &mut random)).collect();
        let mut solver = GeometrySolver::new(&geometry);
        let alone: Vec<_> = puzzles.iter().map(|puzzle| result(solver.solve(puzzle).unwrap())).collect();
        for simd in Simd::ALL.into_iter().filter(|simd| simd.is_supported()) {
            solver =
                GeometrySolver::with_options(&geometry, SolverOptions { simd, ..SolverOptions::default() });
            assert!(
                solver.solve_batch(&puzzles.concat()).unwrap().iter().map(result).eq(alone.iter().cloned()),
                "{name}"
            );
        }
    }
}

#[test]
fn clause_learning_finds_each_solution_once() {
    let deadline = Limits { time: None, cancel: None }.deadline(Duration::ZERO);
    let (mut backtracker, mut random, mut most) = (Backtracker::default(), Random::new(4, 0), 0);
    for (name, clues) in
        [("4", 0), ("6", 7), ("6,anti-king", 3), ("9", 27), ("9,x", 21), ("9,anti-knight", 16)]
    {
        let geometry = geometry(name);
        let (network, grid) = (Network::new(&geometry), full_grid(&geometry, 4));
        for _ in 0..4 {
            let (puzzle, mut found) = (thinned(&grid, clues, &mut random), HashSet::new());
            assert!(backtracker.load(&network, &puzzle));
            backtracker.search_stalled(&network, &deadline, &mut |solution, _| {
                assert!(geometry.solves(solution, &puzzle) && found.insert(solution.to_vec()));
                if found.len() < 3000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            let mut solver = GeometrySolver::new(&geometry).with_limit(3000);
            assert_eq!(found.len() as u64, solver.solve(&puzzle).unwrap().solutions(), "{name}");
            most = most.max(found.len() % 3000);
        }
    }
    assert!(most > 500, "some search must count far past its blocking clauses");
}

#[test]
fn a_hard_large_puzzle_is_solved() {
    let geometry = geometry("25");
    let mut solver = GeometrySolver::new(&geometry);
    for seed in 0..3 {
        let puzzle = thinned(&full_grid(&geometry, seed), 281, &mut Random::new(seed, 0));
        let answer = solver.solve(&puzzle).unwrap();
        assert!(geometry.solves(answer.solution().unwrap(), &puzzle));
        assert!(geometry.solves(answer.other_solution().unwrap(), &puzzle));
    }
}

#[test]
fn empty_grids_have_their_known_counts() {
    for (name, grids) in [("4", 288), ("4,x", 48), ("4,anti-king", 0), ("1x5", 161_280), ("6", 28_200_960)] {
        let geometry = geometry(name);
        assert_eq!(geometry.count_grids(u64::MAX), Some(grids), "{name}");
    }
}

#[test]
fn listing_shows_each_solution_up_to_the_limit() {
    for (limit, expected) in [(1000, 288), (7, 7)] {
        let mut found = HashSet::new();
        GeometrySolver::new(&geometry("4")).with_limit(limit).for_each_solution(&[0; 16], &mut |solution| {
            assert!(found.insert(solution.to_vec()));
            ControlFlow::Continue(())
        });
        assert_eq!(found.len(), expected);
    }
}

#[test]
fn an_endless_count_can_be_stopped() {
    let solver = || GeometrySolver::new(&geometry("16")).with_limit(u64::MAX);
    let puzzle = thinned(&full_grid(&geometry("16"), 1), 60, &mut Random::new(1, 0));
    let mut timed = solver().with_time_limit(Duration::from_millis(5));
    assert_eq!(result(timed.solve(&puzzle).unwrap()), (Status::Timeout, 0, [None, None]));
    let mut cancelled =
        GeometrySolver::with_options(&geometry("16"), SolverOptions::until(Arc::new(true.into())))
            .with_limit(u64::MAX);
    assert_eq!(cancelled.solve(&puzzle).unwrap().solutions(), 0);
}

#[test]
fn a_grid_that_does_not_fit_is_an_error() {
    let mut solver = GeometrySolver::new(&geometry("4"));
    assert_eq!(solver.solve_batch(&[0; 20]).unwrap_err().to_string(), "a 4×4 grid has 16 cells, not 4");
    assert_eq!(solver.solve(&[5; 16]).unwrap_err().to_string(), "a 4×4 grid has no digit 5");
}
