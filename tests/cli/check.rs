//! `ninefold check`.

use std::fs;

use ninefold::{Cell, Grid, Solver, Status};

use crate::support::*;

/// `line problem: detail` for each row.
fn findings(run: &Run) -> Vec<String> {
    run.rows().iter().map(|row| format!("{} {}: {}", row["line"], row["problem"], row["detail"])).collect()
}

fn transposed(puzzle: &str) -> String {
    (0..81).map(|at| char::from(puzzle.as_bytes()[at % 9 * 9 + at / 9])).collect()
}

/// 729 characters, in which each blank has all nine candidates.
fn marks(puzzle: &str) -> String {
    let candidates =
        |cell| ('1'..='9').map(move |digit| if cell == '.' || cell == digit { digit } else { '.' });
    puzzle.chars().flat_map(candidates).collect()
}

#[test]
fn a_sound_corpus_passes_with_no_rows() {
    let run = pipe(&["check"], format!("{UNIQUE}\n{UNIQUE}\n")).exits(0).says("2 passed");
    assert_eq!(run.stdout, "line,puzzle,problem,detail\n");
}

#[test]
fn each_problem_is_named_with_its_cause() {
    let swapped = SOLUTION.replacen("81", "18", 1);
    let input = [UNIQUE, MULTIPLE, UNSOLVABLE, INVALID, &UNIQUE[1..], &swapped].join("\n");
    let run = pipe(&["check"], input).exits(1).says("1 passed, 5 failed (2 invalid, 1 multiple");
    let expected = [
        "2 multiple: not unique: r1c3 can be 2 or 3",
        "3 unsolvable: no givens clash but there is no solution",
        "4 invalid: two 5s in row 3: r3c1 and r3c7",
        "5 malformed: 80 cells, expected 81",
        "6 invalid: two 1s in column 1: r1c1 and r4c1; also full-grid: a full grid stands among puzzles; put each solution beside its puzzle, or on the next line",
    ];
    assert_eq!(findings(&run), expected);
    assert_eq!(run.column("puzzle")[0], MULTIPLE);
}

#[test]
fn among_full_grids_only_the_one_with_a_blank_fails() {
    for place in [0, 49, 499] {
        let mut grids = vec![SOLUTION.to_owned(); 600];
        grids[place].replace_range(..1, ".");
        let run = pipe(&["check"], grids.join("\n")).exits(1);
        assert_eq!(run.column("line"), [(place + 1).to_string()]);
        assert_eq!(run.column("problem"), ["full-grid"]);
    }
}

#[test]
fn no_records_is_a_failure_even_when_quiet_or_sharded() {
    let scratch = Scratch::new();
    for empty in ["", "# Nothing yet\n\n", "puzzle,solution\n"] {
        scratch.write("in", empty).run(&["check", "-q", "in"]).exits(1).says("no records");
        scratch.run(&["check", "in", "--shard", "2/3"]).exits(1).says("no records");
    }
    scratch.write("in", UNIQUE);
    for shard in ["1/3", "2/3", "3/3"] {
        scratch.run(&["check", "in", "--shard", shard]).exits(0);
    }
}

#[test]
fn a_stated_solution_is_judged_by_the_rules() {
    let other = SOLUTION.replacen("812753649943682", "813752649942683", 1);
    let rows = [
        (UNIQUE, SOLUTION),
        (UNIQUE, &SOLUTION.replacen('2', "0", 1)),
        (UNIQUE, &SOLUTION[..80]),
        (UNIQUE, &other),
        (UNIQUE, &SOLUTION.replacen("12", "21", 1)),
        (MULTIPLE, SOLUTION),
        (MULTIPLE, &other),
        (MULTIPLE, &SOLUTION.replacen('2', "3", 1)),
    ];
    let input = rows.map(|(puzzle, solution)| format!("{puzzle},{solution}\n")).concat();
    let expected = [
        "3 wrong-solution: incomplete: r1c3 is blank",
        "4 wrong-solution: incomplete or damaged: 80 cells, expected 81",
        "5 wrong-solution: contradicts a given: r2c3 is 2, but the puzzle gives 3",
        "6 wrong-solution: two 2s in column 2: r1c2 and r7c2",
        "7 multiple: not unique: r1c3 can be 2 or 3",
        "8 multiple: not unique: r1c3 can be 2 or 3",
        "9 multiple: not unique: r1c3 can be 2 or 3; also wrong-solution: two 3s in row 1: r1c3 and r1c6",
    ];
    assert_eq!(findings(&pipe(&["check"], format!("puzzle,solution\n{input}")).exits(1)), expected);
}

