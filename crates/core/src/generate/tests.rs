//! The generator and the minimiser, held against the plain solver.

use std::collections::HashSet;
use std::time::Instant;

use super::*;
use crate::engine::{Status, reference};
use crate::grid::{Cell, CellSet, Grid};
use crate::logic::{self, Difficulty, Rater, Rating, Scale, Technique};
use crate::random::Random;

fn make(generator: &Generator, indices: std::ops::Range<u64>) -> Vec<Generated> {
    generator.puzzles(indices).unwrap().collect()
}

fn clues(puzzle: &Grid) -> CellSet {
    puzzle.givens().map(|(cell, _)| cell).collect()
}

fn without(mut puzzle: Grid, cells: CellSet) -> Grid {
    cells.iter().for_each(|cell| puzzle.set(cell, None));
    puzzle
}

fn is_unique(puzzle: &Grid) -> bool {
    reference::solutions(puzzle, 2).len() == 1
}

#[track_caller]
fn assert_sound(made: &Generated, symmetry: Symmetry) {
    assert_eq!(reference::solutions(made.puzzle(), 2), [*made.solution()]);
    assert_eq!(symmetry.gap(made.puzzle().values()), None);
}

#[track_caller]
fn assert_minimal(puzzle: &Grid, symmetry: Symmetry) {
    for leader in symmetry.leaders(clues(puzzle)) {
        assert!(!is_unique(&without(*puzzle, symmetry.orbit(leader))), "{puzzle} does not need {leader}");
    }
}

fn tenths(lowest: u8, highest: u8) -> std::ops::RangeInclusive<Rating> {
    Rating::from_tenths(lowest)..=Rating::from_tenths(highest)
}

/// The definition of a puzzle with no goal, with none of the shortcuts.
#[test]
fn a_puzzle_is_what_the_plain_solver_would_dig() {
    for symmetry in Symmetry::ALL {
        for made in make(&Generator::new(11).with_symmetry(symmetry), 0..8) {
            let seed = PuzzleRequest { symmetry, ..PuzzleRequest::default() }.mixed_into(11, 81);
            let mut random = Random::new(seed, made.index());
            let solution = fill::fill(&mut random);
            let mut order: Vec<Cell> = symmetry.leaders(CellSet::ALL).collect();
            random.shuffle(&mut order);
            let puzzle = order.iter().rev().fold(solution, |puzzle, &leader| {
                Some(without(puzzle, symmetry.orbit(leader))).filter(is_unique).unwrap_or(puzzle)
            });
            assert_eq!((made.puzzle(), made.solution()), (&puzzle, &full_grid(seed, made.index())));
            assert_sound(&made, symmetry);
        }
    }
}

#[test]
fn puzzles_are_unique_minimal_and_all_different() {
    let all = make(&Generator::new(12), 0..dig::LOCKSTEP as u64 + 50);
    assert!(all.iter().map(Generated::index).eq(0..dig::LOCKSTEP as u64 + 50));
    assert_eq!(all.iter().map(Generated::solution).collect::<HashSet<_>>().len(), all.len());
    all.iter().step_by(7).for_each(|made| assert_sound(made, Symmetry::None));
    all.iter().step_by(300).for_each(|made| assert_minimal(made.puzzle(), Symmetry::None));
}

#[test]
fn a_puzzle_does_not_depend_on_those_made_with_it() {
    let plain = Generator::new(13);
    for generator in [
        plain.clone(),
        plain.clone().with_clues(20..=20),
        plain.clone().with_technique(Technique::XWing),
        plain.clone().with_rating(tenths(91, 119)),
        plain.clone().with_pattern(pattern_of(24)),
        plain.with_solutions(5..=5),
    ] {
        let together = make(&generator, 0..5);
        let apart: Vec<_> = (0..5).flat_map(|index| make(&generator, index..index + 1)).collect();
        assert_eq!(together, apart);
    }
}

#[test]
fn the_last_indices_and_empty_ranges_work() {
    assert_eq!(make(&Generator::new(u64::MAX), u64::MAX - 2..u64::MAX).len(), 2);
    assert_eq!(make(&Generator::new(0), 5..5), []);
}

#[test]
fn few_clues_are_reached_by_minimal_puzzles() {
    for (symmetry, most) in [(Symmetry::None, 20), (Symmetry::Rotate180, 23), (Symmetry::Rotate90, 24)] {
        for made in make(&Generator::new(14).with_symmetry(symmetry).with_clues(0..=most), 0..2) {
            assert!(made.puzzle().clues() <= most);
            assert_sound(&made, symmetry);
            assert_minimal(made.puzzle(), symmetry);
        }
    }
}

