//! `ninefold split`.

use std::collections::HashSet;
use std::fs;

use sha2::{Digest, Sha256};

use crate::support::*;

/// A folder with `all.txt`: the sample, isomorphs of its first 30 puzzles, and 20 of its solutions.
fn with_relatives() -> Scratch {
    let scratch = Scratch::new();
    let sample = fs::read_to_string(SAMPLE).unwrap();
    let isomorphs = pipe(&["shuffle", "--seed", "1"], &sample[..30 * 82]).exits(0).stdout;
    let solutions = pipe(&["solve"], &sample[60 * 82..80 * 82]).exits(0).column("solution");
    scratch.write("all.txt", sample + &isomorphs + &solutions.join("\n") + "\n");
    scratch
}

fn lines(scratch: &Scratch, name: &str) -> Vec<String> {
    scratch.read(name).lines().map(String::from).collect()
}

#[test]
fn each_record_is_in_one_part_in_order_and_nothing_leaks() {
    let scratch = with_relatives();
    scratch.run(&["split", "all.txt", "--parts", "a=0.6,b=0.4", "--seed", "3", "-o", "{}.txt"]).exits(0);
    let (a, b) = (lines(&scratch, "a.txt"), lines(&scratch, "b.txt"));
    assert_eq!((a.len(), b.len()), (90, 60));
    let in_a: HashSet<_> = a.iter().cloned().collect();
    assert_eq!(lines(&scratch, "all.txt").into_iter().partition(|line| in_a.contains(line)), (a, b));
    for by in ["isomorph", "grid"] {
        scratch.run(&["dedupe", "b.txt", "--against", "a.txt", "--by", by]).exits(0).says("Leaked: 0 of 60");
    }
}

#[test]
fn a_seed_gives_the_same_split_for_ever_with_any_threads_and_memory() {
    let scratch = with_relatives();
    for (flags, expected) in [
        ("--by grid", "f22b8a253ced"),
        ("--by isomorph --stratify clues", "e99d55e55c4a"),
        ("--by exact --stratify difficulty", "9b21e35d3beb"),
    ] {
        for run in ["-j 1", "-j 3 --memory 64KiB"] {
            let command =
                format!("split all.txt --parts a=17,b=0.25,c=rest --seed 42 -o {{}}.txt {flags} {run}");
            scratch.run(&command.split(' ').collect::<Vec<_>>()).exits(0);
            let digest = Sha256::digest(scratch.read("a.txt") + "\n" + &scratch.read("b.txt"));
            assert_eq!(
                digest[..6].iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
                expected,
                "{command}"
            );
        }
    }
}

#[test]
fn the_order_of_the_input_does_not_matter_but_the_seed_does() {
    let sample = fs::read_to_string(SAMPLE).unwrap();
    let draw = |input: &str, seed| -> HashSet<String> {
        pipe(&["split", "--parts", "sample=10", "--seed", seed], input)
            .exits(0)
            .stdout
            .lines()
            .map(String::from)
            .collect()
    };
    assert_eq!(draw(&sample, "1").len(), 10);
    assert_eq!(draw(&sample, "1"), draw(&sample.lines().rev().collect::<Vec<_>>().join("\n"), "1"));
    assert_ne!(draw(&sample, "1"), draw(&sample, "2"));
}

#[test]
fn strata_are_shared_out_in_proportion_under_the_header() {
    let scratch = Scratch::new();
    let kind = |index| ["rare", "some", "some", "some", "most"][usize::min(index / 10, 4)];
    let sample = fs::read_to_string(SAMPLE).unwrap();
    let records: String =
        sample.lines().enumerate().map(|(index, line)| format!("{line},{}\n", kind(index))).collect();
    scratch.write("all.csv", format!("puzzle,Kind\n{records}"));
    scratch
        .run(&[
            "split",
            "all.csv",
            "--parts",
            "a=80%,b=20%,c=0",
            "--stratify",
            "kind",
            "--seed",
            "1",
            "-o",
            "{}.csv",
        ])
        .exits(0);
    let count = |kind| rows(&scratch.read("b.csv")).iter().filter(|row| row["Kind"] == kind).count();
    assert_eq!(["rare", "some", "most"].map(count), [2, 6, 12]);
    assert_eq!(scratch.read("c.csv"), "puzzle,Kind\n");
}

#[test]
fn damaged_records_are_copied_too() {
    let scratch = Scratch::new();
    scratch.write("all.txt", format!("{UNIQUE}\n{}\n{INVALID}\n{UNSOLVABLE}\n", &UNIQUE[1..]));
    scratch
        .run(&["split", "all.txt", "--parts", "a=2,b=2", "--seed", "1", "-o", "{}.txt"])
        .exits(1)
        .says("all.txt:2: malformed");
    let both: HashSet<_> = lines(&scratch, "a.txt").into_iter().chain(lines(&scratch, "b.txt")).collect();
    assert_eq!(both, lines(&scratch, "all.txt").into_iter().collect());
}

#[test]
fn groups_too_large_for_the_sizes_stop_it_and_a_near_miss_is_a_warning() {
    let scratch = Scratch::new();
    let split = |parts, by, input: &str| {
        scratch.pipe(&["split", "--parts", parts, by, "--seed=1", "-q", "-o", "{}.txt"], input)
    };
    let small = ninefold(&["generate", "--size", "4", "-n", "1000", "--seed", "1"]).stdout;
    split("a=0.9,b=0.1", "--by=grid", &small).exits(2).says("2 groups").says("--by");
    split("a=0.5,b=0.5", "--by=grid", &format!("{SOLUTION}\n{UNIQUE}\n"))
        .exits(2)
        .says("b would get 0 records, not 1");
    assert_eq!(scratch.files(), [""; 0]);
    assert_eq!(split("a=0.9,b=0.1", "--by=exact", &small).exits(0).stderr, "");
    split("a=100,b=rest", "--by=exact", &small.repeat(3)).exits(0).says("warning: a has 99 records, not 100");
}

