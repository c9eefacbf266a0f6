//! `ninefold canon`.

use crate::support::{
    INVALID, MULTIPLE, SOLUTION, Scratch, UNIQUE, UNSOLVABLE, corpus, ninefold, pipe, rows,
};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/minlex.csv");

fn reproduces_the_forms_in(path: &str) {
    let stored = rows(&std::fs::read_to_string(path).unwrap());
    let expected: Vec<_> = stored.iter().map(|row| row["canonical"].clone()).collect();
    for threads in ["1", "3"] {
        assert_eq!(ninefold(&["canon", path, "-j", threads]).exits(0).column("canonical"), expected);
    }
}

#[test]
fn stored_forms_are_reproduced_in_order() {
    reproduces_the_forms_in(STORED);
}

#[test]
fn the_public_trap_is_avoided() {
    let Some(path) = corpus("minlex-trap.csv") else { return };
    reproduces_the_forms_in(path.to_str().unwrap());
}

#[test]
fn the_columns_are_line_puzzle_and_canonical() {
    let (puzzle, form) = (format!("{:.<81}", "7"), format!("{:.>81}", "1"));
    let run = pipe(&["canon"], format!("# one clue\n{puzzle}\n")).exits(0);
    assert_eq!(run.stdout, format!("line,puzzle,canonical\n2,{puzzle},{form}\n"));
}

#[test]
fn any_grid_with_no_clash_has_a_form() {
    let puzzles = [&".".repeat(81), UNIQUE, MULTIPLE, UNSOLVABLE, SOLUTION];
    let run = pipe(&["canon", "--format", "lines"], puzzles.join("\n")).exits(0);
    let blanks = |text: &str| (text.len(), text.matches('.').count());
    assert_eq!(run.stdout.lines().map(blanks).collect::<Vec<_>>(), puzzles.map(blanks));
    assert_eq!(pipe(&["canon", "--format", "lines"], &run.stdout).stdout, run.stdout);
}

#[test]
fn a_record_with_no_form_keeps_its_row() {
    let input = format!("{INVALID}\n{}\n{UNIQUE}\n", &UNIQUE[1..]);
    let run =
        pipe(&["canon", "--columns", "canonical,detail"], input).exits(1).says("1 invalid, 1 malformed");
    assert_eq!(run.column("canonical").iter().map(String::len).collect::<Vec<_>>(), [0, 0, 81]);
    assert_eq!(run.column("detail")[0], "two 5s in row 3: r3c1 and r3c7");
    assert!(run.column("detail")[1].contains("80"));
}

#[test]
fn pencil_marks_get_a_form_that_their_isomorphs_share() {
    let scratch = Scratch::new();
    scratch.write("marks.txt", format!("..3456789{}\n", "123456789".repeat(80)));
    let script = "ninefold shuffle marks.txt --seed 1 --copies 20 | ninefold canon --format lines | sort -u";
    let forms = scratch.shell(script).exits(0).stdout;
    assert_eq!((forms.len(), forms.matches('.').count()), (730, 2));
}
