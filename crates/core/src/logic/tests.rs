//! Properties of every step, checked against the plain solver.

use super::board::LogicBoard;
use super::ending::Ending;
use super::technique_finder::TechniqueFinder;
use super::units::Scope;
use super::walk::Walk;
use super::*;
use crate::canon::Transform;
use crate::engine::{Solver, Status, reference};
use crate::generate::Generator;
use crate::grid::{Cell, Digit, DigitSet, Grid, Marks, Unit};
use crate::random::Random;

/// Positions in which a technique comes up at once, as some are too rare to meet by chance.
const RARE: [&str; 25] = [
    ".......8.9...8....8.523.4...5.8...744713.5896.8.....52548.1.9......4.7.87.36.8.4.", // full-house
    ".......8.9...8....8.523.4...5.8...7447...5..6.......5254..1.9......4.7.8..36.8.4.", // hidden-single
    ".....381.....613..31.28..6.6841729357293..681531.9.7242...371..173.2.....95.1.273", // direct-pointing
    "........33184576295.7.3.....8..13.6...36.8.91176.94.3..3.......6..9..3.....34.9.6", // direct-hidden-pair
    "...........8.....9...629..5.8.361.5...1.9.6326....219835.9...41....4..7..7..1....", // naked-single
    "......954...9.....925.47....5.4...39.8..9...5.9.56.7........5..5.13....87.91..4..", // direct-hidden-triple
    "...61.7...3.89...19..42......975213...53864..2.3149.75.5..78.6.397.64.1..2..31..7", // pointing
    "963.4..57851.73.49247.9..315123689743984271654769..3...84..97.3.297345..735.8.49.", // claiming
    ".1.8..79...634..2....95..3...51...7.4.753..8.1..79..6...9473612671285943...619857", // naked-pair
    ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.", // x-wing
    "6...2.381142583796.386..542..183...9.6..5713838.9......1.34....573198624.....5.13", // hidden-pair
    ".6.3914252148567..593472186.2591.647....4..524...25..1..2134.68.4.58721....269.74", // naked-triple
    "..5..7..6..6..1.5..84569.72.9.476521642158..751792368445.712.69269384715..169524.", // swordfish
    "..7...96.5...9.371...7.3.4........2427.5...83..4.3..9.423....1.895471236761328459", // hidden-triple
    "...314...54.692.31.3.5876..7.4256.13...4.82.....1.9...4769231589138654..852741369", // skyscraper
    ".37861...198425637.56973.1.9....4...7856.214.64318.2.55.924.3818.43...2.3....8...", // two-string-kite
    ".76.58.122..7.6......3.27..16..238578325.7..1.576812.3791835.2..4.269178628174539", // turbot-fish
    "547...326.9.357148813264597....1.6.3.6...34.1371645289.3....965.....673.....3981.", // grouped-links
    "453872916981564.3.627319845..8296.5.53.781.9.2.94351.....9.7.2...21.3..9395628471", // xy-wing
    "....8.7.46279435814.8.579.62.4.1.357..1.7.642.76.2419886543127914.79.86.7...6841.", // xyz-wing
    "........5..586..9118954726353...461749.71.5.8.17..5..975..2.9.4964378152.21459.76", // unique-rectangle
    "8192753467254...9.3..9815271.769.2549.251.76365.7.29..47815963229.3.7..55..82..79", // unique-loop
    "..5.89216...6..53.......74.....179.2.8.9.64.1...54.6.3.1..6.394.6..9.12.9.3...86.", // naked-quad
    "1...9.578.89....4....8...9.9...3.854..814936734..859124.39...8.8.2.1.739.9.3.842.", // jellyfish
    "935648217218739465476215839...4.6..2.............9.57.897521643563984721124367958", // hidden-quad
];

/// Isomorphs of the rare positions, then `count` minimal puzzles.
fn puzzles(seed: u64, count: u64) -> Vec<Grid> {
    let isomorph = |(index, text): (u64, &&str)| Transform::seeded(seed, index).apply(&text.parse().unwrap());
    let minimal = Generator::new(seed).puzzles(0..count).unwrap().map(|made| *made.puzzle());
    (0..).zip(RARE.iter().cycle().take(4 * RARE.len())).map(isomorph).chain(minimal).collect()
}

