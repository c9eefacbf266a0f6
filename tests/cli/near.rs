//! `ninefold near`. The core's own tests hold its lists against brute force.

use std::collections::HashSet;

use crate::support::*;

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

#[test]
fn each_neighbour_comes_once_and_in_the_same_order_on_any_threads() {
    let run = |threads| ninefold(&["near", "-p", UNIQUE, "--remove", "2", "--add", "2", "-j", threads]);
    let found = run("1").exits(0).says("1 record in").says("7,442 neighbours").stdout;
    assert_eq!(found.lines().collect::<HashSet<_>>().len(), 7442);
    assert_eq!(run("3").exits(0).stdout, found);
    pipe(&["check"], &found).exits(0);

    let small = ninefold(&["near", "-p", UNIQUE]).exits(0).stdout;
    assert!(small.lines().count() == 26 && small.lines().all(|puzzle| found.contains(puzzle)));
}

#[test]
fn a_file_and_its_shards_give_each_puzzles_own_list() {
    let scratch = Scratch::new();
    let sources = scratch.run(&["generate", "-n", "7", "--seed", "24"]).exits(0).stdout;
    scratch.write("in.txt", &sources);
    let whole = scratch.run(&["near", "in.txt", "-j3"]).exits(0).says("7 records").stdout;
    let apart: String = sources.lines().map(|puzzle| ninefold(&["near", "-p", puzzle]).stdout).collect();
    let shards = ["1/3", "2/3", "3/3"].map(|shard| scratch.run(&["near", "in.txt", "--shard", shard]).stdout);
    assert_eq!((&apart, &shards.concat()), (&whole, &whole));

    let table = scratch.run(&["near", "in.txt", "--format", "csv"]).exits(0);
    assert_eq!(table.column("puzzle"), lines(&whole));
    for row in table.rows() {
        assert_eq!(row["original"], lines(&sources)[row["line"].parse::<usize>().unwrap() - 1]);
    }
    pipe(&["check"], &table.stdout).exits(0);
}

#[test]
fn shards_share_the_search_of_one_puzzle_and_the_records_of_many() {
    let many = ninefold(&["generate", "-n", "3000", "--seed", "24", "--clues", "30"]).exits(0).stdout;
    for (input, add) in [(UNIQUE, "2"), (&many, "0")] {
        let run = |shard| pipe(&["near", "--add", add, "--shard", shard], input).exits(0).stdout;
        let shards = ["1/3", "2/3", "3/3"].map(run);
        assert!(shards.iter().all(|shard| !shard.is_empty()));
        assert_eq!(shards.concat(), pipe(&["near", "--add", add], input).stdout);
    }
}

#[test]
fn minimal_keeps_what_check_would_pass() {
    let all = ninefold(&["near", "-p", UNIQUE, "--add", "2"]).exits(0).stdout;
    let minimal = ninefold(&["near", "-p", UNIQUE, "--add", "2", "--minimal"]).exits(0).stdout;
    assert!((1..all.len()).contains(&minimal.len()));
    assert_eq!(pipe(&["check", "--minimal", "--pass", "-", "-o", "report.csv"], &all).stdout, minimal);
}

#[test]
fn removing_none_shows_which_clues_make_a_puzzle_unique() {
    let found = ninefold(&["near", "-p", MULTIPLE, "--remove", "0"]).exits(0).stdout;
    assert_eq!(found.lines().count(), 8);
}

#[test]
fn a_malformed_record_is_named_once_and_has_no_neighbours() {
    let run = pipe(&["near"], format!("{UNIQUE}\n{}\n{UNIQUE}\n", &UNIQUE[1..])).exits(1).says("3 records");
    assert_eq!((run.stdout.lines().count(), run.stderr.matches(":2: malformed").count()), (52, 1));
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let refused = |flags: &[&str]| ninefold(&[&["near", "-p", UNIQUE], flags].concat()).exits(2);
    refused(&["--remove", "6", "--add", "6"]).says("{-6+6} makes about").says("the limit is 1e14");
    refused(&["--remove", "21", "--add", "81"]).says("the limit is");
    let late = format!("{UNIQUE}\n{UNIQUE}\n{}\n", SOLUTION.replacen('1', ".", 1));
    pipe(&["near", "--remove", "13", "--add", "0"], &late).exits(2).says("with 80 clues");
    refused(&["--add", "2", "--same-cells"]).says("remove at least 2");
    refused(&["--variant", "x"]).says("only on classic");
    ninefold(&["near", "-p", &"12345678.".repeat(81)]).exits(2).says("not pencil marks");
}
