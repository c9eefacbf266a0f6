//! Verdicts and accuracy.

use super::job::Score;
use super::verdict::AnswerVerdict::{BreaksRule, ChangedGiven, Correct, Incomplete, NoAnswer};
use ninefold_core::engine::Solver;
use ninefold_core::grid::{Grid, Marks};
use ninefold_core::random::Random;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn changed(changes: &[(usize, &str)]) -> String {
    let mut text = SOLUTION.to_owned();
    changes.iter().for_each(|&(cell, digit)| text.replace_range(cell..=cell, digit));
    text
}

#[test]
fn a_blank_outranks_a_changed_given_which_outranks_a_broken_rule() {
    for (answer, verdict, right, detail) in [
        (changed(&[]), Correct, 51, ""),
        (changed(&[(2, "1")]), BreaksRule, 50, "two 1s in row 1: r1c3 and r1c8"),
        (changed(&[(80, "1")]), ChangedGiven, 51, "contradicts a given: r9c9 is 1, but the puzzle gives 9"),
        (changed(&[(0, "1"), (2, "1"), (78, "0")]), Incomplete, 49, "r9c7 is blank"),
        ("no idea".into(), NoAnswer, 0, "no grid in the text"),
    ] {
        let scored = Score::judge(&PUZZLE.parse().unwrap(), &answer);
        assert_eq!((scored.verdict(), scored.detail()), (verdict, detail));
        assert_eq!(scored.cell_accuracy(), Some(f64::from(right) / 51.0), "{verdict}");
    }
}

#[test]
fn a_puzzle_with_no_solution_has_no_accuracy() {
    let scored = Score::judge(&PUZZLE.replacen('.', "1", 1).parse().unwrap(), &changed(&[(2, "1")]));
    assert_eq!((scored.verdict(), scored.cell_accuracy()), (BreaksRule, None));
}

#[test]
fn with_several_solutions_each_is_correct_and_accuracy_is_by_the_closest() {
    let puzzle: Grid =
        "............2....8.1..75..9..345..7....69.4838...325..2.491.......5.....1....6..5".parse().unwrap();
    let mut solutions = Vec::new();
    Solver::new().with_limit(1000).for_each_solution(&Marks::from(&puzzle), &mut |solution| {
        solutions.push(*solution);
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(solutions.len(), 42);
    assert!(
        solutions.iter().all(|solution| Score::judge(&puzzle, &solution.to_string()).verdict() == Correct)
    );

    let (mut random, blanks) =
        (Random::new(1, 0), Vec::from_iter((0..81).filter(|&cell| puzzle.values()[cell] == 0)));
    for slips in [1, 1, 2, 3, 5, 8, 20, 40, 200, 200] {
        let mut answer = *solutions[random.below(solutions.len())].values();
        (0..slips).for_each(|_| answer[blanks[random.below(blanks.len())]] = random.below(10) as u8);
        let right =
            |solution: &Grid| blanks.iter().filter(|&&cell| solution.values()[cell] == answer[cell]).count();
        let closest = solutions.iter().map(right).max().unwrap() as f64 / blanks.len() as f64;
        assert_eq!(
            Score::judge(&puzzle, &Grid::from_valid_values(answer).to_string()).cell_accuracy(),
            Some(closest)
        );
    }
}