#[test]
fn a_stated_solution_must_keep_to_the_pencil_marks() {
    let without_3_in_r1c3 = marks(MULTIPLE).replacen("123456789", "12.456789", 1);
    let other = SOLUTION.replacen("812753649943682", "813752649942683", 1);
    let input = format!("puzzle,solution\n{without_3_in_r1c3},{SOLUTION}\n{without_3_in_r1c3},{other}\n");
    let expected = ["3 wrong-solution: contradicts the pencil marks: r1c3 is 3, which they rule out"];
    assert_eq!(findings(&pipe(&["check"], input)), expected);
}

#[test]
fn minimal_names_exactly_the_clues_that_can_go() {
    let puzzles: Vec<String> =
        fs::read_to_string(SAMPLE).unwrap().lines().take(30).map(String::from).collect();
    let is_unique = |grid: &Grid| Solver::new().solve(grid).status() == Status::Unique;
    let mut expected = Vec::new();
    for (line, puzzle) in (1..).zip(puzzles.iter().map(|puzzle| puzzle.parse::<Grid>().unwrap())) {
        let can_go = |&cell: &Cell| {
            let mut fewer = puzzle;
            fewer.set(cell, None);
            fewer != puzzle && is_unique(&puzzle) && is_unique(&fewer)
        };
        let cells: Vec<Cell> =
            (0..81).flat_map(|at| Cell::new(at / 9 + 1, at % 9 + 1)).filter(can_go).collect();
        expected.extend(
            cells
                .first()
                .map(|first| format!("{line} not-minimal: {} redundant clues: {first}", cells.len())),
        );
    }
    assert!((5..25).contains(&expected.len()));

    for input in [puzzles.join("\n"), puzzles.iter().map(|puzzle| marks(puzzle) + "\n").collect()] {
        let mut found = findings(&pipe(&["check", "--minimal", "-j2"], input).exits(1));
        found.retain(|finding| finding.contains("not-minimal"));
        assert_eq!(found.len(), expected.len());
        assert!(
            found.iter().zip(&expected).all(|(found, expected)| found.starts_with(expected)),
            "{found:?}"
        );
    }
}

#[test]
fn the_clue_range_includes_both_ends() {
    let check = |range| ninefold(&["check", "-p", UNIQUE, "--clues", range]);
    for range in ["21..21", "21", "17..21", "21..", "..21"] {
        check(range).exits(0);
    }
    for (range, expected) in
        [("22..30", "22 to 30"), ("..20", "at most 20"), ("22..", "at least 22"), ("17", "17")]
    {
        assert_eq!(
            findings(&check(range).exits(1)),
            [format!("1 clue-count: 21 clues, expected {expected}")]
        );
    }
    for range in ["30..20", "17..82", "many", ""] {
        check(range).exits(2);
    }
}

#[test]
fn distinct_names_the_first_of_each_class() {
    let scratch = Scratch::new();
    scratch.write("a", [UNIQUE, MULTIPLE, &transposed(UNIQUE), INVALID, INVALID].join("\n"));
    scratch.write("b", transposed(MULTIPLE));
    let run = scratch.run(&["check", "--distinct", "a", "b"]).exits(1);
    assert_eq!(run.column("problem"), ["multiple", "duplicate", "invalid", "invalid", "multiple"]);
    assert_eq!(findings(&run)[1], "3 duplicate: the same puzzle as line 1");
    assert!(findings(&run)[4].ends_with("; also duplicate: the same puzzle as a:2"));

    let twice = format!("{UNIQUE}\n{UNIQUE}\n");
    pipe(&["check"], &twice).exits(0);
    pipe(&["check", "--distinct"], &twice).exits(1);
    pipe(&["check", "--distinct", "--shard", "1/2"], &twice).exits(2);
}

