//! Hints, and the wording of chains, checked by a reader that knows only the rules.

use super::ending::Ending;
use super::game::PlayerBoard;
use super::hint::Extent;
use super::rater::{NEVER, Rater};
use super::wording::ChainText;
use super::{Explanation, Language, Scale, Step};
use crate::engine::Solver;
use crate::generate::Generator;
use crate::grid::{Cell, Digit, DigitSet, Grid, Marks};

fn puzzles(count: u64) -> impl Iterator<Item = (Grid, Grid)> {
    Generator::new(11).puzzles(0..count).unwrap().map(|made| (*made.puzzle(), *made.solution()))
}

fn hint(puzzle: &Grid, digits: Option<Grid>, marks: Option<Marks>) -> Explanation {
    Rater::new().help(
        &puzzle.into(),
        PlayerBoard { digits, marks },
        Extent::NextPlacement,
        &mut Solver::new(),
        NEVER,
    )
}

/// Each blank's digits that no peer holds.
fn pencilled(grid: &Grid) -> Marks {
    let mut marks = Marks::from(grid);
    for (cell, digit) in grid.givens() {
        cell.peers().iter().for_each(|peer| marks[peer].remove(digit));
    }
    marks
}

/// Whether a single or a naked or hidden set is there among the candidates that `step` starts from.
fn stands_alone(step: &Step) -> bool {
    let cells = step.cells();
    let marks = |cell: Cell| step.candidates(cell).into_iter().collect::<DigitSet>();
    let union =
        |cells: &mut dyn Iterator<Item = Cell>| cells.fold(DigitSet::EMPTY, |all, cell| all | marks(cell));
    let own = union(&mut cells.iter().copied());
    let elsewhere = union(&mut step.figure().base.cells().iter().filter(|cell| !cells.contains(cell)));
    match step.name() {
        name if name.starts_with("naked") => own.len() == cells.len(),
        name if name.contains("hidden") => (own - elsewhere).len() >= cells.len(),
        "pointing" | "claiming" => {
            let (cell, digit) = step.eliminations()[0];
            !elsewhere.contains(digit) && cells.iter().all(|&it| cell.peers().contains(it))
        }
        _ => true,
    }
}

#[test]
fn following_hints_solves_the_puzzle_with_fewer_steps_than_the_walk_offers() {
    let (mut eliminating, mut dropped) = (0, 0);
    for (puzzle, solution) in puzzles(12) {
        let mut board = puzzle;
        while board != solution {
            let hint = hint(&puzzle, Some(board), None);
            let Ending::Placed(cell, digit) = hint.ending else { panic!("{puzzle} {board}") };
            assert_eq!((board.get(cell), solution.get(cell)), (None, Some(digit)));
            // The first step starts from what the player sees, and each later one from the step before.
            let mut seen = pencilled(&board);
            for step in hint.steps() {
                assert_eq!(step.grid(), &board);
                for cell in Cell::all().filter(|&cell| board.get(cell).is_none()) {
                    assert_eq!(step.candidates(cell).into_iter().collect::<DigitSet>(), seen[cell]);
                }
                assert!(stands_alone(step), "{board}: {}", step.text(Language::English));
                step.chain_texts(Language::English)
                    .inspect(|chain_texts| assert_follows(step, &chain_texts.chains[0], true));
                step.eliminations().into_iter().for_each(|(cell, digit)| seen[cell].remove(digit));
                assert!(Cell::all().all(|cell| seen[cell].contains(solution.get(cell).unwrap())));
            }
            if hint.steps().len() > 1 {
                let walk = Rater::new().explain(&board);
                eliminating += 1;
                dropped += walk.steps().iter().position(|step| !step.placements().is_empty()).unwrap() + 1
                    - hint.steps().len();
            }
            board.set(cell, Some(digit));
        }
    }
    assert!(eliminating > 0 && dropped > 0, "{eliminating} {dropped}");
}

