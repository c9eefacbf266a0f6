//! Files as people have them, read with no flags.

use std::fs;
use std::path::PathBuf;

use crate::support::{INVALID, MULTIPLE, Run, Scratch, UNIQUE, ninefold, pipe};

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Each sample, with the `puzzle,status,solution` lines that it should give.
fn samples() -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(fixture("layouts")).unwrap().map(|entry| entry.unwrap().path());
    let answers = paths.filter(|path| path.extension().is_some_and(|extension| extension == "expected"));
    answers.map(|path| (path.with_extension(""), fs::read_to_string(path).unwrap())).collect()
}

#[track_caller]
fn assert_gives(run: &Run, expected: &str, name: &str) {
    assert_eq!(run.rows().len(), expected.lines().count(), "{name}: {}", run.stderr);
    for (row, line) in run.rows().iter().zip(expected.lines()) {
        let [puzzle, status, solution] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert_eq!(row["status"], status, "{name}");
        assert!(status == "malformed" || row["puzzle"].len() == 729 || row["puzzle"] == puzzle, "{name}");
        assert!(status == "multiple" || row["solution"] == solution, "{name}");
        assert_eq!(row["detail"].is_empty(), !matches!(status, "malformed" | "invalid"), "{name}");
    }
    assert_eq!(run.code, Some(expected.contains("malformed").into()), "{name}");
}

#[test]
fn every_sample_reads_as_expected_from_a_file_and_a_pipe() {
    let samples = samples();
    assert!(samples.len() > 60);
    for (path, expected) in samples {
        let name = path.to_str().unwrap();
        assert_gives(&ninefold(&["solve", name]), &expected, name);
        assert_gives(&pipe(&["solve"], fs::read(&path).unwrap()), &expected, name);
    }
}

#[test]
fn the_model_typed_grid_has_eight_solutions() {
    let run = ninefold(&["solve", "--limit", "100", &fixture("layouts/typed_grid.txt")]);
    assert_eq!(run.column("solutions"), ["8"]);
}

#[test]
fn pencil_marks_are_solved_with_their_eliminations() {
    let run = ninefold(&["solve", &fixture("layouts/pencilmark729_sukaku.txt")]);
    let stated = fs::read_to_string(fixture("layouts/pencilmark729_sukaku.txt")).unwrap();
    assert_eq!(
        (run.column("puzzle"), run.column("status")),
        (vec![stated.trim().into()], vec!["unique".into()])
    );
}

#[test]
fn its_own_tables_read_back() {
    let scratch = Scratch::new();
    let marks = fs::read_to_string(fixture("layouts/pencilmark729_sukaku.txt")).unwrap();
    scratch.write("in", format!("{}\n{INVALID}\n=1+1\n{UNIQUE}\n{marks}{MULTIPLE}\n", &UNIQUE[1..]));
    let statuses = ["malformed", "invalid", "malformed", "unique", "unique", "multiple"];
    for command in ["solve", "rate", "canon"] {
        for format in ["csv", "jsonl"] {
            let table = scratch.run(&[command, "--format", format, "in", "in"]).stdout;
            assert_eq!(pipe(&["solve"], &table).column("status"), statuses.repeat(2), "{table}");
        }
    }
}

#[test]
fn a_malformed_record_with_a_puzzle_in_it_reads_back_as_malformed() {
    let table = pipe(&["solve"], format!("{UNIQUE} {MULTIPLE}\n")).exits(1).stdout;
    assert_eq!(pipe(&["solve"], table).column("status"), ["malformed"]);
}

#[test]
fn an_empty_puzzle_argument_is_a_usage_error() {
    ninefold(&["solve", "-p", ""]).exits(2).says("--puzzle");
}

#[test]
fn a_puzzle_in_place_of_a_file_points_to_the_flag() {
    ninefold(&["solve", UNIQUE]).exits(3).says("to give a puzzle, use -p");
}

#[test]
fn its_own_drawn_grids_read_back() {
    let puzzles = [UNIQUE, INVALID, MULTIPLE];
    let drawn = pipe(&["solve", "--format", "grid"], puzzles.join("\n")).stdout;
    assert_eq!(pipe(&["solve"], drawn).exits(0).column("puzzle"), puzzles);
}

#[test]
fn the_summary_names_the_layout_the_column_and_the_titles() {
    pipe(&["solve"], format!("My set\n\nid;Quiz\n1;{UNIQUE}\n")).exits(0).says(
        "stdin: CSV with semicolons, puzzles in column \"Quiz\"; skipped 1 line as a title or note (line 1)",
    );
}

#[test]
fn an_ambiguous_table_is_a_usage_error_that_names_the_flag() {
    let table = format!("a,b\n{UNIQUE},{INVALID}\n");
    pipe(&["solve"], &table).exits(2).says("--puzzle-column");
    assert_eq!(pipe(&["solve", "--puzzle-column", "b"], &table).column("puzzle"), [INVALID]);
    pipe(&["solve", "--puzzle-column", "c"], &table).exits(2).says("\"a\", \"b\"");
}

#[test]
fn nothing_on_the_command_line_is_a_title() {
    let run = ninefold(&["solve", "-p", "123", "-p", "Hard one", "-p", UNIQUE]).exits(1);
    assert_eq!(run.column("status"), ["malformed", "malformed", "unique"]);
}

mod parquet {
    use super::*;
    use crate::support::SOLUTION;

    const FILES: [&str; 5] = ["snappy_dictionary", "zstd_plain", "one_column", "lists", "split_lists"];

    fn path(name: &str) -> String {
        fixture(&format!("parquet/{name}.parquet"))
    }

    #[test]
    fn what_pyarrow_writes_is_read_row_by_row() {
        for name in FILES {
            let rows = ninefold(&["solve", &path(name)]).exits(1).says("Parquet, puzzles in column").rows();
            assert_eq!(rows.len(), 600);
            for (at, row) in rows.iter().enumerate() {
                let puzzle = format!("{}.{}", &SOLUTION[..at % 81], &SOLUTION[at % 81 + 1..]);
                assert_eq!(row["line"], (at + 1).to_string());
                assert!(
                    if at % 100 == 0 { row["status"] == "malformed" } else { row["puzzle"] == puzzle },
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn other_columns_are_kept_as_text() {
        let rows = ninefold(&["solve", "--keep-columns", &path("zstd_plain")]).rows();
        let kept = ["id", "answer", "note", "rating", "day"].map(|name| rows[3][name].as_str());
        assert_eq!(kept, ["3", SOLUTION, "a \"b\",\nc", "1.5", "2020-01-15"]);
    }

    #[test]
    fn shards_join_to_the_whole() {
        for name in FILES {
            let shard = |k| ninefold(&["solve", "--shard", &format!("{k}/7"), &path(name)]).rows();
            assert_eq!((1..=7).flat_map(shard).collect::<Vec<_>>(), ninefold(&["solve", &path(name)]).rows());
        }
    }

    #[test]
    fn damage_never_panics() {
        let whole = fs::read(path("snappy_dictionary")).unwrap();
        pipe(&["solve"], &whole[..whole.len() / 2]).exits(3).says("cut short or corrupt");
        for at in (4..whole.len()).step_by(whole.len() / 60) {
            let mut corrupt = whole.clone();
            corrupt[at..whole.len().min(at + 3)].fill(0x7f);
            let run = pipe(&["solve", "-q", "--keep-columns"], corrupt);
            assert!(
                matches!(run.code, Some(1..=3)) && !run.stderr.contains("panic"),
                "at {at}: {}",
                run.stderr
            );
        }
    }
}