fn pick<T: Copy>(random: &mut Random, items: impl Iterator<Item = T>) -> T {
    let items: Vec<T> = items.collect();
    items[random.below(items.len())]
}

/// Every step makes progress, and holds in each of `solutions`.
#[track_caller]
fn assert_true_in(solutions: &[Grid], explanation: &Explanation) {
    for step in explanation.steps() {
        let (placements, eliminations) = (step.placements(), step.eliminations());
        assert_ne!(placements.is_empty(), eliminations.is_empty());
        assert!(
            placements
                .iter()
                .chain(&eliminations)
                .all(|(cell, digit)| step.candidates(*cell).contains(digit))
        );
        for solution in solutions {
            let is_true = |&(cell, digit): &(Cell, Digit)| solution.get(cell) == Some(digit);
            let is_sound = placements.iter().all(is_true) && !eliminations.iter().any(is_true);
            assert!(is_sound, "{}: {}", explanation.givens, step.text(Language::English));
        }
    }
}

#[test]
fn no_step_removes_a_true_digit_or_places_a_false_one() {
    let mut unused = Technique::ALL.to_vec();
    unused.retain(|technique| technique.is_basic());
    for puzzle in puzzles(1, 2000) {
        let (explanation, solutions) = (explain(&puzzle), reference::solutions(&puzzle, 1));
        assert_true_in(&solutions, &explanation);
        assert_eq!(explanation.solution(), solutions.first());
        unused
            .retain(|&technique| explanation.steps().iter().all(|step| step.technique() != Some(technique)));
    }
    // Wherever direct claiming applies, an earlier technique does too.
    assert_eq!(unused, [Technique::DirectClaiming]);
}

#[test]
fn the_rating_is_the_hardest_step_of_the_explanation() {
    for puzzle in puzzles(2, 300) {
        let (assessment, explanation) = (rate(&puzzle), explain(&puzzle));
        let logical: Vec<&Step> =
            explanation.steps().iter().take_while(|step| step.name() != "search").collect();
        assert_eq!(assessment.steps(), logical.len());
        assert_eq!(assessment.is_beyond(), logical.len() < explanation.steps().len());
        let hardest = logical.iter().filter_map(|step| step.rating()).max();
        assert_eq!(assessment.rating(), if assessment.is_beyond() { None } else { hardest });
        for step in &logical {
            assert!(step.technique().unwrap().ratings().any(|rating| Some(rating) == step.rating()));
        }
    }
}

#[test]
fn each_sentence_names_its_cells_in_both_languages() {
    for explanation in puzzles(3, 40).iter().map(explain) {
        for step in explanation.steps() {
            let texts = [Language::English, Language::Spanish].map(|language| step.text(language));
            assert_ne!(texts[0], texts[1]);
            let changed = [step.placements(), step.eliminations()].concat();
            for cell in step.cells().into_iter().chain(changed.iter().map(|&(cell, _)| cell)) {
                assert!(texts.iter().all(|text| text.contains(&cell.to_string())), "{cell}: {texts:?}");
            }
        }
    }
}

#[test]
fn steps_in_an_ambiguous_puzzle_hold_in_every_solution() {
    let mut random = Random::new(4, 0);
    for mut puzzle in puzzles(4, 200).into_iter().skip(4 * RARE.len()) {
        puzzle.set(pick(&mut random, puzzle.givens()).0, None);
        let explanation = explain(&puzzle);
        assert_true_in(&reference::solutions(&puzzle, 40), &explanation);
        let Ending::Several([one, other]) = &explanation.ending else { panic!("{puzzle} is not minimal") };
        assert!(one != other && one.solves(&puzzle) && other.solves(&puzzle));
        assert!(
            explanation.steps().iter().all(|step| !["search", "unique-rectangle"].contains(&step.name()))
        );
    }
}