#[test]
fn every_wrong_entry_is_named_and_none_is_built_on() {
    for (puzzle, solution) in puzzles(6) {
        let blanks: Vec<Cell> = Cell::all().filter(|&cell| puzzle.get(cell).is_none()).collect();
        let (mut digits, mut marks) = (Grid::EMPTY, pencilled(&puzzle));
        digits.set(blanks[0], solution.get(blanks[0]));
        digits.set(blanks[3], Digit::new(solution.get(blanks[3]).unwrap().get() % 9 + 1));
        marks[blanks[9]] = DigitSet::ALL - DigitSet::only(solution.get(blanks[9]).unwrap());
        marks[blanks[10]] = DigitSet::EMPTY;
        let hint = hint(&puzzle, Some(digits), Some(marks));
        assert!(hint.steps().is_empty());
        assert_eq!(hint.ending_cells().iter().collect::<Vec<_>>(), [blanks[3], blanks[9]]);
    }
}

#[test]
fn a_last_mark_is_not_a_placed_digit() {
    for (puzzle, solution) in puzzles(6) {
        let mut marks = pencilled(&puzzle);
        let cell = Cell::all()
            .filter(|&cell| puzzle.get(cell).is_none())
            .max_by_key(|&cell| marks[cell].len())
            .unwrap();
        marks[cell] = DigitSet::only(solution.get(cell).unwrap());
        let with_puzzle = hint(&puzzle, None, Some(marks));
        let alone =
            Rater::new().help(&marks, PlayerBoard::default(), Extent::NextStep, &mut Solver::new(), NEVER);
        for hint in [with_puzzle, alone] {
            let [step] = hint.steps() else { panic!("{puzzle}") };
            assert_eq!((step.grid().get(cell), step.name()), (None, "naked-single"));
            assert_eq!(marks[step.placements()[0].0].len(), 1);
        }
    }
}

/// Checks each single link of `chain` against the step's candidates and the links that it cites.
fn assert_follows(step: &Step, chain: &ChainText, is_outermost: bool) {
    for branch in &chain.branches {
        assert_eq!(branch[0].cause, "assumption");
        for (index, link) in branch.iter().enumerate().skip(1) {
            assert!(
                link.reasons.iter().all(|&reason| reason < index)
                    && link.text.contains(&link.cell.to_string())
            );
            let cites = |cell, digit, holds| {
                link.reasons
                    .iter()
                    .any(|&at| (branch[at].cell, branch[at].digit, branch[at].holds) == (cell, digit, holds))
            };
            let is_out = |cell, digit| {
                !is_outermost || !step.candidates(cell).contains(&digit) || cites(cell, digit, false)
            };
            let mut rest_of_unit = link.units[0].cells().iter().filter(|&cell| cell != link.cell);
            let mut other_digits = Digit::all().filter(|&digit| digit != link.digit);
            let follows = match link.cause {
                "same-cell" => !link.holds && other_digits.any(|digit| cites(link.cell, digit, true)),
                "same-unit" => !link.holds && rest_of_unit.any(|cell| cites(cell, link.digit, true)),
                "last-candidate" => link.holds && other_digits.all(|digit| is_out(link.cell, digit)),
                "last-place" => link.holds && rest_of_unit.all(|cell| is_out(cell, link.digit)),
                _ => !link.holds,
            };
            assert!(follows, "{}: {}", step.grid(), link.text);
        }
    }
}

#[test]
fn each_link_of_a_chain_follows_from_those_that_it_cites() {
    let mut forms = std::collections::BTreeSet::new();
    let puzzles = [
        ".92........6.93...5..6...8.....5....21..785..4.....87.....6.......7.1..21..4..93.",
        "3..1.4....6.8..7.3.8........9.....1.1.....3.....61...972..58..6..3.....2....2..5.",
        "193586274762491583845...169..916.3.83......91.81.....793..15.42..8.43.1551472..36",
    ];
    for puzzle in puzzles {
        for step in Rater::new().with_scale(Scale::Classic).explain(&puzzle.parse().unwrap()).steps() {
            let Some(chain_texts) = step.chain_texts(Language::English) else { continue };
            chain_texts
                .chains
                .iter()
                .enumerate()
                .for_each(|(number, chain)| assert_follows(step, chain, number == 0));
            assert_eq!(
                step.chain_texts(Language::Spanish).unwrap().chains[0].branches.len(),
                chain_texts.chains[0].branches.len()
            );
            forms.insert(chain_texts.chains[0].form);
        }
    }
    assert!(["contradiction", "cycle", "unit"].iter().all(|form| forms.contains(form)), "{forms:?}");
}
