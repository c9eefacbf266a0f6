//! Other sizes and variants, through every command.

use crate::support::*;

const JIGSAW: &str = "AAABBAABBBCCCDDCCEDDEEEED";
const EMPTY_4: &str = "................";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn empty_grids_are_counted_with_no_size_given() {
    let count = |line: &str| {
        ninefold(&words(&format!("solve --limit 100000000 -p {line}"))).exits(0).column("solutions")
    };
    assert_eq!(count(EMPTY_4), ["288"]);
    assert_eq!(count(&format!("{EMPTY_4} --variant x")), ["48"]);
    assert_eq!(count(&".".repeat(36)), ["28200960"]);
    assert_eq!(ninefold(&["solve", "--all", "--limit", "1000", "-p", EMPTY_4]).rows().len(), 288);
}

#[test]
fn generated_puzzles_go_through_every_command() {
    let jigsaw = format!("--regions {JIGSAW}");
    for rules in ["--size 6", "--box 3x2 --variant anti-king", "--variant x,windoku", &jigsaw] {
        let scratch = Scratch::new();
        let run = |line: &str| scratch.run(&words(&format!("{line} {rules}"))).exits(0);
        run("generate -n 3 --seed 1 -o made.csv");
        let made = rows(&scratch.read("made.csv"));
        let column = |name: &str| made.iter().map(|row| row[name].clone()).collect::<Vec<_>>();
        assert_eq!(run("solve made.csv").column("solution"), column("solution"));
        assert_eq!(run("score made.csv").column("verdict"), ["correct"; 3]);
        assert_eq!(run("minimize made.csv --seed 1 --format csv").column("minimal"), column("puzzle"));
        run("shuffle made.csv --seed 1 --copies 4 -o copies.csv");
        run("check copies.csv --minimal").says("12 passed").says("Judged 12 stated solutions");
        run("dedupe copies.csv -o kept.csv").says("3 kept, 9 duplicates");
        run("split copies.csv --parts a=8,b=4 --seed 1 --by isomorph -o {}.csv");
        run("dedupe b.csv --against a.csv -o kept.csv").says("1 kept");
        run("print made.csv --answers -o book.pdf").says("3 puzzles");
        assert_eq!(run("bench made.csv --runs 1 --threads 1").column("wrong"), ["0", "0"]);
    }
}

#[test]
fn a_variant_is_never_judged_as_classic() {
    let run = pipe(&words("check --variant x"), format!("puzzle,solution\n{UNIQUE},{SOLUTION}\n")).exits(1);
    assert_eq!(run.column("problem"), ["invalid"]);
    let diagonal = format!("5{:.>80}", "5");
    assert_eq!(ninefold(&["solve", "-p", &diagonal]).column("status"), ["multiple"]);
    let run = ninefold(&["solve", "--variant", "x", "-p", &diagonal]);
    assert_eq!(run.column("detail"), ["two 5s on the main diagonal: r1c1 and r9c9"]);
}

#[test]
fn each_record_may_have_its_own_regions() {
    let puzzle = "1....1..........";
    let table = format!(
        "puzzle,areas\n{puzzle},AAABCABBCCDBCDDD\n{puzzle},AAAABBBBCCCCDDDD\n{puzzle},AAAAABBBCCCCDDDD\n{puzzle},{JIGSAW}\n"
    );
    let run = pipe(&words("solve --region-column areas"), table).exits(1);
    assert_eq!(run.column("status"), ["invalid", "multiple", "malformed", "malformed"]);
    let detail = run.column("detail");
    assert_eq!(detail[0], "two 1s in region 1: r1c1 and r2c2");
    assert_eq!(detail[2], "region \"A\" has 5 cells, but each region of a 4×4 grid needs 4");
    assert_eq!(detail[3], "the regions are for 5×5, but the size is 4×4");
}

#[test]
fn a_list_has_no_repeats_whatever_the_threads_and_shards() {
    let list = |flags: &str| {
        ninefold(&words(&format!("generate --size 6 --variant x --full -n 600 --seed 1 {flags}")))
            .exits(0)
            .stdout
    };
    let whole = list("-j1");
    assert_eq!(whole.lines().collect::<std::collections::HashSet<_>>().len(), 600);
    assert_eq!(list("-j3 --shard 1/2") + &list("-j2 --shard 2/2"), whole);
}

#[test]
fn an_outside_solver_is_judged_by_the_rules() {
    let scratch = Scratch::new();
    scratch.run(&words("generate --size 6 --variant x -n 5 --seed 1 -o x.txt")).exits(0);
    let solvers = ["right=ninefold solve -q --variant x {}", "plain=ninefold solve -q {}"];
    let flags = [
        words("bench x.txt --variant x --engines none --runs 1"),
        solvers.map(|it| ["--external", it]).concat(),
    ];
    let wrong = scratch.run(&flags.concat()).exits(1).column("wrong");
    assert!(wrong[0] == "0" && wrong[1] != "0", "{wrong:?}");
}

#[test]
fn what_cannot_be_done_is_refused_in_one_line() {
    for (line, cause) in [
        ("rate -p ................", "only on classic 9×9 puzzles, not on 4×4"),
        ("explain -p ................", "only on classic 9×9 puzzles"),
        ("audit -p ................", "only on classic 9×9 puzzles"),
        (&format!("rate --variant x -p {UNIQUE}"), "not on 9×9 x"),
        (&format!("dedupe -p {}", "1.......".repeat(7) + "8......."), "too many symmetries"),
        ("generate --size 6 --difficulty easy", "only for classic 9×9 puzzles"),
        ("generate --size 6 --columns puzzle,rating", "ratings are only for classic"),
        ("generate --size 26", "from 4 to 25"),
        ("generate --size 8 --box 2x3", "the boxes are for 6×6"),
        ("generate --size 6 --variant windoku", "windoku needs a size of 4, 9, 16 or 25"),
        ("generate --size 4 --variant anti-king", "no 4×4 anti-king grid exists"),
        ("generate --size 4 --full -n 289", "only 288 different 4×4 grids"),
        ("solve --regions AAABCABBCCDBCDDD --size 5", "the regions are for 4×4"),
        ("solve --regions ABBBBAAACCDDCDCD", "these regions are impossible"),
    ] {
        let run = ninefold(&words(line)).exits(2).says(cause);
        assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), ("", 1), "{line}");
    }
}

#[test]
fn public_corpora_of_other_sizes_have_their_known_results() {
    for (name, limit, result) in [
        ("4x4-test.csv", "2", "376 unique, 124 multiple"),
        ("16x16-45-percent.txt", "1", "100 solved"),
        ("25x25-45-percent.txt", "1", "100 solved"),
    ] {
        if let Some(path) = corpus(name) {
            ninefold(&["solve", "--limit", limit, path.to_str().unwrap()]).exits(0).says(result);
        }
    }
}
