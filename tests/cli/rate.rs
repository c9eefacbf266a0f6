//! `ninefold rate`.

use std::fs;

use ninefold::Grid;
use ninefold::canon::Transform;

use crate::support::*;

/// Its first and hardest step is an X-Wing.
pub const X_WING: &str = ".73.1.86..85.7.13.21.3.897.8.71.2549...7.9.18.9158..277.94..28.1..89745..4862.79.";

/// A table's rows, without the line and the puzzle.
fn verdicts(run: &Run) -> Vec<&str> {
    run.stdout.lines().skip(1).map(|row| row.splitn(3, ',').nth(2).unwrap()).collect()
}

#[test]
fn each_kind_of_record_gets_its_row() {
    let input = [X_WING, UNIQUE, SOLUTION, MULTIPLE, UNSOLVABLE, INVALID, &UNIQUE[..80]].join("\n");
    let run = pipe(&["rate"], input).exits(1).says("stdin:7: malformed");
    assert!(run.stdout.starts_with("line,puzzle,status,rating,technique,difficulty,steps\n"));
    let expected = [
        "unique,3.2,x-wing,hard,32",
        "unique,,beyond,diabolical,0",
        "unique,0.0,,easy,0",
        "multiple,,,,",
        "unsolvable,,,,",
        "invalid,,,,",
        "malformed,,,,",
    ];
    assert_eq!(verdicts(&run), expected);
}

#[test]
fn the_columns_that_solve_also_has_agree_with_it() {
    let input = [X_WING, SOLUTION, MULTIPLE, UNSOLVABLE, INVALID, &UNIQUE[..80]].join("\n");
    let [rated, solved] = ["rate", "solve"]
        .map(|command| pipe(&[command, "--columns", "line,puzzle,status,clues,detail"], &input));
    assert_eq!(rated.column("detail")[5], "80 cells, expected 81");
    assert_eq!(rated.stdout, solved.stdout);
}

#[test]
fn counts_add_up_to_the_steps() {
    let run = ninefold(&["rate", SAMPLE, "--counts"]).exits(0);
    for row in run.rows().iter().filter(|row| row["status"] == "unique") {
        let counts =
            ninefold::logic::Technique::ALL.iter().map(|technique| row[technique.name()].parse::<u32>());
        assert_eq!(counts.map(Result::unwrap).sum::<u32>().to_string(), row["steps"]);
    }
    let run = ninefold(&["rate", "-p", X_WING, "--columns", "x-wing,swordfish,rating", "--format", "jsonl"]);
    assert_eq!(run.exits(0).stdout, "{\"x-wing\":1,\"swordfish\":0,\"rating\":3.2}\n");
}

#[test]
fn techniques_asks_whether_a_set_is_enough() {
    let with = |list| ninefold(&["rate", "-p", X_WING, "--techniques", list]);
    assert_eq!(verdicts(&with("singles,pointing").exits(0).says("enough for 0 of 1")), ["unique,,beyond,,0"]);
    assert_eq!(with("core").exits(0).says("enough for 1 of 1").column("rating"), ["3.2"]);
    assert_eq!(with("X_Wing, hidden-single,naked-single").exits(0).column("technique"), ["x-wing"]);
    with("x-wings").exits(2).says("\"x-wings\" is not a technique; use full-house, hidden-single,");
    with("").exits(2);
}

#[test]
fn the_summary_draws_a_histogram() {
    let run = pipe(&["rate"], [X_WING, X_WING, X_WING, UNIQUE, MULTIPLE].join("\n")).exits(0);
    run.says(&format!("hard        2.5-4.9  3   75.0%  {}\n", "█".repeat(36)))
        .says(&format!("diabolical  beyond   1   25.0%  {}\n", "█".repeat(12)))
        .says("easy        0.0-1.4  0    0.0%\n");
    assert_eq!(ninefold(&["rate", SAMPLE, "-q"]).stderr, "");
}

