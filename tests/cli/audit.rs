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

#[test]
#[cfg(unix)]
fn each_fix_runs_and_removes_its_finding_whatever_the_files_are_called() {
    let name = "it's <b>a $(test)&.txt";
    let scratch = leaky(name);
    let report = audit(&scratch, &["train.txt", name, "--report", "page.html"]);
    assert_eq!(findings(&report), ["leakage", "exact-duplicate", "isomorph-duplicate", "shared-grid"]);
    let results: [&[_]; 4] = [
        &["train.txt", "unseen.txt"],
        &["distinct.txt"],
        &["distinct.txt"],
        &["new-train.txt", "new-test.txt"],
    ];
    for ((finding, files), gone) in
        report["findings"].as_array().unwrap().iter().zip(results).zip([0, 1, 2, 0])
    {
        scratch.shell(finding["fix"].as_str().unwrap()).exits(0);
        assert!(!findings(&audit(&scratch, files)).contains(&findings(&report)[gone]), "{finding}");
    }
    let page = scratch.read("page.html");
    assert!(page.contains("&lt;b&gt;a $(test)&amp;.txt") && !page.contains("<b>"));
    assert!(
        page.matches("<svg").count() == 7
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
            scratch.run(&["audit", "*a*.txt", flag, name]).exits(2).says("name it .html or .md");
        }
    }
    assert!(scratch.read("a.md").contains(r"The first is \*a\*.txt:1."));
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