#[test]
fn many_clues_spread_over_their_range() {
    for symmetry in Symmetry::ALL {
        let all = make(&Generator::new(15).with_symmetry(symmetry).with_clues(36..=41), 0..100);
        all.iter().for_each(|made| assert_sound(made, symmetry));
        let counts: HashSet<usize> = all.iter().map(|made| made.puzzle().clues()).collect();
        assert_eq!(
            counts,
            (36..=41).filter(|&count| symmetry != Symmetry::Rotate90 || count % 4 <= 1).collect()
        );
    }
}

#[test]
fn every_difficulty_is_met() {
    for difficulty in Difficulty::ALL {
        for made in make(&Generator::new(16).with_difficulty(difficulty), 0..5) {
            assert_sound(&made, Symmetry::None);
            assert_eq!(logic::rate(made.puzzle()).difficulty(), Some(difficulty));
        }
    }
}

#[test]
fn an_easy_puzzle_has_no_clue_that_it_could_lose_and_stay_easy() {
    let is_easy = |puzzle: Grid| logic::rate(&puzzle).difficulty() == Some(Difficulty::Easy);
    for symmetry in [Symmetry::None, Symmetry::Rotate90] {
        for made in make(&Generator::new(25).with_difficulty(Difficulty::Easy).with_symmetry(symmetry), 0..5)
        {
            assert_sound(&made, symmetry);
            assert!(is_easy(*made.puzzle()));
            let mut leaders = symmetry.leaders(clues(made.puzzle()));
            assert!(leaders.all(|leader| !is_easy(without(*made.puzzle(), symmetry.orbit(leader)))));
        }
    }
}

#[test]
fn very_hard_puzzles_are_minimal_and_in_their_range() {
    for (wanted, scale) in [(tenths(92, 93), Scale::Sukaku), (tenths(97, 119), Scale::Classic)] {
        let generator = Generator::new(26).with_rating(wanted.clone()).with_scale(scale);
        let (all, rater) = (make(&generator, 0..2), Rater::new().with_scale(scale).with_ceiling(Rating::MAX));
        assert_ne!(all[0].solution(), all[1].solution());
        for made in &all {
            assert_sound(made, Symmetry::None);
            assert_minimal(made.puzzle(), Symmetry::None);
            assert!(wanted.contains(&rater.rate(made.puzzle()).rating().unwrap()));
        }
    }
}

/// The pattern of the first puzzle with so many clues.
fn pattern_of(count: usize) -> Pattern {
    Pattern(clues(make(&Generator::new(27).with_clues(count..=count), 0..1)[0].puzzle()))
}

#[test]
fn a_drawn_pattern_is_read_whole_or_refused() {
    let parse = |text: String| text.parse::<Pattern>().map(|pattern| pattern.to_string());
    let fault = |text: String| parse(text).unwrap_err().to_string();
    let rows = "x--x--x--\n".repeat(8);
    for title in ["My heart", "Butterfly", "Pattern-1", "# my heart1", "A B C D E F G H I"] {
        assert_eq!(parse(format!("{title}\n{rows}---------")).unwrap(), "x..x..x..".repeat(8) + ".........");
        assert!(fault(format!("{title}\n{rows}")).contains("has 72"));
    }
    for short_row in ["x--x--x-", "........", "#..#..#."] {
        assert!(fault(format!("1 2 3 4 5 6 7 8 9\n{rows}{short_row}")).contains("line 10"));
    }
    assert_eq!(parse("x..x..x..\n---------\n".repeat(9)).unwrap(), "x..x..x..".repeat(9));
    assert!(fault("123456789".repeat(9)).contains("no blank"));
}

#[test]
fn a_pattern_is_kept_exactly() {
    for (count, wanted) in
        [(22, tenths(0, 119)), (24, tenths(85, 119)), (25, tenths(91, 119)), (50, tenths(12, 12))]
    {
        let pattern = pattern_of(count);
        for made in make(&Generator::new(28).with_pattern(pattern).with_rating(wanted.clone()), 0..2) {
            assert_sound(&made, Symmetry::None);
            assert_eq!(clues(made.puzzle()), pattern.0);
            assert!(
                wanted
                    .contains(&Rater::new().with_ceiling(Rating::MAX).rate(made.puzzle()).rating().unwrap())
            );
        }
    }
}