/// How many of `expected`, each a puzzle and its `ER/EP/ED`, get just that on `scale`.
fn agreeing(scale: &str, expected: &[(&str, String)]) -> usize {
    let input: String = expected.iter().map(|(puzzle, _)| format!("{puzzle}\n")).collect();
    let run =
        pipe(&["rate", "--scale", scale, "--up-to", "11.9", "--columns", "rating,pearl,diamond"], input);
    let run = run.exits(0).says(&format!("on the {scale} scale"));
    run.stdout
        .lines()
        .skip(1)
        .zip(expected)
        .filter(|(ours, (_, theirs))| ours.replace(',', "/") == *theirs)
        .count()
}

/// The fixture has Sukaku Forge 0.6's ratings, and holds each that 2,900 generated puzzles had.
#[test]
fn ratings_agree_with_the_reference_on_both_scales() {
    let cases = rows(include_str!("../fixtures/rated.csv"));
    for scale in ["sukaku", "classic"] {
        let expected: Vec<_> = cases.iter().map(|row| (&*row["puzzle"], row[scale].clone())).collect();
        assert_eq!(agreeing(scale, &expected), cases.len());
    }
}

/// Sudoku Explainer 1.2.1 misses some loops and BUGs that its successors find. The first five puzzles are from the
/// Enjoy Sudoku forum's Patterns Game, as listed there. The others were rated with its `serate`.
#[test]
fn classic_ratings_are_the_explainers_own() {
    let cases = rows(include_str!("../fixtures/explainer-ratings.csv"));
    let expected: Vec<_> = cases.iter().map(|row| (&*row["puzzle"], row["listed"].clone())).collect();
    assert_eq!(agreeing("classic", &expected), 45);
}

/// `rated-top.csv` has the columns `puzzle`, `scale`, `er`, `ep` and `ed`.
#[test]
fn the_hardest_ratings_agree_with_the_published_ones() {
    let Some(path) = corpus("rated-top.csv") else { return };
    let published = rows(&fs::read_to_string(path).unwrap());
    for scale in ["sukaku", "classic"] {
        let sample = published.iter().filter(|row| row["scale"] == scale).step_by(40);
        let expected: Vec<_> =
            sample.map(|row| (&*row["puzzle"], ["er", "ep", "ed"].map(|it| &*row[it]).join("/"))).collect();
        assert!(agreeing(scale, &expected) * 10 >= expected.len() * 9);
    }
}

/// It rates 5.5 on the `sukaku` scale and 7.1 on the `classic`.
const WING_OR_CHAIN: &str =
    "...8..1.96.4...........4.7..1..7..2...7.36..5......6........3..2.8......9..52.7.8";

#[test]
fn up_to_is_the_highest_rating_given() {
    let with = |flags: &[&str]| {
        ninefold(
            &[&["rate", "-p", WING_OR_CHAIN, "--columns", "rating,technique,difficulty,pearl"], flags]
                .concat(),
        )
    };
    let row = |flags: &[&str]| with(flags).exits(0).stdout.lines().nth(1).unwrap().to_owned();
    assert_eq!(row(&["--up-to", "5.5"]), "5.5,wxyz-wing,diabolical,1.2");
    assert_eq!(row(&["--up-to", "5.4"]), ",beyond,diabolical,1.2");
    assert_eq!(row(&["--up-to", "3"]), ",beyond,,1.2");
    assert_eq!(row(&["--up-to", "1"]), ",beyond,,");
    assert_eq!(row(&["--scale", "classic"]), "7.1,forcing-chain,diabolical,1.2");
    with(&["--scale", "classic", "--up-to", "7"]).says("classic scale, up to 7.0").says("use --up-to 11.9");
    with(&["--up-to", "high"]).exits(2).says("not a rating");
    with(&["--scale", "classic", "--techniques", "skyscraper"])
        .exits(2)
        .says("classic scale has no skyscraper");
}

#[test]
fn depth_sorts_puzzles_that_have_no_rating() {
    let input = [SOLUTION, X_WING, UNIQUE, MULTIPLE].join("\n");
    let alone = pipe(&["rate", "--columns", "line,depth"], &input).exits(0).says("depth 2  1   33.3%");
    assert_eq!(alone.column("depth"), ["0", "1", "2", ""]);
    assert!(!alone.stderr.contains("scale"));
    let beside = pipe(&["rate", "--columns", "rating,depth"], &input).exits(0).says("sukaku scale");
    assert_eq!((beside.column("depth"), &*beside.column("rating")[1]), (alone.column("depth"), "3.2"));
}

