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
        let run = |line: &str| scratch.run(&words(line)).exits(0);
        run(&format!("generate -n 3 --seed 1 -o made.csv {rules}"));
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
            .replacen("# ninefold --size 6 --variant x\n", "", 1)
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

#[test]
fn every_output_carries_its_rules() {
    for rules in ["--variant x".into(), "--box 3x2 --variant anti-king".into(), format!("--regions {JIGSAW}")]
    {
        let scratch = Scratch::new();
        let run = |line: &str| scratch.run(&words(line)).exits(0);
        let passes = |name: &str| _ = run(&format!("check {name} --minimal")).says(": 4 passed");
        let made = format!("generate -n 4 --seed 1 {rules}");
        for output in ["list.txt", "grids.txt --format grid", "two.csv --columns puzzle,solution", "all.npz"]
        {
            run(&format!("{made} -o {output}"));
            passes(words(output)[0]);
        }
        for command in ["solve", "shuffle --seed 1", "minimize --seed 1", "score --answer-column solution"] {
            for output in ["out.csv", "out.jsonl", "out.parquet", "out.tsv --columns puzzle --keep-columns"] {
                run(&format!("{command} two.csv -o {output}"));
                passes(words(output)[0]);
            }
        }
        for command in
            ["shuffle --seed 1", "minimize --seed 1", "solve --format codegolf", "solve --format grid"]
        {
            run(&format!("{command} list.txt -o out.txt"));
            passes("out.txt");
        }

        // Rules that only flags give are added to copies.
        let bare = run("solve list.txt --format jsonl").stdout;
        let bare: Vec<_> = bare.lines().map(|line| line.split('"').nth(5).unwrap()).collect();
        scratch.write("bare.txt", bare.join("\n")).write("bare.csv", format!("puzzle\n{}", bare.join("\n")));
        scratch.write(
            "bare.jsonl",
            String::from_iter(bare.iter().map(|it| format!("{{\"puzzle\":\"{it}\"}}\n"))),
        );
        for name in ["bare.txt", "bare.csv", "bare.jsonl"] {
            run(&format!("dedupe {name} --by exact {rules} -o copy-{name}"));
            passes(&format!("copy-{name}"));
        }
        run(&format!("{made} --columns puzzle -o made.npy")).says("An array cannot carry the rules");
        run("solve list.txt --columns puzzle -o out.npy").says("read it with --");
        run(&format!("dedupe out.npy --by exact {rules} -o copy.npy")).says("read it with --");
    }
}

#[test]
fn mixed_rules_need_a_table() {
    let scratch = Scratch::new();
    let run = |line: &str| scratch.run(&words(line));
    let jigsaw = format!("--regions {JIGSAW}");
    for (name, rules) in [("a", "--size 9"), ("b", "--size 6"), ("c", "--variant x"), ("d", &jigsaw)] {
        run(&format!("generate -n 2 --seed 1 -o {name}.txt {rules}")).exits(0);
    }
    run("solve a.txt b.txt c.txt d.txt -o all.csv").exits(0);
    run("check all.csv").exits(0).says("8 passed");
    scratch.shell("ninefold shuffle all.csv --seed 1 | ninefold check").exits(0).says("8 passed");
    let failed = run("check all.csv --distinct --clues 0").exits(1);
    assert_eq!(failed.column("size"), ["9", "9", "6", "6", "9", "9", "5", "5"]);
    scratch.shell("ninefold minimize a.txt b.txt | ninefold check").exits(0).says("4 passed");

    run("solve all.csv --format lines").exits(2).says("write a table");
    run("solve all.csv --columns puzzle -o all.npz").exits(3).says("earlier grids have 81");
    scratch.shell("ninefold solve a.txt - < c.txt").exits(2).says("name variant in --columns");
    scratch.shell("ninefold solve a.txt - --columns puzzle,variant < c.txt | ninefold check").exits(0);
    run("solve a.txt --columns puzzle,variant -o a.csv").exits(0);
    run("dedupe a.csv c.txt").exits(3).says("their rules differ");
}

#[test]
fn copies_name_a_column_of_regions() {
    let scratch = Scratch::new();
    let list = ninefold(&["generate", "--regions", JIGSAW, "--seed", "1"]).stdout;
    scratch.write("in.csv", format!("puzzle,layout\n{},{JIGSAW}\n", list.lines().last().unwrap()));
    scratch.run(&words("check in.csv --region-column layout --pass out.csv")).exits(0);
    scratch.run(&words("check out.csv")).exits(0);
    let solver = "right=ninefold solve -q --region-column 2 {}";
    let flags = [words("bench out.csv --engines none --runs 1"), vec!["--external", solver]];
    assert_eq!(
        scratch.run(&[&flags.concat()[..], &["--region-column", "layout"]].concat()).column("wrong"),
        ["0"]
    );
}