#[test]
fn solutions_are_as_many_as_was_asked_and_said() {
    let new = || Generator::new(29);
    for (generator, wanted, count) in [
        (new(), 2..=16, 60),
        (new(), 7..=7, 5),
        (new(), 300..=u64::MAX, 2),
        (new().with_clues(19..=19), 2..=4, 2),
        (new().with_clues(45..=45).with_symmetry(Symmetry::Mirror), 3..=5, 5),
        (new().with_pattern(pattern_of(24)), 10..=20, 5),
    ] {
        let all = make(&generator.with_solutions(wanted.clone()), 0..count);
        for made in &all {
            let solutions = reference::solutions(made.puzzle(), 100_000);
            assert!(solutions.contains(made.solution()) && wanted.contains(&made.solutions()));
            assert_eq!(solutions.len() as u64, made.solutions());
        }
        assert!(count < 60 || all.iter().map(Generated::solutions).collect::<HashSet<_>>().len() > 10);
    }
}

#[test]
fn options_combine() {
    let generator = Generator::new(17).with_symmetry(Symmetry::Mirror).with_clues(34..=36);
    for made in make(&generator.with_rating(tenths(30, 40)).with_difficulty(Difficulty::Hard), 0..3) {
        assert_sound(&made, Symmetry::Mirror);
        assert!((34..=36).contains(&made.puzzle().clues()));
        assert!(tenths(30, 40).contains(&logic::rate(made.puzzle()).rating().unwrap()));
    }
}

#[test]
fn a_needed_technique_is_the_hardest_step() {
    use Technique::*;
    for technique in [FullHouse, HiddenSingle, NakedSingle, HiddenTriple, Skyscraper, XyWing, UniqueLoop] {
        for made in make(&Generator::new(18).with_technique(technique), 0..1) {
            assert_sound(&made, Symmetry::None);
            assert_eq!(logic::rate(made.puzzle()).technique(), Some(technique));
        }
    }
}

#[test]
fn rare_puzzles_are_not_near_copies() {
    let all = make(&Generator::new(19).with_technique(Technique::Swordfish), 0..4);
    for (k, made) in all.iter().enumerate() {
        assert_eq!(logic::rate(made.puzzle()).technique(), Some(Technique::Swordfish));
        for other in &all[..k] {
            let alike = Cell::all().filter(|&cell| made.solution().get(cell) == other.solution().get(cell));
            assert!(alike.count() < 27);
        }
    }
}

#[test]
fn a_request_is_judged_on_the_whole_of_its_scale() {
    let ratings = |generator: Generator, rater: Rater| -> Vec<u8> {
        make(&generator, 0..4)
            .iter()
            .map(|made| rater.rate(made.puzzle()).rating().unwrap().tenths())
            .collect()
    };
    let (new, classic) = (|| Generator::new(23), Rater::new().with_scale(Scale::Classic));
    assert!(ratings(new().with_rating(tenths(44, 90)), Rater::new()).iter().any(|&tenths| tenths > 54));
    assert_eq!(ratings(new().with_rating(tenths(83, 83)), Rater::new()), [83; 4]);
    assert_eq!(ratings(new().with_rating(tenths(66, 66)).with_scale(Scale::Classic), classic), [66; 4]);
    for made in make(&new().with_technique(Technique::Bug), 0..3) {
        assert_eq!(logic::rate(made.puzzle()).technique(), Some(Technique::Bug));
    }
    // With no filter to judge, a scale changes no puzzle.
    assert_eq!(make(&new().with_scale(Scale::Classic), 0..3), make(&new(), 0..3));
}