#[test]
fn threads_change_nothing() {
    let with = |threads| ninefold(&["rate", SAMPLE, "--counts", "-j", threads]).exits(0).stdout;
    assert_eq!(with("1"), with("5"));
}

#[test]
fn pencil_marks_count_as_work_already_done() {
    let marks =
        |cell| ('1'..='9').map(|digit| if cell == '.' || cell == digit { digit } else { '.' }).collect();
    let mut cells: Vec<String> = X_WING.chars().map(marks).collect();
    assert_eq!(pipe(&["rate"], cells.concat()).exits(0).column("rating"), ["3.2"]);
    // The X-Wing eliminates 4 from r3c9 and r5c1.
    [26, 36].into_iter().for_each(|index| cells[index] = "123.56789".into());
    assert_eq!(pipe(&["rate"], cells.concat()).exits(0).column("technique"), ["direct-hidden-pair"]);
}

/// `se-rated.csv` is a sample of the Sudoku Exchange bank, with its ratings.
#[test]
fn ratings_agree_with_the_published_ones_and_survive_symmetries() {
    let Some(path) = corpus("se-rated.csv") else { return };
    let published = rows(&fs::read_to_string(path).unwrap());
    for seed in [None, Some(1)] {
        let line = |(index, puzzle): (u64, Grid)| {
            format!("{}\n", seed.map_or(puzzle, |seed| Transform::seeded(seed, index).apply(&puzzle)))
        };
        let input: String =
            (0..).zip(published.iter().map(|row| row["puzzle"].parse().unwrap())).map(line).collect();
        let ours = pipe(&["rate", "--up-to", "5.4"], input).exits(0).column("rating");
        let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
        let pairs: Vec<(f64, f64)> =
            published.iter().zip(&ours).map(|(row, our)| (number(&row["rating"]), number(our))).collect();
        let share = |low: f64, high: f64, holds: fn(f64, f64) -> bool| {
            let band: Vec<_> = pairs.iter().filter(|(theirs, _)| (low..=high).contains(theirs)).collect();
            let count = band.iter().filter(|(theirs, ours)| holds(*theirs, *ours)).count();
            println!("isomorph seed {seed:?}, published {low} to {high}: {count} of {}", band.len());
            count as f64 / band.len() as f64
        };
        assert!(share(0.0, 4.4, |theirs, ours| theirs == ours) >= 0.995);
        assert!(share(4.5, 5.2, |theirs, ours| theirs == ours) >= 0.95);
        assert!(share(5.3, 5.4, |theirs, ours| theirs == ours) >= 0.95);
        // From here on, the bank follows other settings than either scale.
        assert!(share(5.5, 12.0, |_, ours| ours >= 5.4) > 0.995);
    }
}

#[test]
fn the_summary_counts_whole_points_and_names_the_first_of_the_hardest() {
    let run = ninefold(&["rate", SAMPLE, "--up-to", "11.9", "-j3"]).exits(0);
    let rated: Vec<_> = run.rows().into_iter().filter(|row| !row["rating"].is_empty()).collect();
    let tenths = |row: &std::collections::HashMap<String, String>| {
        row["rating"].replace('.', "").parse::<u8>().unwrap()
    };
    for point in 5..=11 {
        let bar = run.stderr.lines().find(|line| line.contains(&format!(" {point}.0-{point}.9 "))).unwrap();
        let count = rated.iter().filter(|row| tenths(row) / 10 == point).count();
        assert_eq!(bar.split_whitespace().nth(2).unwrap(), count.to_string());
    }
    let hardest = rated.iter().rev().max_by_key(|row| tenths(row)).unwrap();
    run.says(&format!(
        "Hardest, {} at {SAMPLE}:{}: {}",
        hardest["rating"], hardest["line"], hardest["puzzle"]
    ));
}
