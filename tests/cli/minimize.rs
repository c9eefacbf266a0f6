//! `ninefold minimize`. The library's tests hold its results against the plain solver.

use ninefold::generate::{Minimizer, Symmetry, full_grid};

use crate::support::{INVALID, MULTIPLE, SOLUTION, Scratch, UNIQUE, UNSOLVABLE, pipe};

fn minimal(seed: u64, symmetry: Symmetry) -> String {
    Minimizer::new(seed).with_symmetry(symmetry).minimize(&SOLUTION.parse().unwrap()).unwrap().to_string()
}

fn mixed() -> String {
    [SOLUTION, UNIQUE, MULTIPLE, UNSOLVABLE, INVALID, &UNIQUE[1..], ""].join("\n")
}

#[test]
fn every_record_keeps_its_line_and_the_others_are_reported() {
    let run = pipe(&["minimize", "--seed", "1"], mixed()).exits(1);
    let minimal = minimal(1, Symmetry::None);
    assert_eq!(run.stdout, [&minimal, UNIQUE, MULTIPLE, UNSOLVABLE, INVALID, "", ""].join("\n"));
    run.says("stdin:3: left as it is: not a unique puzzle: multiple")
        .says("stdin:5: left as it is: two 5s in row 3")
        .says("stdin:6: malformed")
        .says("1 minimised, 1 already minimal");
}

#[test]
fn a_table_gives_each_status_and_what_was_removed() {
    let run = pipe(&["minimize", "--seed", "1", "--format", "csv"], mixed()).exits(1);
    assert_eq!(run.column("status"), ["unique", "unique", "multiple", "unsolvable", "invalid", "malformed"]);
    let minimal = minimal(1, Symmetry::None);
    assert_eq!(run.column("minimal"), [&minimal, UNIQUE, "", "", "", ""]);
    assert_eq!(run.column("puzzle")[..3], [&minimal, UNIQUE, MULTIPLE]);
    assert_eq!(run.column("removed")[..3], [&minimal.matches('.').count().to_string(), "0", ""]);
    assert_eq!(run.column("clues")[1], "21");
    assert_eq!(run.column("detail")[5], "80 cells, expected 81");
}

#[test]
fn the_next_command_reads_the_minimal_puzzle() {
    for name in ["min.csv", "min.jsonl", "min.parquet"] {
        let scratch = Scratch::new();
        scratch.pipe(&["minimize", "-o", name], SOLUTION).exits(0);
        scratch.run(&["check", name, "--minimal"]).exits(0);
    }
    assert_eq!(pipe(&["minimize", "--columns", "original"], SOLUTION).column("original"), [SOLUTION]);
}

#[test]
fn chosen_columns_make_a_table() {
    assert_eq!(
        pipe(&["minimize", "--columns", "clues,removed"], UNIQUE).exits(0).stdout,
        "clues,removed\n21,0\n"
    );
}

#[test]
fn a_symmetry_is_kept_and_a_puzzle_without_it_is_reported() {
    let run = pipe(&["minimize", "--seed", "2", "--symmetry", "rotate90"], format!("{SOLUTION}\n{UNIQUE}\n"));
    assert_eq!(run.stdout, format!("{}\n{UNIQUE}\n", minimal(2, Symmetry::Rotate90)));
    run.exits(1).says("stdin:2: left as it is: the clues lack the symmetry: r1c9 is blank");
}

#[test]
fn without_a_seed_it_picks_one_and_says_which() {
    let run = pipe(&["minimize", "-q"], SOLUTION).exits(0);
    let seed = run.stderr.trim().strip_prefix("seed ").unwrap().parse().unwrap();
    assert_eq!(run.stdout.trim(), minimal(seed, Symmetry::None));
}

#[test]
fn threads_and_shards_change_nothing() {
    let scratch = Scratch::new();
    scratch
        .write("grids.txt", (0..400).map(|index| format!("{}\n", full_grid(3, index))).collect::<String>());
    let run =
        |options| scratch.shell(&format!("ninefold minimize grids.txt --seed 3 {options}")).exits(0).stdout;
    let whole = run("-j 1");
    assert_eq!(whole.lines().count(), 400);
    assert!(run("-j 3") == whole, "threads");
    assert!(run("--shard 1/2") + &run("--shard 2/2") == whole, "shards");
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let run = pipe(&["minimize", "--seed", "4", "-q"], format!("{MULTIPLE}\n").repeat(25)).exits(1);
    assert_eq!(run.says("and 15 more").stderr.lines().count(), 11);
}
