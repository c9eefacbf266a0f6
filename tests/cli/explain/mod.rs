//! `ninefold explain`.

mod game;
mod page;

use serde_json::{Value, json};

use crate::rate::X_WING;
use crate::support::*;

/// Its first step is an XY-Wing.
const XY_WING: &str = "453872916981564.3.627319845..8296.5.53.781.9.2.94351.....9.7.2...21.3..9395628471";

/// Its first step is a forcing chain of eight statements.
const CHAIN: &str = "3.6..8...51..34...4.9.623..8516479326432891572973158......73.8.7....12.3.3.826...";

fn explain(puzzle: &str, flags: &[&str]) -> String {
    ninefold(&[&["explain", "-p", puzzle], flags].concat()).exits(0).stdout
}

fn as_json(puzzle: &str, flags: &[&str]) -> Value {
    serde_json::from_str(&explain(puzzle, &[flags, &["--format", "json"]].concat())).unwrap()
}

fn without_colour(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    parts.next().into_iter().chain(parts.map(|part| part.split_once('m').unwrap().1)).collect()
}

#[test]
fn the_default_is_a_list_between_the_puzzle_and_its_solution() {
    let run = ninefold(&["explain", "-p", X_WING]).exits(0);
    assert!(run.stdout.starts_with("The puzzle\n"));
    assert!(run.stdout.contains("\n  1. x-wing (3.2): r3c9, r5c1 ≠ 4\n     The 4s of columns 3 and 5"));
    assert!(run.stdout.contains("Hardest technique: X-Wing. Rating: 3.2 (hard)."));
    assert!(!run.stdout.contains(['╔', '\x1b']));
    assert_eq!(run.stderr, "");
}

#[test]
fn grids_mark_each_part_without_colour() {
    let text = explain(X_WING, &["--hint", "--grids"]);
    assert_eq!((text.matches("*4").count(), text.matches("x4").count()), (4, 2));
    assert!(text.ends_with("* pattern   x eliminated\n   · columns 3 and 5\n"));
    assert_eq!(
        explain(XY_WING, &["--hint", "--grids"]).matches('^').count(),
        3,
        "two candidates and the legend"
    );
}

#[test]
fn colour_adds_to_the_markers_and_changes_nothing_else() {
    let coloured = explain(XY_WING, &["--grids", "--color", "always"]);
    assert_eq!(without_colour(&coloured), explain(XY_WING, &["--grids"]));
    for painted in ["44m*", "45m^", "41mx", "42m=", "33m·"] {
        assert!(coloured.contains(painted), "{painted}");
    }
}

#[test]
fn text_fits_eighty_columns() {
    for language in ["en", "es"] {
        let text = ninefold(&[
            "explain", "--grids", "--lang", language, "-p", UNIQUE, "-p", MULTIPLE, "-p", UNSOLVABLE,
        ]);
        assert_eq!(text.exits(0).stdout.lines().find(|line| line.chars().count() > 80), None);
    }
}

#[test]
fn json_steps_replay_to_the_solution_through_search() {
    let object = as_json(UNIQUE, &[]);
    assert_eq!((&object["rating"], &object["technique"]), (&Value::Null, &json!("beyond")));
    let (mut grid, steps) = (UNIQUE.as_bytes().to_vec(), object["steps"].as_array().unwrap());
    assert_eq!(steps[0]["technique"], "search");
    for placement in steps.iter().flat_map(|step| step["placements"].as_array().unwrap()) {
        let [row, column, digit] =
            ["row", "column", "digit"].map(|key| placement[key].as_u64().unwrap() as u8);
        grid[usize::from(9 * (row - 1) + column - 1)] = b'0' + digit;
    }
    assert_eq!(grid, SOLUTION.as_bytes());
    assert_eq!(object["solution"], SOLUTION);
}

#[test]
fn a_chain_is_told_link_by_link_and_json_carries_it() {
    let step = &as_json(CHAIN, &["--hint"])["steps"][0];
    let links = step["chain"]["branches"][0].as_array().unwrap();
    let strengths: Vec<_> = links.iter().map(|link| link["link"].as_str().unwrap_or("-")).collect();
    assert_eq!(strengths, ["-", "weak", "strong", "weak", "strong", "weak", "strong", "weak"]);
    assert!(links.iter().all(|link| step["text"].as_str().unwrap().contains(link["text"].as_str().unwrap())));
    assert!(explain(CHAIN, &["--hint", "--lang=es"]).contains("2) Entonces r1c4 no puede ser 1, pues es 7."));
    assert!(explain(CHAIN, &["--hint", "--grids"]).contains("+ true   - false   x eliminated"));
    ninefold(&["explain", "-p", CHAIN, "--up-to=7"]).exits(0).says("--up-to 11.9");
}