#[test]
fn pass_and_fail_split_the_input_byte_for_byte() {
    let header = "id;Puzzle;note\r\n";
    let rows = [UNIQUE, MULTIPLE, &SOLUTION.replacen('8', ".", 1), &UNIQUE[2..], &transposed(UNIQUE)]
        .map(|puzzle| format!("7;{};\"=a\r\nb\"\r\n", puzzle.replace('.', "0")));
    let file = |picked: &[usize]| picked.iter().fold(header.to_owned(), |file, &row| file + &rows[row]);
    let scratch = Scratch::new();
    scratch.write("in.csv", file(&[0, 1, 2, 3, 4]));
    let split = |flags: &[&str]| {
        let run =
            scratch.run(&[&["check", "in.csv", "--pass", "good", "--fail", "bad"], flags].concat()).exits(1);
        (run, scratch.read("good"), scratch.read("bad"))
    };
    let (_, good, bad) = split(&[]);
    assert_eq!((good, bad), (file(&[0, 2, 4]), file(&[1, 3])));
    let (run, good, bad) = split(&["--distinct", "--keep-columns"]);
    assert_eq!((good, bad), (file(&[0, 2]), file(&[1, 3, 4])));
    assert_eq!(run.column("line"), ["4", "8", "10"]);
    assert_eq!(run.column("note"), ["'=a\nb"; 3]);

    scratch.write("in.csv", file(&[0])).run(&["check", "in.csv", "--fail", "bad"]).exits(0);
    assert_eq!(scratch.read("bad"), header);
    scratch.run(&["check", "in.csv", "--pass", "good.npy"]).exits(2).says("in another format");
}

#[test]
fn the_results_are_the_same_on_any_number_of_threads() {
    let input = fs::read_to_string(SAMPLE).unwrap().repeat(20);
    let check = |threads| {
        let scratch = Scratch::new();
        let run = scratch.pipe(&["check", "--distinct", "--pass", "good", threads], &input).exits(1);
        (run.says("95 passed, 1,905 failed").stdout, scratch.read("good"))
    };
    assert!(check("-j1") == check("-j5"));
}

#[test]
#[cfg(unix)]
fn a_check_cut_short_by_head_has_not_passed() {
    let run = Scratch::new()
        .shell(&format!("yes {MULTIPLE} | ninefold check | head -n 1; exit ${{PIPESTATUS[1]}}"));
    assert_eq!(run.exits(1).stderr, "");
}

#[test]
fn public_corpora_pass_their_known_checks() {
    for (name, flags) in [
        ("17-clue.txt", &["--clues", "17", "--distinct"][..]),
        ("kaggle-1m-sample.csv", &[]),
        ("top1465.txt", &[]),
    ] {
        let Some(path) = corpus(name) else { continue };
        ninefold(&[&["check", path.to_str().unwrap()], flags].concat()).exits(0);
    }
}

#[test]
fn a_strict_check_fails_what_an_ordinary_one_only_notes() {
    let pair = format!("{UNIQUE},{SOLUTION}\n");
    let late = format!("puzzle,solution\n{}{pair}", format!("{UNIQUE},\n").repeat(300));
    for (text, problems, message) in [
        (format!("puzzle,solution\n{pair}{UNIQUE},\n"), &["missing-solution"][..], "1 failed"),
        (late, &[], "stdin:2: no solution is stated in 300 of 301 records"),
        (format!("My puzzles\n{UNIQUE}\n"), &[], "stdin:1: 1 line skipped"),
        (format!("3\n{UNIQUE}\n{UNIQUE}\n"), &[], "its count line says 3"),
    ] {
        pipe(&["check"], &text).exits(0);
        assert_eq!(pipe(&["check", "--strict"], &text).exits(1).says(message).column("problem"), problems);
    }
    pipe(&["check", "--strict"], format!("puzzle,solution\n{UNIQUE},\n"))
        .exits(0)
        .says("Judged 0 stated solutions");
}

#[test]
fn every_column_of_solutions_is_judged_unless_one_is_named() {
    let wrong = SOLUTION.chars().rev().collect::<String>();
    let text = format!("puzzle,solution,guess\n{UNIQUE},{SOLUTION},{wrong}\n");
    let run = pipe(&["check"], &text).exits(1).says("Judged 2 stated solutions");
    assert!(run.column("detail")[0].starts_with("another grid in \"guess\""));
    pipe(&["check", "--solution-column", "solution"], &text).exits(0);
    for column in ["guess", "3"] {
        let run = pipe(&["check", "--solution-column", column], &text).exits(1).says("from column \"guess\"");
        assert_eq!(run.column("problem"), ["wrong-solution"]);
    }
}

#[test]
fn a_puzzle_past_the_time_limit_has_a_status_of_its_own_and_the_run_goes_on() {
    let text = format!("{}\n{UNIQUE}\n", ".".repeat(81));
    let solve = ["solve", "--limit", "1000000000000", "--time-limit", "300ms"];
    assert_eq!(pipe(&solve, &text).exits(0).column("status"), ["timeout", "unique"]);
    // An easy puzzle is answered before the clock is first read.
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n";
    let run = pipe(&["check", "--time-limit", "1e-9"], hard.repeat(100)).exits(1);
    assert_eq!(run.column("problem"), ["timeout"; 100]);
}
