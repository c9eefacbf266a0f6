//! `ninefold audit`.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

fn audit(scratch: &Scratch, args: &[&str]) -> Value {
    serde_json::from_str(&scratch.run(&[&["audit", "--format", "json"], args].concat()).stdout).unwrap()
}

fn findings(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|finding| finding["name"].as_str().unwrap()).collect()
}

/// The sample's last 50 puzzles, which are all unique.
fn sound_puzzles() -> String {
    fs::read_to_string(SAMPLE).unwrap().split_off(50 * 82)
}

/// A folder with `train.txt`, and a test set with one of its puzzles twice, an isomorph, and one with more clues.
fn leaky(test: &str) -> Scratch {
    let (scratch, train) = (Scratch::new(), sound_puzzles());
    let isomorph = pipe(&["shuffle", "--seed", "1"], &train[82..164]).stdout;
    let easier = pipe(&["solve"], &train[164..246]).column("solution")[0].replacen('1', ".", 1);
    scratch
        .write(test, format!("{0}{0}{isomorph}{easier}\n{UNIQUE}\n", &train[..82]))
        .write("train.txt", train);
    scratch
}

#[test]
fn a_sound_corpus_has_nothing_to_fix() {
    assert!(pipe(&["audit"], sound_puzzles()).exits(0).stdout.ends_with("\nNothing to fix.\n"));
    assert!(pipe(&["audit"], "").exits(0).stdout.contains("The input has no records."));
}

#[test]
fn records_are_counted_as_check_and_rate_count_them() {
    let scratch = Scratch::new();
    let wrong = SOLUTION.replacen("81", "18", 1);
    let short = &UNIQUE[1..];
    let csv = format!(
        "puzzle,solution\n{UNIQUE},{wrong}\n{MULTIPLE},{SOLUTION}\n{INVALID},\n{UNSOLVABLE},\n{short},\n"
    );
    let report = audit(scratch.write("all.csv", csv), &["all.csv"]);
    assert_eq!(
        report["status"],
        json!({"unique": 1, "multiple": 1, "unsolvable": 1, "invalid": 1, "malformed": 1})
    );
    assert_eq!((&report["stated_solutions"], &report["wrong_solutions"]), (&json!(2), &json!(1)));
    assert_eq!(report["clues"]["counts"], json!({"2": 1, "9": 1, "21": 1, "77": 1}));
    assert_eq!(findings(&report), ["malformed", "invalid", "unsolvable", "multiple", "wrong-solution"]);

    let rated = ninefold(&["rate", SAMPLE]).column("difficulty");
    for (band, count) in audit(&scratch, &[SAMPLE])["difficulty"].as_object().unwrap() {
        assert_eq!(*count, rated.iter().filter(|&other| other == band).count(), "{band}");
    }
}

#[test]
fn duplicates_and_leaks_are_counted_in_three_senses_in_any_order_and_memory() {
    let scratch = leaky("test.txt");
    let report = audit(&scratch, &["test.txt", "train.txt"]);
    assert_eq!(report["duplicates"], json!({"exact": 2, "isomorph": 3, "grid": 4}));
    assert_eq!(report["distinct_grids"], 51);
    let leakage = json!([
        {"file": "test.txt", "against": "train.txt", "exact": 2, "isomorph": 3, "grid": 4},
        {"file": "train.txt", "against": "test.txt", "exact": 1, "isomorph": 2, "grid": 3},
    ]);
    assert_eq!(report["leakage"], leakage);
    assert_eq!(report["findings"][0], audit(&scratch, &["train.txt", "test.txt"])["findings"][0]);

    let many = ["train.txt"; 40];
    let spilled = audit(&scratch, &[&many[..], &["--memory", "64KiB", "-j", "3"]].concat());
    assert_eq!(spilled, audit(&scratch, &many));
    assert_eq!(
        spilled["leakage"][39],
        json!({"file": "train.txt", "against": null, "exact": 50, "isomorph": 50, "grid": 50})
    );
    assert_eq!(findings(&spilled), ["leakage", "exact-duplicate"]);
}

