//! Chains checked link by link against the rules, and steps against the reference's.

use std::cell::Cell as Counter;

use super::family::Family;
use super::finder::ChainFinder;
use super::test_checker::check_step;
use crate::engine::Solver;
use crate::generate::Generator;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid};
use crate::logic::board::LogicBoard;
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::rater::{NEVER, Rater};
use crate::logic::rating::{Difficulty, Rating, Scale};
use crate::logic::technique::Technique;
use crate::logic::walk::Walk;

/// Whole paths by Sukaku Forge 0.6, chosen to hold every kind of advanced step. After a line
/// `puzzle GRID SCALE ER/EP/ED`, each line is a rating, a name, a chain's length or `-`, and the effects.
const PATHS: &str = include_str!("../../../../../tests/fixtures/rated-steps.txt");

const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn solution_of(puzzle: &Grid) -> Grid {
    *Solver::new().solve(puzzle).solution().unwrap()
}

/// A step as the reference's paths have it, without its name.
fn notation(board: &LogicBoard, step: &Deduction) -> String {
    let length =
        if let Pattern::Chain(chain) = &step.pattern { chain.length.to_string() } else { "-".into() };
    let lost = step.effect.eliminated(board);
    let of_cell =
        |cell| lost.digits_at(cell).iter().fold(format!("{cell}-"), |text, digit| format!("{text}{digit}"));
    let placed = step.effect.placement().map(|(cell, digit)| format!("{cell}={digit}"));
    let effects: Vec<String> = lost.cells().iter().map(of_cell).chain(placed).collect();
    format!("{} {length} {}", step.rating, effects.join(" "))
}

/// The basic steps are taken from the reference, as equal ones come in another order there.
#[test]
fn each_advanced_step_is_the_references() {
    let mut lines = PATHS.lines();
    while let Some(title) = lines.next() {
        let title: Vec<&str> = title.split(' ').collect();
        let (puzzle, scale): (Grid, Scale) = (title[1].parse().unwrap(), title[2].parse().unwrap());
        let rater = Rater::new().with_scale(scale).with_ceiling(Rating::MAX);
        let (mut walk, solution) =
            (Walk::new(LogicBoard::new(&puzzle), rater, NEVER).explaining(), solution_of(&puzzle));
        for line in lines.by_ref().take_while(|line| !line.is_empty()) {
            let fields: Vec<&str> = line.split(' ').collect();
            if fields[0].parse::<Rating>().unwrap().tenths() >= 54 {
                let step = walk.find().unwrap();
                assert_eq!(
                    notation(&walk.board, &step),
                    format!("{} {}", fields[0], fields[2..].join(" ")),
                    "{title:?}"
                );
                check_step(&walk.board, &step, &solution);
            }
            for effect in fields[3..].iter().map(|effect| effect.as_bytes()) {
                let cell = Cell::new(effect[1] - b'0', effect[3] - b'0').unwrap();
                let digits: DigitSet =
                    effect[5..].iter().filter_map(|byte| Digit::new(byte - b'0')).collect();
                match effect[4] {
                    b'=' => walk.board.place(cell, digits.first().unwrap()),
                    _ => walk.board.eliminate(CellSet::only(cell), digits),
                }
            }
        }
        assert_eq!(walk.board.grid(), &solution);
    }
}

fn check_seeded_puzzles(count: u64) {
    for made in Generator::new(9).with_difficulty(Difficulty::Diabolical).puzzles(0..count).unwrap() {
        let scale = Scale::ALL[made.index() as usize % 2];
        let mut walk =
            Walk::new(LogicBoard::new(made.puzzle()), Rater::new().with_scale(scale), NEVER).explaining();
        while let Some(step) = walk.find() {
            if !step.technique.is_basic() {
                check_step(&walk.board, &step, made.solution());
            }
            step.effect.apply(&mut walk.board);
        }
        assert!(!walk.board.is_full() || walk.board.grid() == made.solution());
    }
}

#[test]
fn every_advanced_step_is_true_and_every_link_follows() {
    check_seeded_puzzles(1500);
}

#[test]
#[ignore = "takes a minute"]
fn the_same_holds_for_many_more_puzzles() {
    check_seeded_puzzles(30_000);
}

/// Chains then meet what easier techniques would have removed, such as cells with one candidate.
#[test]
fn each_advanced_technique_is_sound_with_no_other() {
    for made in Generator::new(10).puzzles(0..4).unwrap() {
        for &technique in Technique::ALL.iter().filter(|technique| !technique.is_basic()) {
            let alone = Rater::new().with_techniques(&[technique]).with_ceiling(Rating::MAX);
            let mut walk = Walk::new(LogicBoard::new(made.puzzle()), alone, NEVER).explaining();
            for _ in 0..if technique == Technique::NestedChain { 2 } else { 20 } {
                let Some(step) = walk.find() else { break };
                assert_eq!(step.technique, technique);
                check_step(&walk.board, &step, made.solution());
                step.effect.apply(&mut walk.board);
            }
        }
    }
}

/// No quick puzzle needs the higher levels, so they are asked for directly.
#[test]
fn every_level_of_nesting_is_sound() {
    let puzzle: Grid =
        "..6.1.79.7...2...5......4.........3...7...8..8..9456.7..96........1..26...85.7...".parse().unwrap();
    let (solution, below_8) = (solution_of(&puzzle), Rater::new().with_ceiling(Rating::from_tenths(79)));
    let mut walk = Walk::new(LogicBoard::new(&puzzle), below_8, NEVER);
    while let Some(step) = walk.find() {
        step.effect.apply(&mut walk.board);
    }
    for (scale, levels) in [(Scale::Sukaku, 0..6), (Scale::Classic, 3..4)] {
        let mut finder = ChainFinder::new(Rater::new().with_scale(scale), NEVER);
        for &family in &Family::nested(scale)[levels] {
            check_step(&walk.board, &finder.find(family, &walk.board, true).unwrap(), &solution);
        }
    }
}

#[test]
fn a_board_with_nearly_all_its_candidates_is_searched_too() {
    let (solution, mut board) = (solution_of(&HARD.parse().unwrap()), LogicBoard::new(&Grid::EMPTY));
    // Two cells with the same two candidates keep those from the rest of their row.
    let pair: Vec<(Cell, Digit)> = solution.givens().take(2).collect();
    let (cells, digits): (CellSet, DigitSet) =
        (pair.iter().map(|it| it.0).collect(), pair.iter().map(|it| it.1).collect());
    board.eliminate(cells, DigitSet::ALL - digits);
    let mut finder = ChainFinder::new(Rater::new(), NEVER);
    for family in [Family::Simple, Family::Dynamic] {
        check_step(&board, &finder.find(family, &board, true).unwrap(), &solution);
    }
}

#[test]
fn an_interrupt_is_heeded_at_once_even_within_a_nested_chain() {
    let board = LogicBoard::new(&HARD.parse().unwrap());
    for patience in [0, 1, 40] {
        let asked = Counter::new(0);
        let interrupt = || asked.replace(asked.get() + 1) >= patience;
        let level_4 = Family::nested(Scale::Classic)[2];
        assert!(ChainFinder::new(Rater::new(), &interrupt).find(level_4, &board, false).is_none());
        assert_eq!(asked.get(), patience + 1);
    }
    assert_eq!(Rater::new().rate_until(board.grid(), || true), None);
}
