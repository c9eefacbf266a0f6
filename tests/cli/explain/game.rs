//! `ninefold explain --progress`.

use serde_json::json;

use super::{as_json, explain};
use crate::rate::X_WING;
use crate::support::*;

#[test]
fn wrong_entries_come_first_and_alone() {
    let board = format!("4.3.1.87{}", &X_WING[8..]);
    let object = as_json(X_WING, &["--hint", "--progress", &board]);
    let wrong = json!([{ "row": 1, "column": 1, "digit": 4 }, { "row": 1, "column": 8, "digit": 7 }]);
    assert_eq!(
        (&object["wrong"], &object["steps"], &object["placement"]),
        (&wrong, &json!([]), &json!(null))
    );
    let text = explain(X_WING, &["--progress", &board]);
    assert!(text.starts_with(
        "Mistakes\nr1c1 is wrong: it is not 4. r1c8 is wrong: it has 7, but the puzzle gives 6"
    ));
}

#[test]
fn a_hint_ends_in_a_digit_and_builds_on_right_entries() {
    let object = as_json(X_WING, &["--hint", "--progress", X_WING]);
    assert_eq!((&object["ending"]["kind"], object.get("solution")), (&json!("placement"), None));
    assert_eq!(object["steps"].as_array().unwrap().last().unwrap()["placements"][0], object["placement"]);

    let nearly = SOLUTION.replacen('1', ".", 1);
    assert!(explain(UNIQUE, &["--hint", "--progress", &nearly]).contains("Write 1 in r1c2."));
    assert!(explain(UNIQUE, &["--hint", "--progress", SOLUTION]).contains("already full"));
    assert_eq!(as_json(UNIQUE, &["--progress", &nearly])["solution"], SOLUTION);
}

#[test]
fn digits_and_marks_can_come_from_files() {
    let scratch = Scratch::new();
    scratch.write("digits.txt", format!("9{}", &X_WING[1..]));
    scratch.write("marks.txt", format!("{}.2.......{}", "123456789".repeat(3), "123456789".repeat(77)));
    let run =
        scratch.run(&["explain", "-p", X_WING, "--hint", "--progress=digits.txt", "--progress=marks.txt"]);
    assert!(run.exits(0).stdout.contains("The cell r1c4 can only be 2"));
}

#[test]
fn an_entry_is_right_if_any_solution_has_it() {
    for digit in ["2", "3"] {
        let object = as_json(MULTIPLE, &["--hint", "--progress", &MULTIPLE.replacen('.', digit, 1)]);
        assert_eq!((&object["wrong"], &object["ending"]["kind"]), (&json!([]), &json!("placement")));
    }
    assert_eq!(as_json(UNSOLVABLE, &["--hint", "--progress", UNSOLVABLE])["ending"]["kind"], "no-candidate");
}

#[test]
fn a_board_that_cannot_be_read_or_matched_is_refused() {
    ninefold(&["explain", "-p", X_WING, "--progress", &X_WING[1..]]).exits(2).says("80 cells");
    ninefold(&["explain", "-p", X_WING, "--progress", "absent.txt"]).exits(2).says("names no file");
    ninefold(&["explain", "-p", X_WING, "--progress", X_WING, "--progress", X_WING])
        .exits(2)
        .says("at most one");
    let several = ninefold(&["explain", "-p", X_WING, "-p", UNIQUE, "--progress", X_WING, "--hint"]);
    assert_eq!(several.exits(2).says("--line").stdout, "");
}
