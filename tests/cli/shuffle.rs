//! `ninefold shuffle`.

use std::collections::HashSet;

use ninefold::Grid;
use ninefold::canon::canonical;

use crate::support::{MULTIPLE, SAMPLE, SOLUTION, Scratch, UNIQUE, ninefold, pipe};

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

#[test]
fn seeds_keep_their_meaning() {
    let run = pipe(&["shuffle", "--seed", "1", "--copies", "2"], format!("{UNIQUE}\n{UNIQUE}\n")).exits(0);
    assert_eq!(
        run.stdout.lines().collect::<Vec<_>>(),
        [
            "........25....46......9..83.9.....284..1..7....2.........4.1...7....6....3..8..1.",
            "6......71.3.8..4....7.......2..3.5.......6.19........7.4..5.......38....9....1.8.",
            "26....3....89...4..7.........14....5.....7...72..3...........545...6.2.....1...8.",
            "..8..6.4.2..3......9.......9..5..7....6....1.7.....3.9..5.8........51.8....7..2.."
        ]
    );
}

#[test]
fn copies_are_different_isomorphs_in_input_order() {
    let originals = std::fs::read_to_string(SAMPLE).unwrap();
    let run = ninefold(&["shuffle", SAMPLE, "--seed", "5", "--copies", "3"]).exits(0).says("300 isomorphs");
    let form = |line| canonical(&grid(line));
    let expected: Vec<_> = originals.lines().flat_map(|line| [form(line); 3]).collect();
    assert_eq!(run.stdout.lines().map(form).collect::<Vec<_>>(), expected);
    assert_eq!(run.stdout.lines().chain(originals.lines()).collect::<HashSet<_>>().len(), 400);
}

#[test]
fn only_the_seed_changes_the_output() {
    let shuffle =
        |more: &[&str]| ninefold(&[&["shuffle", SAMPLE, "--copies", "200"], more].concat()).exits(0).stdout;
    let whole = shuffle(&["--seed", "9", "-j", "1"]);
    assert!(shuffle(&["--seed", "9", "-j", "4"]) == whole);
    assert!(["1/3", "2/3", "3/3"].map(|shard| shuffle(&["--seed", "9", "--shard", shard])).concat() == whole);
    assert!(shuffle(&["--seed", "10"]) != whole);
}

#[test]
fn stated_solutions_are_transformed_and_other_columns_kept() {
    let input = format!("id,quizzes,solutions\na7,{UNIQUE},{SOLUTION}\n");
    let plain = pipe(&["shuffle", "--seed", "2", "--copies", "5"], &input).exits(0);
    assert!(plain.stdout.starts_with("line,puzzle,solution\n2,"));
    let kept = pipe(&["shuffle", "--seed", "2", "--copies", "5", "--keep-columns"], &input).exits(0);
    assert!(kept.stdout.starts_with("line,puzzle,solution,id\n"));
    assert_eq!(kept.column("id"), ["a7"; 5]);
    let lines = pipe(&["shuffle", "--seed", "2", "--copies", "5", "--format", "lines"], &input).exits(0);
    for (row, line) in plain.rows().iter().zip(lines.stdout.lines()) {
        assert!(row["puzzle"] != UNIQUE && grid(&row["solution"]).solves(&grid(&row["puzzle"])));
        assert_eq!(line, format!("{},{}", row["puzzle"], row["solution"]));
    }
}

#[test]
fn many_copies_of_one_puzzle_are_all_written() {
    let run = Scratch::new()
        .shell(&format!("ninefold shuffle -p {UNIQUE} --seed 3 --copies 60000 | sort -u | wc -l"));
    assert_eq!(run.stdout.trim(), "60000");
}

#[test]
fn a_malformed_record_is_written_once_as_it_is() {
    let run = pipe(&["shuffle", "--seed", "1", "--copies", "2"], format!("{UNIQUE}\n{}\n", &UNIQUE[1..]));
    let run = run.exits(1).says("stdin:2: malformed");
    assert_eq!(run.stdout.lines().skip(2).collect::<Vec<_>>(), [&UNIQUE[1..]]);
}

#[test]
fn an_unreadable_solution_is_left_out_and_reported() {
    let input = format!("puzzle,solution\n{UNIQUE},{SOLUTION}\n{UNIQUE},{}\n", &SOLUTION[1..]);
    let run =
        pipe(&["shuffle", "--seed", "1"], input).exits(1).says("stdin:3: the stated solution is left out");
    assert_eq!(run.column("solution").iter().map(String::len).collect::<Vec<_>>(), [81, 0]);
}

#[test]
fn the_detail_column_says_why_a_record_is_malformed() {
    let run = pipe(&["shuffle", "--columns", "line,detail"], [UNIQUE, &UNIQUE[1..]].join("\n")).exits(1);
    assert_eq!(run.column("detail"), ["", "80 cells, expected 81"]);
}

#[test]
fn the_original_can_lead_each_group_and_changes_no_copy() {
    let csv = format!("puzzle,solution\n{UNIQUE},{SOLUTION}\n{MULTIPLE},\n");
    let args = ["shuffle", "--seed", "1", "--copies", "2", "--columns", "copy,puzzle,solution"];
    let copies = pipe(&args, &csv).exits(0).stdout;
    let mut expected: Vec<_> = copies.lines().map(String::from).collect();
    expected.insert(3, format!("0,{MULTIPLE},"));
    expected.insert(1, format!("0,{UNIQUE},{SOLUTION}"));
    let run = pipe(&[&args[..], &["--keep-original"]].concat(), &csv).exits(0);
    assert_eq!(run.stdout.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_table_gets_the_solution_that_a_record_lacks() {
    let run =
        pipe(&["shuffle", "--copies", "2", "--format", "csv"], format!("{UNIQUE}\n{MULTIPLE}\n")).exits(0);
    let rows = run.says("The solution is empty for 1 puzzle").rows();
    assert!(rows[..2].iter().all(|row| grid(&row["solution"]).solves(&grid(&row["puzzle"]))));
    assert_eq!(rows[2]["solution"], "");
}

#[test]
fn arrays_never_get_an_empty_label() {
    let scratch = Scratch::new();
    let run = scratch.pipe(&["shuffle", "-o", "both.npz"], format!("{UNIQUE}\n{MULTIPLE}\n"));
    run.exits(3).says("in row 2, `solution` is empty");
    assert_eq!(scratch.files(), [""; 0]);
}