#[test]
fn a_hint_is_one_step_and_spoils_nothing() {
    let object = as_json(X_WING, &["--hint"]);
    assert_eq!(object.get("solution"), None);
    let [step] = &object["steps"].as_array().unwrap()[..] else { panic!("{object}") };
    let cell = |row, column| json!({ "row": row, "column": column });
    assert_eq!(step["cells"], json!([cell(3, 3), cell(3, 5), cell(5, 3), cell(5, 5)]));
    assert_eq!(step["units"], json!([{ "kind": "column", "number": 3 }, { "kind": "column", "number": 5 }]));
    assert_eq!(step["placements"], json!([]));
    assert_eq!(
        step["eliminations"],
        json!([{ "row": 3, "column": 9, "digit": 4 }, { "row": 5, "column": 1, "digit": 4 }])
    );
    assert_eq!(as_json(X_WING, &["--hint", "--grids"])["steps"][0]["grid"], X_WING);
    assert!(explain(SOLUTION, &["--hint"]).contains("already full"));
}

#[test]
fn a_hint_warns_of_a_mistake_already_made() {
    let mistaken = format!("4{}", &X_WING[1..]);
    assert!(explain(&mistaken, &["--hint"]).contains("no solution"));
}

#[test]
fn spanish_translates_words_but_not_names_in_json() {
    let text = explain(X_WING, &["--lang", "es"]);
    for phrase in ["último dígito", "single oculto", "Los 4 de las columnas 3 y 5", "La solución"] {
        assert!(text.contains(phrase), "{phrase}");
    }
    let step = &as_json(X_WING, &["--lang", "es"])["steps"][1];
    assert_eq!(
        (&step["technique"], &step["title"]),
        (&json!("direct-hidden-pair"), &json!("pares ocultos directos"))
    );
    let malformed =
        pipe(&["explain", "--lang=es"], [X_WING, &UNIQUE[1..]].join("\n")).exits(1).says("80 casillas");
    assert!(malformed.stdout.contains("No es un sudoku\n80 casillas, se esperaban 81."));
    ninefold(&["explain", "-p", X_WING, "--lang", "fr"]).exits(2).says("use en or es");
}

#[test]
fn a_cell_shows_what_it_sees_and_can_be() {
    let object = as_json(UNIQUE, &["--cell", "R5C4"]);
    let lists = ["row", "column", "box", "candidates"].map(|key| object[key].to_string());
    assert_eq!(lists, ["[4,5,7]", "[1,5,6]", "[1,4,5,7]", "[2,3,8,9]"]);
    assert!(explain(UNIQUE, &["--cell", "r5c4"]).contains("Row 5 has 4, 5 and 7. Column 4 has 1, 5 and 6."));
    assert_eq!(as_json(UNIQUE, &["--cell", "r1c1"])["digit"], 8);
    for wrong in ["r0c1", "r10c1", "55", "é5c"] {
        ninefold(&["explain", "-p", UNIQUE, "--cell", wrong]).exits(2).says("such as r5c5");
    }
}

#[test]
fn a_puzzle_without_one_solution_shows_why() {
    assert!(
        explain(UNSOLVABLE, &[]).contains("r1c9 has no candidate left: row 1 has 1, 2, 3, 4, 5, 6, 7 and 8;")
    );
    assert!(explain(INVALID, &[]).contains("Row 3 has two 5s, in r3c1 and r3c7"));
    let no_place = ninefold(&["explain", SAMPLE, "--line", "4"]).exits(0).stdout;
    assert!(no_place.contains("Column 8 has no place left for 9"));

    let ending = &as_json(MULTIPLE, &[])["ending"];
    assert_eq!(ending["cells"].as_array().unwrap().len(), 4);
    assert!(ending["solutions"].as_array().unwrap().contains(&json!(SOLUTION)));
    assert_eq!(explain(MULTIPLE, &[]).matches('*').count(), 4 + 4 + 1, "two grids and the legend");
}

#[test]
fn a_file_gives_an_object_for_each_record_in_order() {
    let run = pipe(&["explain", "--format", "json"], [X_WING, &UNIQUE[..80], MULTIPLE].join("\n"));
    let run = run.exits(1).says("stdin:2: malformed");
    let object = |line| serde_json::from_str::<Value>(line).unwrap();
    let seen: Vec<_> = run
        .stdout
        .lines()
        .map(object)
        .map(|object| format!("{} {}", object["line"], object["status"]))
        .collect();
    assert_eq!(seen, ["1 \"unique\"", "2 \"malformed\"", "3 \"multiple\""]);
    ninefold(&["explain", SAMPLE, "--line", "5000"]).exits(2).says("no record starts on line 5000");
}

#[test]
fn shards_join_into_the_whole() {
    let with = |flags: &[&str]| ninefold(&[&["explain", SAMPLE, "--hint"], flags].concat()).exits(0).stdout;
    assert!(with(&["--shard", "1/2"]) + &with(&["--shard", "2/2"]) == with(&["-j", "3"]));
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_refused() {
    let scratch = Scratch::new();
    for name in ["steps.pdf", "steps.parquet", "steps.CSV.gz"] {
        scratch
            .run(&["explain", "-p", X_WING, "-o", name])
            .exits(2)
            .says("name it .txt, .html, .json or .jsonl");
    }
    scratch.run(&["explain", "-p", X_WING, "-o", "steps.txt"]).exits(0);
    assert_eq!(scratch.files(), ["steps.txt"]);
}
