//! Each type here must give what the algorithm for its puzzle's rules gives.

use std::sync::atomic::AtomicBool;

use super::*;
use crate::canon::{Transform, canonical};
use crate::engine::Status;
use crate::generate::{Generator, Minimizer, PuzzleRequest, Symmetry};
use crate::geometry::{
    Canonicalizer, Geometry, GeometryGenerator, GeometryMinimizer, Shuffler, Variant, to_text,
};
use crate::grid::{Cell, Digit, Grid, Marks};
use crate::random::Random;

/// Classic rules, and two others of the same size.
fn geometries() -> [Geometry; 3] {
    let with = |variant| Geometry::classic().with_variant(variant).unwrap();
    [Geometry::classic(), with(Variant::X), with(Variant::Windoku)]
}

/// The first puzzles of seed 1, each with its solution.
fn generate(geometry: &Geometry, count: u64) -> Vec<[Vec<u8>; 2]> {
    let generator = AnyGenerator::new(geometry, 1, &PuzzleRequest::default(), count).unwrap();
    let (mut made, cancel) = (Vec::new(), AtomicBool::new(false));
    let mut keep = |_, puzzle: &[u8], solution: &[u8], _| made.push([puzzle.into(), solution.into()]);
    generator.maker(None, &cancel)(0..count, &|_, _| {}, &mut keep).unwrap();
    made
}

#[test]
fn the_list_is_that_of_the_generator_for_its_rules() {
    let [classic, x, _] = geometries();
    let puzzles = |geometry| generate(geometry, 3).into_iter().map(|[puzzle, _]| puzzle);
    let of_classic = Generator::new(1).puzzles(0..3).unwrap();
    assert!(puzzles(&classic).eq(of_classic.map(|made| made.puzzle().values().to_vec())));
    let of_x = GeometryGenerator::new(&x, 1).puzzles(3).unwrap();
    assert!(puzzles(&x).eq(of_x.map(|made| made.unwrap().puzzle().to_vec())));
}

#[test]
fn a_repeat_has_no_index_and_nor_has_any_draw_after_a_missing_one() {
    let generator = AnyGenerator::new(&Geometry::new(6).unwrap(), 1, &PuzzleRequest::default(), 1).unwrap();
    let mut filter = generator.repeat_filter().unwrap();
    let indices = [(0, 1), (1, 1), (2, 2), (4, 3), (5, 4)]
        .map(|(number, digit)| filter.index_of(number, &[digit; 36]).unwrap());
    assert_eq!(indices, [Some(0), None, Some(1), None, None]);
}

#[test]
fn a_batch_of_mixed_rules_has_each_answer_in_its_slot() {
    let (geometries, mut batch, mut expected) = (geometries(), PuzzleBatch::default(), Vec::new());
    let lists = geometries.each_ref().map(|geometry| generate(geometry, 30));
    // Runs of one puzzle, and then runs that are long enough for the lanes.
    for (rules, index) in (0..9).map(|n| (n % 3, n)).chain((0..90).map(|n| (n / 30, n % 30))) {
        let [cells, solution] = &lists[rules][index];
        let puzzle = AnyPuzzle::Cells(&geometries[rules], cells);
        expected.push((batch.push(puzzle), puzzle, solution));
    }
    let [cells, solution] = &lists[0][0];
    let marks = Marks::from(&Grid::from_valid_cells(cells));
    expected.push((batch.push(AnyPuzzle::Marks(&marks)), AnyPuzzle::Marks(&marks), solution));

    let (mut solver, mut alone) = (AnySolver::default(), AnySolver::default());
    solver.solve_batch(&batch);
    assert_eq!(solver.answers().count(), expected.len());
    for (slot, puzzle, solution) in expected {
        assert_eq!(batch.get(slot), puzzle);
        assert_eq!(puzzle.check_solution(solution), Ok(()));
        for answer in [solver.answer(slot), alone.solve(puzzle)] {
            assert_eq!((answer.status(), answer.solution()), (Status::Unique, Some(&solution[..])));
        }
    }
    solver.solve_batch(&PuzzleBatch::default());
    assert_eq!(solver.answers().count(), 0);
}