/// Runs the recipe that an audit prints, which must leave nothing to fix. Returns the files that it ends with.
fn mend(scratch: &Scratch, args: &[&str]) -> Vec<String> {
    let verdict = scratch.run(&[&["audit"], args].concat()).stdout;
    let recipe: Vec<&str> = verdict.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    assert_eq!(audit(scratch, args)["recipe"], json!(recipe));
    let (again, steps) = recipe.split_last().unwrap();
    for step in steps {
        let run = scratch.shell(step);
        assert!(
            run.code == Some(0) || run.code == Some(1) && step.starts_with("ninefold check"),
            "{step}: {run:?}"
        );
    }
    let report: Value =
        serde_json::from_str(&scratch.shell(&format!("{again} --format json")).exits(0).stdout).unwrap();
    assert_eq!(findings(&report), [""; 0], "{verdict}");
    report["files"].as_array().unwrap().iter().map(|file| file["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
#[cfg(unix)]
fn the_recipe_keeps_the_files_apart_and_takes_leaks_from_the_training_side() {
    let puzzles = ninefold(&["generate", "-n", "200", "--seed", "1"]).stdout;
    let table = |rows: std::ops::Range<usize>| {
        let lines = puzzles[82 * rows.start..82 * rows.end].repeat(2) + MULTIPLE;
        format!("id,task\n{}", lines.lines().map(|line| format!("7,{line}\n")).collect::<String>())
    };
    for names in [["train.csv", "valid.csv", "test.csv"], ["train/all.csv", "all.csv", "test/all.csv"]] {
        let scratch = Scratch::new();
        scratch.shell("mkdir train test").exits(0);
        // The training set is the smallest, and comes last.
        scratch
            .write(names[0], table(0..50))
            .write(names[1], table(40..120))
            .write(names[2], table(100..200));
        let mended = mend(&scratch, &[names[2], names[1], names[0], "--puzzle-column", "task"]);
        for (name, kept) in mended.iter().zip([100..200, 40..100, 0..40]) {
            let left: String =
                rows(&scratch.read(name)).iter().map(|row| format!("{}\n", row["task"])).collect();
            assert_eq!(left, puzzles[82 * kept.start..82 * kept.end], "{name}");
        }
    }
}

#[test]
#[cfg(unix)]
fn the_recipe_mends_one_file_many_shards_and_its_own_results() {
    let scratch = leaky("test.txt");
    scratch.shell("ninefold generate -n 300 --seed 1 | cat - train.txt test.txt | ninefold canon --format lines > distinct.txt").exits(0);
    assert_eq!(mend(&scratch, &["distinct.txt"]), ["shuffled-train.csv", "shuffled-test.csv"]);

    scratch.shell("split -l 5 train.txt train-; split -l 5 train.txt part-").exits(0);
    let shards = |start| scratch.files().into_iter().filter(move |name| name.starts_with(start));
    let sides: Vec<String> = shards("train-").chain(["test.txt".into()]).collect();
    let mended = mend(&scratch, &Vec::from_iter(sides.iter().map(String::as_str)));
    assert_eq!(mended.iter().map(|name| scratch.read(name).lines().count()).collect::<Vec<_>>(), [47, 4]);
    let one_side: Vec<String> = shards("part-").chain(["part-aa".into()]).collect();
    assert_eq!(mend(&scratch, &Vec::from_iter(one_side.iter().map(String::as_str))).len(), 2);
}

#[test]
fn the_members_of_an_archive_stay_apart() {
    let scratch = leaky("test.txt");
    if scratch.shell("python3 -m zipfile -c both.zip train.txt test.txt && unzip -v").code != Some(0) {
        return skip("install python3 and unzip");
    }
    assert_eq!(mend(&scratch, &["both.zip"]), ["unseen-train.txt", "distinct-test.txt"]);
}

#[test]
fn a_stated_solution_leaks_though_its_puzzle_is_not_unique() {
    let scratch = Scratch::new();
    scratch.write("train.txt", UNIQUE).write("test.csv", format!("puzzle,solution\n{MULTIPLE},{SOLUTION}\n"));
    assert_eq!(findings(&audit(&scratch, &["train.txt", "test.csv"])), ["multiple", "leakage"]);
}

#[test]
#[cfg(unix)]
fn the_recipe_runs_whatever_the_files_are_called() {
    let name = "it's <b>a $(test)&.txt";
    let scratch = leaky(name);
    let report = audit(&scratch, &["train.txt", name, "--report", "page.html"]);
    assert_eq!(findings(&report), ["leakage", "exact-duplicate", "isomorph-duplicate"]);
    assert_eq!(mend(&scratch, &["train.txt", name])[0], "unseen-train.txt");
    let page = scratch.read("page.html");
    assert!(page.contains("&lt;b&gt;a $(test)&amp;.txt") && !page.contains("<b>"));
    assert!(
        page.matches("<svg").count() == 6
            && !page.contains("NaN")
            && !page.contains("http:")
            && !page.contains("<script")
    );
}

#[test]
fn a_report_has_the_format_of_its_name() {
    let scratch = Scratch::new();
    scratch.write("*a*.txt", UNSOLVABLE);
    for flag in ["--report", "-o"] {
        for (name, start) in [("a.md", "# Audit\n"), ("a.txt", "Records "), ("a.json", "{"), ("a.htm", "<!")]
        {
            scratch.run(&["audit", "*a*.txt", flag, name]).exits(0);
            assert!(scratch.read(name).starts_with(start), "{flag} {name}");
        }
        for name in ["a.csv", "a.pdf", "a.jsonl.gz"] {
            scratch.run(&["audit", "*a*.txt", flag, name]).exits(2).says("name it .html, .md, .txt or .json");
        }
    }
    assert!(scratch.read("a.md").contains(r"The first is \*a\*.txt:1."));
}

#[test]
#[cfg(unix)]
fn a_published_report_names_files_apart_without_their_folders() {
    let (scratch, puzzles) = (Scratch::new(), sound_puzzles());
    scratch.shell("mkdir -p secret/train/a secret/test/b").exits(0);
    // Only a folder that the report leaves out tells that the smaller file is the training set.
    scratch.write("secret/train/a/all.txt", &puzzles[..82]);
    scratch.write("secret/test/b/all.txt", puzzles + UNSOLVABLE);
    for name in ["page.html", "card.md"] {
        let run = scratch.shell(&format!("ninefold audit $PWD/secret/*/*/all.txt --report {name}")).exits(0);
        assert!(run.stdout.contains("/secret/test/b/all.txt --pass"));
        let report = scratch.read(name);
        assert!(!report.contains("secret"), "{report}");
        for words in [
            "The first is b/all.txt:51.",
            "check a/all.txt --pass sound-all-2.txt",
            "dedupe sound-all-2.txt --against sound-all.txt",
        ] {
            assert!(report.contains(words), "{words} in {report}");
        }
    }
}

#[test]
fn a_page_has_no_empty_chart() {
    let charts = |input: &str| pipe(&["audit", "--format=html"], input).stdout.matches("<svg").count();
    let solved = pipe(&["solve"], sound_puzzles().repeat(2)).column("solution").join("\n");
    let forms = pipe(&["canon", "--format", "lines"], solved).stdout;
    assert_eq!([charts(""), charts(&sound_puzzles()), charts(&forms)], [0, 5, 7]);
}

#[test]
fn canonical_forms_are_biased_until_they_are_shuffled() {
    let scratch = Scratch::new();
    scratch.write("forms.txt", pipe(&["canon", "--format", "lines"], sound_puzzles()).stdout);
    let report = audit(&scratch, &["forms.txt"]);
    assert!(findings(&report).contains(&"cell-bias"), "{report}");
    scratch.shell(report["findings"][0]["fix"].as_str().unwrap()).exits(0);
    assert_eq!(findings(&audit(&scratch, &["shuffled.csv"])), [""; 0]);
}

#[test]
fn the_training_side_is_told_by_whole_words_and_the_page_has_a_command_to_a_block() {
    let scratch = Scratch::new();
    let puzzles = scratch.run(&["generate", "-n", "4", "--seed", "1"]).stdout;
    scratch.write("constraint_eval.txt", puzzles.clone() + "oops\n");
    scratch.write("latest.txt", puzzles[..82].to_owned() + "oops\n");
    let run = scratch.run(&["audit", "constraint_eval.txt", "latest.txt", "--report", "page.html"]);
    assert!(
        run.stdout.contains("dedupe sound-latest.txt --against sound-constraint_eval.txt"),
        "{}",
        run.stdout
    );
    assert!(scratch.read("page.html").contains(".csv</pre><pre>ninefold check latest.txt"));
}
