//! The canonical forms against stored answers, a brute-force twin, and random symmetries.

use std::array::from_fn;
use std::collections::HashSet;

use super::*;
use crate::engine::reference;
use crate::grid::{Cell, Digit, DigitSet, Marks};
use crate::random::Random;

/// A full grid with many symmetries, as each row is a shift of the first.
fn regular_grid() -> Grid {
    Grid::from_valid_values(from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1) as u8))
}

/// A full grid whose bands and stacks are all alike, so that it has hundreds of symmetries.
fn most_symmetric_grid() -> Grid {
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645".parse().unwrap()
}

/// Up to `clues` random clues that do not clash. Most such grids with many clues have no solution.
fn scattered(clues: usize, random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    for _ in 0..clues {
        let mut more = grid;
        more.set(Cell::from_index(random.below(81)), Some(Digit::from_index(random.below(9))));
        if more.clash().is_none() {
            grid = more;
        }
    }
    grid
}

fn random_full_grid(random: &mut Random) -> Grid {
    // Any three boxes on the diagonal can be completed.
    let mut values = [0; 81];
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut digits);
        (0..9).for_each(|k| values[corner + k / 3 * 9 + k % 3] = digits[k]);
    }
    reference::solutions_of_marks(&Marks::from(&Grid::from_valid_values(values)), 1)[0]
}

fn keep(grid: &Grid, mut wanted: impl FnMut(usize, u8) -> bool) -> Grid {
    Grid::from_valid_values(from_fn(|cell| grid.values()[cell] * u8::from(wanted(cell, grid.values()[cell]))))
}

/// Grids with whole lines, boxes or digits missing, which make many arrangements tie.
fn patterns(grid: &Grid) -> Vec<Grid> {
    let patterns: [fn(usize, u8) -> bool; 11] = [
        |_, _| true,
        |cell, _| cell != 40,
        |cell, _| cell < 9,
        |cell, _| cell < 27,
        |cell, _| cell >= 9,
        |cell, _| cell / 9 % 3 == 0,
        |cell, _| cell / 27 == cell % 9 / 3,
        |cell, _| cell / 9 == cell % 9,
        |cell, _| cell % 2 == 0,
        |_, digit| digit == 1,
        |_, digit| digit != 1,
    ];
    patterns.map(|pattern| keep(grid, pattern)).into()
}

/// Grids of every density, with and without solutions.
fn assorted(count: usize, random: &mut Random) -> impl Iterator<Item = Grid> {
    (0..count).map(move |index| match index % 4 {
        0 => scattered(random.below(8), random),
        1 => scattered(random.below(120), random),
        2 => random_full_grid(random),
        _ => {
            let share = random.below(82);
            keep(&random_full_grid(random), |_, _| random.below(81) < share)
        }
    })
}

/// The 1,296 orders of nine lines that keep bands together.
fn line_orders() -> Vec<[usize; 9]> {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize, place: usize| ORDERS[code / 6_usize.pow(place as u32) % 6];
    (0..1296)
        .map(|code| from_fn(|line| 3 * order(code, 3)[line / 3] + order(code, line / 3)[line % 3]))
        .collect()
}

/// Tries all 3,359,232 symmetries, labelling digits as they first appear.
fn brute_force(grid: &Grid) -> Grid {
    let orders = line_orders();
    let mut smallest = [u8::MAX; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'symmetry: for columns in &orders {
                let (mut labels, mut labelled, mut smaller) = ([0; 10], 0, false);
                for (cell, best) in smallest.iter_mut().enumerate() {
                    let digit = usize::from(
                        grid.values()[rows[cell / 9] * row_step + columns[cell % 9] * column_step],
                    );
                    if digit != 0 && labels[digit] == 0 {
                        labelled += 1;
                        labels[digit] = labelled;
                    }
                    if !smaller && labels[digit] > *best {
                        continue 'symmetry;
                    }
                    smaller |= labels[digit] < *best;
                    *best = labels[digit];
                }
            }
        }
    }
    Grid::from_valid_values(smallest)
}

#[test]
fn stored_forms_are_reproduced() {
    let cases: Vec<_> = include_str!("../../../../tests/fixtures/minlex.csv").lines().skip(1).collect();
    assert_eq!(cases.len(), 525);
    for (puzzle, form) in cases.iter().map(|line| line.split_once(',').unwrap()) {
        assert_eq!(canonical(&puzzle.parse().unwrap()), form.parse().ok(), "{puzzle}");
    }
}