#[test]
fn a_wrong_solution_is_told_why() {
    const FULL: &str = "269583147834271956175496328642739815583124769791865432418952673327618594956347281";
    let grid = |start: &str| format!("{start:.<81}").parse::<Grid>().unwrap();
    let why =
        |puzzle: AnyPuzzle, solution| puzzle.check_solution(grid(solution).values()).unwrap_err().to_string();
    let (empty, swapped) = (AnyPuzzle::from(&Grid::EMPTY), FULL.replacen("26", "62", 1));
    assert_eq!(why(empty, &FULL[..80]), "incomplete: r9c9 is blank");
    assert_eq!(why((&grid("3")).into(), FULL), "contradicts a given: r1c1 is 2, but the puzzle gives 3");
    assert_eq!(why(empty, &swapped), "two 6s in column 1: r1c1 and r4c1");
    let mut marks = Marks::from(&Grid::EMPTY);
    marks[Cell::from_index(1)].remove(Digit::new(6).unwrap());
    assert_eq!(
        why(AnyPuzzle::Marks(&marks), FULL),
        "contradicts the pencil marks: r1c2 is 6, which they rule out"
    );
}

#[test]
fn a_clue_added_to_a_minimal_puzzle_is_redundant() {
    let geometries = geometries();
    let made = geometries.each_ref().map(|geometry| {
        let [minimal, solution] = generate(geometry, 1).remove(0);
        let (blank, mut more) = (minimal.iter().position(|&value| value == 0).unwrap(), minimal.clone());
        more[blank] = solution[blank];
        (geometry, [minimal, more], blank)
    });
    let puzzles: Vec<_> = made
        .iter()
        .flat_map(|(rules, both, _)| both.iter().map(|cells| AnyPuzzle::Cells(rules, cells)))
        .collect();
    let redundant = AnySolver::default().redundant_clues(&puzzles);
    assert_eq!(redundant.len(), 6);
    for (both, (.., blank)) in redundant.chunks(2).zip(&made) {
        assert_eq!(both[0], Some(Vec::new()));
        assert!(both[1].as_ref().unwrap().contains(blank));
    }
}

#[test]
fn minimising_mixed_rules_keeps_the_order() {
    let [classic, x, _] = geometries();
    let ([_, full], [_, full_x]) = (generate(&classic, 1).remove(0), generate(&x, 1).remove(0));
    let (full, mut batch, mut solver) =
        (Grid::from_valid_cells(&full), PuzzleBatch::default(), AnySolver::default());
    let slots = [(&Grid::EMPTY).into(), AnyPuzzle::Cells(&x, &full_x), (&full).into()]
        .map(|puzzle| batch.push(puzzle));
    solver.solve_batch(&batch);
    let solved = slots.map(|slot| (batch.get(slot), solver.answer(slot)));
    assert_eq!(
        AnyMinimizer::new(5, Symmetry::None, Default::default()).minimize_all(&solved),
        [
            Err("not a unique puzzle: multiple".into()),
            Ok(GeometryMinimizer::new(&x, 5).minimize(&full_x).unwrap()),
            Ok(Minimizer::new(5).minimize(&full).unwrap().values().to_vec()),
        ]
    );
}

#[test]
fn isomorphs_are_those_of_the_algorithm_for_their_rules() {
    let (mut shuffler, mut canonicalizer) = (AnyShuffler::default(), AnyCanonicalizer::default());
    for geometry in &geometries() {
        let [cells, solution] = &generate(geometry, 1)[0];
        let puzzle = AnyPuzzle::Cells(geometry, cells);
        let expected = match puzzle.to_grid() {
            Some(grid) => {
                [Transform::seeded(3, 4).apply(&grid), canonical(&grid).unwrap()].map(|it| it.to_string())
            }
            None => [
                to_text(&Shuffler::new(geometry).shuffle(cells, 3, 4).unwrap()),
                to_text(&Canonicalizer::new(geometry).unwrap().canonical(cells).unwrap()),
            ],
        };
        let (image, its_solution) = shuffler.shuffle(puzzle, Some(solution), &mut Random::new(3, 4));
        assert_eq!(image.check_solution(its_solution.unwrap()), Ok(()));
        assert_eq!([image, canonicalizer.canonical(image)].map(|it| to_text(&it.givens())), expected);
    }
    assert!(canonicalizer.prepare(&Geometry::new(8).unwrap()).is_err());
}
