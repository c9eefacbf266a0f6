//! `ninefold trace`.

use serde_json::Value;

use crate::rate::X_WING;
use crate::support::*;

/// What a step does, read as the manual says: `[row, column, digit]` for a placement or each elimination.
fn effects(step: &str) -> (bool, Vec<[u64; 3]>) {
    let parts = step.trim_start_matches(|c: char| c.is_ascii_lowercase()).split('/').map(str::as_bytes);
    let triples = parts.flat_map(|part| {
        part[3..].iter().map(|&digit| [part[0], part[1], digit].map(|byte| u64::from(byte - b'0')))
    });
    (step.contains('='), triples.collect())
}

#[test]
fn a_trace_has_the_steps_of_the_explanation() {
    let sample = std::fs::read_to_string(SAMPLE).unwrap();
    let input: String = sample.lines().take(25).flat_map(|line| [line, "\n"]).collect();
    let traces = pipe(&["trace", "--up-to=7.5"], &input).exits(0).rows();
    let walks = pipe(&["explain", "--format=json", "--up-to=7.5"], &input).exits(0).stdout;
    let triple = |it: &Value| ["row", "column", "digit"].map(|key| it[key].as_u64().unwrap());
    let told = |step: &Value| {
        let [placed, eliminated] = ["placements", "eliminations"].map(|key| step[key].as_array().unwrap());
        (!placed.is_empty(), placed.iter().chain(eliminated).map(triple).collect::<Vec<_>>())
    };
    assert_eq!(traces.len(), 25);
    for (row, walk) in traces.iter().zip(walks.lines()) {
        let walk: Value = serde_json::from_str(walk).unwrap();
        if walk["status"] != "unique" {
            assert_eq!([&row["trace"], &row["steps"]], ["", ""]);
            continue;
        }
        let steps: Vec<_> = walk["steps"].as_array().unwrap().iter().map(told).collect();
        assert_eq!(row["trace"].split_whitespace().map(effects).collect::<Vec<_>>(), steps);
        assert_eq!(
            (row["steps"].parse(), row["rating"].parse().ok()),
            (Ok(steps.len()), walk["rating"].as_f64())
        );
    }
}

#[test]
fn each_step_can_have_a_row_with_its_position() {
    let input = [X_WING, &UNIQUE[1..], SOLUTION].join("\n");
    let run =
        pipe(&["trace", "--per=step", "--columns=line,status,step,technique,move,grid,candidates"], input)
            .exits(1);
    let rows = run.rows();
    assert_eq!(
        ["step", "technique", "move", "grid"].map(|name| &*rows[0][name]),
        ["1", "x-wing", "xw39-4/51-4", X_WING]
    );
    assert!(rows[0]["candidates"].starts_with("...4....9......7.."));
    assert_eq!(run.column("status")[31..], ["unique", "malformed", "unique"]);
}

#[test]
fn search_carries_a_trace_past_the_limit() {
    let row = &ninefold(&["trace", "-p", X_WING, "--up-to=3", "--columns=rating,technique,trace"])
        .exits(0)
        .rows()[0];
    assert_eq!([&row["rating"], &row["technique"]], ["", "beyond"]);
    assert!(row["trace"].starts_with("s11=9 ") && row["trace"].matches('=').count() == 31);
}