#[test]
fn a_wrong_digit_leads_to_a_dead_end() {
    let (mut random, mut searched) = (Random::new(5, 0), 0);
    for mut puzzle in puzzles(5, 200) {
        let (board, solution) = (LogicBoard::new(&puzzle), reference::solutions(&puzzle, 1)[0]);
        let cell = pick(&mut random, Cell::all().filter(|&cell| board.candidates(cell).len() > 1));
        puzzle.set(cell, board.candidates(cell).iter().find(|&digit| solution.get(cell) != Some(digit)));
        let explanation = explain(&puzzle);
        assert_eq!(explanation.assessment().status(), Status::Unsolvable);
        let last = &explanation.ending_figures()[0];
        match explanation.ending {
            Ending::NoCandidate(cell) => {
                assert!(last.grid.get(cell).is_none() && last.marks[cell].is_empty())
            }
            Ending::NoPlace(unit, digit) => {
                let has_it = |cell| last.grid.get(cell) == Some(digit) || last.marks[cell].contains(digit);
                assert!(!unit.cells().iter().any(has_it));
            }
            ref other => panic!("{puzzle} ends in {other:?}"),
        }
        searched += usize::from(explanation.steps().iter().any(|step| step.name() == "search"));
    }
    assert!(searched > 0);
}

#[test]
fn pencil_marks_are_kept_and_solved_truly() {
    let mut random = Random::new(6, 0);
    for puzzle in puzzles(6, 300) {
        let (mut marks, solutions) = (Marks::from(&puzzle), reference::solutions(&puzzle, 1));
        for _ in 0..60 {
            let (cell, digit) = (pick(&mut random, Cell::all()), pick(&mut random, Digit::all()));
            marks[cell] -= DigitSet::only(digit) - solutions[0].get(cell).into_iter().collect();
        }
        let explanation = Rater::new().explain_marks(&marks, &Solver::new().solve_marks(&marks), NEVER);
        assert_true_in(&solutions, &explanation);
        assert_eq!(explanation.solution(), solutions.first());
        assert!(Cell::all().all(|cell| (explanation.first_figure().marks[cell] - marks[cell]).is_empty()));
    }
}

#[test]
fn any_choice_of_techniques_is_sound_and_skips_nothing() {
    let mut random = Random::new(7, 0);
    for puzzle in puzzles(7, 60) {
        let solution = reference::solutions(&puzzle, 1)[0];
        let allowed: TechniqueSet = Technique::ALL.iter().copied().filter(|_| random.below(4) > 0).collect();
        let mut walk = Walk::new(LogicBoard::new(&puzzle), Rater::new().with_set(allowed), NEVER);
        while let Some(deduction) = walk.find() {
            assert!(allowed.contains(deduction.technique));
            let afresh = Walk::new(walk.board.clone(), Rater::new().with_set(allowed), NEVER).find();
            assert_eq!(format!("{:?}", Some(&deduction)), format!("{afresh:?}"));
            deduction.effect.apply(&mut walk.board);
        }
        let mut finder = TechniqueFinder::new(Rater::new().with_set(allowed), NEVER);
        for &technique in Technique::ALL.iter().filter(|&&it| it.is_basic() && allowed.contains(it)) {
            assert!(finder.find(technique, &walk.board, Scope::EVERYTHING).is_none());
        }
        for (cell, digit) in solution.givens() {
            assert!(
                walk.board.grid().get(cell) == Some(digit) || walk.board.candidates(cell).contains(digit)
            );
        }
        assert_views_agree(&walk.board);
    }
}

fn assert_views_agree(board: &LogicBoard) {
    for (unit, digit) in Unit::all().flat_map(|unit| Digit::all().map(move |digit| (unit, digit))) {
        let places = unit.cells().iter().filter(|&cell| board.candidates(cell).contains(digit)).collect();
        assert_eq!(board.cells_with(digit) & unit.cells(), places);
        assert_eq!(units::cells_at(unit, board.places(unit, digit)), places);
        assert_eq!(
            board.units_with_one_place()[digit.index()].iter().any(|one| one == unit),
            places.len() == 1
        );
    }
}