#[test]
fn brute_force_agrees() {
    let mut random = Random::new(1, 0);
    let mut grids = patterns(&most_symmetric_grid());
    grids.extend([Grid::EMPTY, regular_grid()]);
    grids.extend(assorted(28, &mut random));
    for grid in grids.iter().map(|grid| Transform::random(&mut random).apply(grid)) {
        assert_eq!(canonical(&grid), Some(brute_force(&grid)), "{grid}");
    }
}

#[test]
fn isomorphs_share_one_form() {
    let mut random = Random::new(2, 0);
    let mut grids: Vec<_> = assorted(2000, &mut random).collect();
    for full in [most_symmetric_grid(), regular_grid(), random_full_grid(&mut random)] {
        grids.extend(patterns(&full));
    }
    for grid in grids {
        let form = canonical(&grid).unwrap();
        assert_eq!((canonical(&form), form.clues()), (Some(form), grid.clues()), "{grid}");
        for isomorph in (0..4).map(|_| Transform::random(&mut random).apply(&grid)) {
            assert!(form <= isomorph, "{isomorph}");
            assert_eq!(canonical(&isomorph), Some(form), "{isomorph}");
        }
    }
}

#[test]
fn isomorphic_puzzles_move_alike_with_their_solutions() {
    let mut random = Random::new(9, 0);
    let others: Vec<_> = (0..200).map(|_| random_full_grid(&mut random)).collect();
    for grid in others.into_iter().chain([most_symmetric_grid(), regular_grid()]) {
        let puzzle = keep(&grid, |_, _| random.below(3) == 0);
        let (disguise, forms) = (Transform::random(&mut random), full_minlex(&grid, Some(&puzzle)));
        assert_eq!(full_minlex(&disguise.apply(&grid), Some(&disguise.apply(&puzzle))), forms);
        assert_eq!(canonical(&forms.1.unwrap()), canonical(&puzzle));
    }
}

#[test]
fn every_clash_is_seen() {
    for (first, second) in Cell::all().flat_map(|a| Cell::all().map(move |b| (a, b))) {
        let mut grid = Grid::EMPTY;
        let digit = Some(Digit::from_index((first.index() + second.index()) % 9));
        grid.set(first, digit);
        grid.set(second, digit);
        assert_eq!(canonical(&grid).is_none(), grid.clash().is_some(), "{grid}");
    }
    assert!(Grid::from_valid_values([9; 81]).has_clash());
}

fn without(eliminations: &[(usize, usize)]) -> Marks {
    let mut marks = Marks::from(&Grid::EMPTY);
    for &(cell, digit) in eliminations {
        marks[Cell::from_index(cell)].remove(Digit::from_index(digit));
    }
    marks
}

#[test]
fn isomorphic_marks_share_one_form() {
    let mut random = Random::new(3, 0);
    let mut cases = vec![without(&[]), Marks::new([DigitSet::EMPTY; 81])];
    for grid in patterns(&most_symmetric_grid()).into_iter().chain(assorted(24, &mut random)) {
        let eliminations: Vec<_> = grid.givens().map(|(cell, digit)| (cell.index(), digit.index())).collect();
        cases.push(without(&eliminations));
    }
    cases.extend((0..50).map(|_| Marks::new(from_fn(|_| DigitSet::from_bits(random.below(512) as u16)))));
    for marks in cases {
        let form = canonical_marks(&marks);
        assert_eq!(canonical_marks(&form), form);
        assert_eq!(canonical_marks(&Transform::random(&mut random).apply_to_marks(&marks)), form);
    }
}

#[test]
fn the_form_of_marks_is_an_isomorph() {
    for grid in assorted(40, &mut Random::new(4, 0)) {
        assert_eq!(canonical(&canonical_marks(&Marks::from(&grid)).givens()), canonical(&grid));
    }
}

#[test]
fn marks_that_differ_keep_different_forms() {
    // A second cell relates to r1c1 in five ways, with the same digit or another; or it is r1c1 itself.
    let second = (0..81).flat_map(|cell| [(cell, 0), (cell, 1)]).filter(|&pair| pair != (0, 0));
    let forms: HashSet<_> = second.map(|pair| canonical_marks(&without(&[(0, 0), pair]))).collect();
    assert_eq!(forms.len(), 5 * 2 + 1);
}

#[test]
fn the_form_of_marks_keeps_its_meaning() {
    let form = canonical_marks(&without(&[(0, 0), (0, 4), (10, 4), (35, 2), (79, 0)]));
    let eliminated: Vec<_> = (0..729).filter(|&at| form.to_ascii()[at] == b'.').collect();
    assert_eq!(eliminated, [27, 28, 207, 416, 667]);
}