#[test]
fn no_file_appears_or_changes_unless_all_do() {
    let scratch = Scratch::new();
    scratch
        .write("a.txt", "earlier")
        .write("c.txt", UNIQUE)
        .write("table.json", format!("[{{\"puzzle\":\"{SOLUTION}\"}}]"));
    fs::create_dir(scratch.path("folder.txt")).unwrap();
    let before = scratch.files();
    for (input, parts, pattern, code, cause) in [
        (&[SAMPLE][..], "a=60,b=41", "{}.txt", 2, "the parts ask for 101 records, but the input has 100"),
        (&[SAMPLE], "a=0.5,b=0.5", "a.txt", 2, "put {} where its name goes"),
        (&[SAMPLE], "a=0.5,b=0.6", "{}.txt", 2, "add up to 1.1"),
        (&[SAMPLE], "a=0.5,folder=0.5", "{}.txt", 3, "folder.txt"),
        (&["c.txt"], "a=0.5,c=0.5", "{}.txt", 3, "c.txt"),
        (&[SAMPLE, "table.json"], "a=0.5,b=0.5", "{}.txt", 3, "the layouts differ"),
    ] {
        scratch
            .run(&[&["split", "--seed", "1", "--parts", parts, "-o", pattern], input].concat())
            .exits(code)
            .says(cause);
        assert_eq!((scratch.files(), scratch.read("a.txt")), (before.clone(), "earlier".into()));
    }
}

#[test]
fn isomorphs_of_any_size_stay_together_for_ever() {
    for (size, expected) in [("6", "333666 444555"), ("8", "555666 444555")] {
        let puzzles = ninefold(&["generate", "--size", size, "-n", "6", "--seed", "1", "--format", "lines"])
            .exits(0)
            .stdout;
        let copies = pipe(&["shuffle", "--copies", "3", "--seed", "1", "--columns", "puzzle,line"], puzzles)
            .exits(0)
            .stdout;
        let drawn = ["grid", "isomorph"].map(|by| {
            pipe(&["split", "--parts", "some=6", "--seed", "1", "--by", by], &copies)
                .exits(0)
                .column("line")
                .concat()
        });
        assert_eq!(drawn.join(" "), expected);
    }
}

#[test]
fn puzzles_with_several_solutions_stay_with_their_stated_grid() {
    let scratch = Scratch::new();
    let mut csv = String::from("puzzle,solution\n");
    let solved = ninefold(&["solve", SAMPLE]).rows();
    for row in solved.iter().filter(|row| row["status"] == "unique").take(10) {
        let (puzzle, grid) = (&row["puzzle"], &row["solution"]);
        csv += &format!("{puzzle},{grid}\n");
        for kept in [20, 30] {
            csv += &format!("{:.<81},{grid}\n", &grid[..kept]);
        }
    }
    scratch.write("all.csv", csv + &format!("{MULTIPLE},\n{MULTIPLE},{}\n", "1".repeat(81)));
    let run = scratch.run(&["split", "all.csv", "--parts", "a=0.5,b=0.5", "--seed", "1", "-o", "{}.csv"]);
    run.exits(0).says("11 groups");
    let grids = |name| -> HashSet<_> {
        rows(&scratch.read(name)).iter().map(|row| row["solution"].clone()).collect()
    };
    assert!(grids("a.csv").is_disjoint(&grids("b.csv")));
}

#[test]
fn no_puzzle_and_no_stated_solution_is_in_two_parts_whatever_is_wrong_with_the_records() {
    let made = ninefold(&["generate", "-n", "600", "--seed", "1", "--columns", "puzzle,solution"]).rows();
    let mut csv = String::from("puzzle,solution\n");
    // Each three rows make one group, by a chain of damaged records.
    for three in made.chunks(3) {
        let [(a, a_grid), (b, b_grid), (c, c_grid)] =
            [0, 1, 2].map(|at| (&three[at]["puzzle"], &three[at]["solution"]));
        let (loose, clash, short) = (format!("{:.<81}", &a_grid[..30]), format!("11{}", &b[2..]), &c[1..]);
        csv += &format!("{a},{a_grid}\n{loose},{a_grid}\n{loose},\n{loose},{b_grid}\n{clash},{b_grid}\n");
        csv += &format!("{b},{c_grid}\n{c},{c_grid}\n{short},{c_grid}\n");
    }
    let scratch = Scratch::new();
    scratch.write("all.csv", csv);
    let splits = ["1GiB", "64KiB"].map(|memory| {
        let run = scratch.run(&[
            "split",
            "all.csv",
            "--parts=a=0.5,b=0.5",
            "--seed=1",
            "--memory",
            memory,
            "-o",
            "{}.csv",
        ]);
        run.exits(1).says("200 groups, the largest with 8 records");
        ["a.csv", "b.csv"].map(|name| scratch.read(name))
    });
    assert!(splits[0] == splits[1]);
    let [a, b] = splits[0]
        .each_ref()
        .map(|part| part.split([',', '\n']).filter(|field| field.len() > 79).collect::<HashSet<_>>());
    assert!(a.is_disjoint(&b));
}