#[test]
fn impossible_requests_say_why() {
    let new = || Generator::new(0);
    let backwards = std::ops::RangeInclusive::new(30, 25);
    for (generator, reason) in [
        (new().with_clues(0..=16), "fewer than 17 clues"),
        (new().with_clues(82..=90), "only 81 cells"),
        (new().with_clues(backwards), "30..25 is empty"),
        (new().with_clues(26..=27).with_symmetry(Symmetry::Rotate90), "multiple of 4"),
        (new().with_clues(20..=59).with_technique(Technique::FullHouse), "at least 60 clues"),
        (new().with_clues(78..=81).with_difficulty(Difficulty::Hard), "at most 77 clues"),
        (new().with_pattern(Pattern(CellSet::from_bits(0xffff))), "fewer than 17 clues"),
        (new().with_pattern(Pattern(CellSet::from_bits(!0 << 18))), "rows 1 and 2 have no clue"),
        (new().with_pattern("xxxxxx.x.".repeat(9).parse().unwrap()), "columns 7 and 9 have no clue"),
        (new().with_pattern(pattern_of(24)).with_clues(25..=30), "has 24 clues"),
        (new().with_pattern(pattern_of(24)).with_symmetry(Symmetry::Mirror), "lacks mirror symmetry"),
        (new().with_solutions(0..=0), "have a solution"),
        (new().with_solutions(2_000_000..=3_000_000), "over 1000000 solutions"),
        (new().with_solutions(2..=2).with_clues(78..=80), "at most 77 clues"),
        (new().with_solutions(2..=2).with_clues(5..=5), "so few clues"),
        (new().with_solutions(1..=2).with_difficulty(Difficulty::Easy), "one solution has a rating"),
        (new().with_rating(tenths(120, 130)), "no known puzzle rates over 11.9"),
        (new().with_scale(Scale::Classic).with_rating(tenths(63, 64)), "6.3 to 6.4 on the classic scale"),
        (
            new().with_scale(Scale::Classic).with_technique(Technique::WxyzWing),
            "classic scale has no wxyz-wing",
        ),
        (new().with_rating(tenths(40, 30)), "4.0..3.0 is empty"),
        (new().with_rating(tenths(21, 22)), "no puzzle rates 2.1 to 2.2"),
        (new().with_rating(tenths(0, 0)), "only a full grid"),
        (new().with_rating(tenths(19, 19)), "no puzzle rates 1.9"),
        (new().with_technique(Technique::DirectClaiming), "an easier step"),
        (new().with_rating(tenths(40, 50)).with_technique(Technique::XWing), "x-wing rates 3.2"),
        (new().with_difficulty(Difficulty::Easy).with_technique(Technique::XWing), "but easy means"),
    ] {
        let error = generator.puzzles(0..1).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_deadline_keeps_the_puzzles_found_before_it() {
    let generator = Generator::new(20).with_clues(24..=24);
    let mut puzzles = generator.puzzles(0..30).unwrap();
    puzzles.search(logic::NEVER);
    let found: Vec<_> = puzzles.until(Instant::now()).collect();
    assert!((1..30).contains(&found.len()));
    let all = make(&generator, 0..30);
    assert!(found.iter().all(|made| *made == all[made.index() as usize]));
}

#[test]
fn minimising_keeps_the_solution_and_the_symmetry() {
    for symmetry in Symmetry::ALL {
        let roomy = make(&Generator::new(21).with_symmetry(symmetry).with_clues(45..=45), 0..1)[0];
        for start in [roomy.puzzle(), roomy.solution()] {
            let mut minimizer = Minimizer::new(22).with_symmetry(symmetry);
            let puzzle = minimizer.minimize(start).unwrap();
            assert_eq!(reference::solutions(&puzzle, 2), [*roomy.solution()]);
            assert!((clues(&puzzle) - clues(start)).is_empty() && symmetry.gap(puzzle.values()).is_none());
            assert_minimal(&puzzle, symmetry);
            assert_eq!(minimizer.minimize(&puzzle), Ok(puzzle));
        }
    }
}

#[test]
fn a_batch_minimises_each_puzzle_as_if_alone() {
    let lopsided = without(full_grid(23, 0), CellSet::only(Cell::from_index(0)));
    let clashing = Grid::from_values([1; 81]).unwrap();
    let puzzles = [Grid::EMPTY, full_grid(23, 1), lopsided, clashing, full_grid(23, 2)];
    let (mut minimizer, mut results) = (Minimizer::new(24).with_symmetry(Symmetry::Mirror), Vec::new());
    minimizer.minimize_batch(&puzzles, &mut results);
    assert_eq!(results, puzzles.map(|puzzle| minimizer.minimize(&puzzle)));
    assert_eq!(results[0], Err(MinimizeError::NotUnique(Status::Multiple)));
    assert_eq!(results[2], Err(MinimizeError::NotSymmetric(Cell::from_index(0))));
    assert_eq!(results[3], Err(MinimizeError::NotUnique(Status::Invalid)));
    assert_ne!(results[1], Minimizer::new(25).with_symmetry(Symmetry::Mirror).minimize(&puzzles[1]));
}
