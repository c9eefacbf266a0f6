//! `ninefold dedupe`.

use std::collections::HashSet;

use ninefold::canon::{Transform, canonical};
use ninefold::{Cell, Grid};

use crate::support::{INVALID, MULTIPLE, SAMPLE, SOLUTION, Scratch, UNIQUE, UNSOLVABLE, corpus, pipe};

const OTHER: &str = "26...31..8...7..5.17..963......3...5.8.12..6.79..6...2.......7.32..1..9.9.6......";

fn isomorph(puzzle: &str, index: u64) -> String {
    Transform::seeded(1, index).apply(&puzzle.parse().unwrap()).to_string()
}

/// [`UNIQUE`] with one more clue.
fn reissued() -> String {
    format!("{}{}", &SOLUTION[..2], &UNIQUE[2..])
}

fn lines<T: AsRef<str>>(lines: impl IntoIterator<Item = T>) -> String {
    lines.into_iter().map(|line| format!("{}\n", line.as_ref())).collect()
}

/// `count` isomorphs of about half as many puzzles, with a clashing one now and then.
fn repetitive(count: u64, seed: u64) -> String {
    lines((0..count).map(|index| {
        let class = (index + seed).pow(2) / 7 % (count / 2);
        let mut grid: Grid = SOLUTION.parse().unwrap();
        for (bit, (row, column)) in
            (1..=9).flat_map(|row| (1..=9).map(move |column| (row, column))).enumerate()
        {
            if bit > 20 && UNIQUE.as_bytes()[bit] == b'.' || bit <= 20 && class >> bit & 1 == 0 {
                grid.set(Cell::new(row, column).unwrap(), None);
            }
        }
        if index % 997 == 0 {
            INVALID.into()
        } else {
            Transform::seeded(seed, index).apply(&grid).to_string()
        }
    }))
}

#[test]
fn each_sense_drops_more_and_the_report_names_the_closest() {
    let records = [
        UNIQUE.into(),
        OTHER.into(),
        UNIQUE.replace('.', "0"),
        isomorph(UNIQUE, 0),
        isomorph(&reissued(), 1),
    ];
    let report = ["in.txt,3,in.txt,1,exact", "in.txt,4,in.txt,1,isomorph", "in.txt,5,in.txt,1,grid"];
    let scratch = Scratch::new();
    scratch.write("in.txt", lines(&records));
    for (dropped, by) in [(1, "exact"), (2, "isomorph"), (3, "grid")] {
        let run = scratch.run(&["dedupe", "in.txt", "--by", by, "--report", "report.csv"]).exits(0);
        assert_eq!(run.stdout, lines(records[..2].iter().chain(&records[2 + dropped..])));
        assert_eq!(
            scratch.read("report.csv"),
            format!("file,line,twin_file,twin_line,match\n{}", lines(&report[..dropped]))
        );
    }
    scratch.run(&["dedupe", "in.txt"]).says("3 kept, 2 duplicates");
}

#[test]
fn records_and_header_are_kept_byte_for_byte() {
    let kept = format!("id;\"Quiz\";note\r\n7;{};\"a;b\"\r\n9;{OTHER};=1\r\n", UNIQUE.replace('.', "0"));
    let run = pipe(&["dedupe"], format!("{kept}8;{};twin\r\n", isomorph(OTHER, 0))).exits(0);
    assert_eq!(run.stdout, kept);
}

#[test]
fn a_json_array_stays_valid() {
    let records = [UNIQUE, OTHER, UNIQUE].map(|puzzle| serde_json::json!({ "puzzle": puzzle }));
    let run = pipe(&["dedupe"], serde_json::to_string_pretty(&records).unwrap()).exits(0);
    assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&run.stdout).unwrap(), records[..2]);
}

#[test]
fn leaks_are_dropped_counted_and_traced() {
    let scratch = Scratch::new();
    let table =
        |puzzles: &[&str]| format!("question,rating\n{}", lines(puzzles.iter().map(|p| format!("{p},1"))));
    scratch.write("train.csv", table(&[OTHER, UNIQUE])).write("more.txt", lines([SOLUTION]));
    scratch.write("test.csv", table(&[MULTIPLE, &isomorph(UNIQUE, 0), SOLUTION, MULTIPLE, UNIQUE]));
    let script = "gzip train.csv; ninefold dedupe --against train.csv.gz --against more.txt --report leaks.csv < test.csv";
    let run = scratch
        .shell(script)
        .exits(0)
        .says("1 kept, 1 duplicate, 3 leaked")
        .says("3 of 5 (60.00%), against 3");
    assert_eq!(run.stdout, table(&[MULTIPLE]));
    let report = [
        "stdin,3,train.csv.gz,3,isomorph",
        "stdin,4,more.txt,1,exact",
        "stdin,5,stdin,2,exact",
        "stdin,6,train.csv.gz,3,exact",
    ];
    assert_eq!(scratch.read("leaks.csv").lines().skip(1).collect::<Vec<_>>(), report);
}

#[test]
fn by_default_a_shared_puzzle_or_grid_is_a_leak() {
    let other_grid = ninefold::generate::full_grid(1, 0).to_string();
    let sparse = format!("{:.<81}", &SOLUTION[..20]);
    let scratch = Scratch::new();
    // Each is a record of one side, a record of the other, and how they match.
    for (one, other, kind) in [
        (format!("{UNIQUE},"), format!("{},", isomorph(&reissued(), 0)), "grid"),
        (format!("{UNIQUE},"), format!("{SOLUTION},"), "grid"),
        (format!("{UNIQUE},"), format!("{sparse},{SOLUTION}"), "grid"),
        (format!("{UNIQUE},"), format!("{UNSOLVABLE},{}", isomorph(SOLUTION, 0)), "grid"),
        (format!("{UNIQUE},"), format!("{OTHER},{SOLUTION}"), "grid"),
        (format!("{MULTIPLE},{SOLUTION}"), format!("{},{other_grid}", isomorph(MULTIPLE, 0)), "isomorph"),
        (format!("{UNSOLVABLE},"), format!("{UNSOLVABLE},"), "exact"),
        (format!("{INVALID},"), format!("{INVALID},"), "exact"),
    ] {
        scratch
            .write("a.csv", format!("puzzle,solution\n{one}\n"))
            .write("b.csv", format!("puzzle,solution\n{other}\n"));
        for args in ["a.csv --against b.csv", "b.csv --against a.csv", "a.csv --against b.csv --by grid"] {
            scratch.shell(&format!("ninefold dedupe {args}")).exits(0).says("Leaked: 1 of 1");
            let report = scratch.shell(&format!("ninefold dedupe {args} --report - -o kept.csv")).exits(0);
            assert_eq!(report.column("match"), [kind], "{args}: {other}");
        }
    }
}

#[test]
fn by_default_a_grid_shared_within_the_input_is_no_duplicate() {
    let scratch = Scratch::new();
    let input = lines([UNIQUE, &reissued(), SOLUTION]);
    scratch.write("test.txt", lines([OTHER]));
    let run =
        scratch.pipe(&["dedupe", "--against", "test.txt"], input.clone() + &isomorph(UNIQUE, 0)).exits(0);
    assert_eq!(run.says("3 kept, 1 duplicate, 0 leaked").stdout, input);
}

#[test]
fn leaked_grids_are_the_same_in_any_memory() {
    let scratch = Scratch::new();
    let script = "ninefold generate -n 3000 --seed 1 -o train.txt; ninefold generate -n 2000 --seed 2 -o fresh.txt
        ninefold generate -n 2000 --seed 1 --full | ninefold minimize --seed 2 | paste -d '\\n' - fresh.txt > test.txt";
    scratch.shell(script).exits(0);
    for flags in ["", "--memory 64KiB", "--memory 64KiB --by grid"] {
        let run = scratch.shell(&format!("ninefold dedupe test.txt --against train.txt {flags}")).exits(0);
        assert!(run.says("Leaked: 2,000 of 4,000").stdout == scratch.read("fresh.txt"), "{flags}");
    }
}

#[test]
fn several_inputs_are_one_corpus_under_one_header() {
    let scratch = Scratch::new();
    scratch.write("a.csv", format!("id,puzzle\n1,{UNIQUE}"));
    scratch.write("b.csv", format!("id,puzzle\n2,{}\n3,{OTHER}\n", isomorph(UNIQUE, 0)));
    let run = scratch.run(&["dedupe", "a.csv", "b.csv"]).exits(0);
    assert_eq!(run.stdout, format!("id,puzzle\n1,{UNIQUE}\n3,{OTHER}\n"));
}

#[test]
fn records_that_cannot_be_classed_are_kept_and_reported() {
    let once = lines([INVALID, &UNIQUE[1..], MULTIPLE, UNSOLVABLE]);
    for by in ["exact", "isomorph", "grid"] {
        let run = pipe(&["dedupe", "--by", by], once.repeat(2)).exits(1);
        let run = run
            .says("stdin:1: invalid: two 5s in row 3")
            .says("stdin:2: malformed")
            .says("2 invalid, 2 malformed");
        assert_eq!(run.stdout, once.clone() + &lines([INVALID, &UNIQUE[1..]]));
    }
}

#[test]
fn pencil_marks_match_only_with_the_same_eliminations() {
    let cell =
        |c: char| "123456789".chars().map(|d| if c == '.' || c == d { d } else { '.' }).collect::<String>();
    let plain: String = UNIQUE.chars().map(cell).collect();
    let without = |at: usize| format!("{}.{}", &plain[..at], &plain[at + 1..]);
    let distinct = lines([plain.clone(), without(9 + 4), without(9 + 5)]);
    let scratch = Scratch::new();
    scratch.write("marks.txt", &distinct).write("grid.txt", lines([isomorph(UNIQUE, 0)]));
    let script = "ninefold shuffle marks.txt --seed 1 --copies 5 | ninefold dedupe marks.txt - grid.txt";
    assert_eq!(scratch.shell(script).exits(0).says("3 kept, 16 duplicates").stdout, distinct);
    assert_eq!(scratch.run(&["dedupe", "marks.txt", "marks.txt", "--by", "exact"]).exits(0).stdout, distinct);
}

#[test]
fn spilling_changes_nothing() {
    let scratch = Scratch::new();
    let (train, test) = (repetitive(3000, 1), repetitive(20_000, 2));
    scratch.write("train.txt", &train).write("test.txt", &test).write("more.txt", lines([OTHER, OTHER]));
    let form = |line: &str| canonical(&line.parse().unwrap());
    let mut seen: HashSet<_> = train.lines().filter_map(form).collect();
    let expected =
        lines(test.lines().chain([OTHER]).filter(|line| form(line).is_none_or(|form| seen.insert(form))));

    let reports = [("1GiB", "1"), ("256KiB", "3"), ("64KiB", "2")].map(|(memory, threads)| {
        let args = [
            "dedupe",
            "test.txt",
            "more.txt",
            "--against",
            "train.txt",
            "--by=isomorph",
            "--report",
            "report.csv",
        ];
        let run = scratch.run(&[&args[..], &["--memory", memory, "-j", threads]].concat()).exits(0);
        assert!(run.stdout == expected, "--memory {memory}");
        scratch.read("report.csv")
    });
    assert_eq!(reports[0].lines().count() - 1, 20_002 - expected.lines().count());
    assert!(reports.iter().all(|report| *report == reports[0]));
}

#[test]
fn three_shuffled_copies_of_the_17_clue_list_dedupe_to_one() {
    let Some(path) = corpus("17-clue.txt") else { return };
    let script =
        format!("ninefold shuffle '{}' --seed 1 --copies 3 | ninefold dedupe --memory 1MiB", path.display());
    assert_eq!(Scratch::new().shell(&script).exits(0).says("147,474 records").stdout.lines().count(), 49_158);
}

#[test]
fn outputs_may_not_overwrite_inputs_or_each_other() {
    let scratch = Scratch::new();
    scratch.write("train.txt", UNIQUE);
    for flag in ["-o", "--report"] {
        let run = scratch.run(&["dedupe", SAMPLE, "--against", "train.txt", flag, "train.txt"]);
        assert_ne!(run.says("train.txt").code, Some(0));
    }
    assert_ne!(scratch.run(&["dedupe", SAMPLE, "-o", "x.csv", "--report", "./x.csv"]).code, Some(0));
    assert_eq!((scratch.files(), scratch.read("train.txt")), (vec!["train.txt".into()], UNIQUE.into()));
}

#[test]
fn mistakes_in_the_command_line_are_named() {
    pipe(&["dedupe", "--against", "-"], UNIQUE).exits(2).says("stdin can be read only once");
    pipe(&["dedupe", "-o", "x.parquet"], UNIQUE).exits(2).says("name it .txt");
    pipe(&["dedupe", "--memory", "lots"], UNIQUE).exits(2).says("such as 512MiB");
    pipe(&["dedupe", "--against", "absent.txt"], UNIQUE).exits(3).says("absent.txt");
}

#[cfg(unix)]
mod temporary_files {
    use std::io::Write;

    use super::*;
    use crate::support::NINEFOLD;

    const SPILLING: &str = "ninefold dedupe in.txt --memory 64KiB -o out.txt";

    fn scratch() -> Scratch {
        let scratch = Scratch::new();
        scratch.write("in.txt", repetitive(20_000, 3)).write("out.txt", "earlier");
        scratch
    }

    #[test]
    fn few_are_open_and_none_is_left() {
        let scratch = scratch();
        scratch.shell(&format!("ulimit -n 32; TMPDIR=. {SPILLING}")).exits(0);
        assert_eq!(scratch.files(), ["in.txt", "out.txt"]);
    }

    #[test]
    fn running_out_of_room_is_one_clear_error() {
        let scratch = scratch();
        for limit in ["trap '' XFSZ; ulimit -f 200; TMPDIR=.", "TMPDIR=absent"] {
            let run =
                scratch.shell(&format!("{limit} {SPILLING}")).exits(3).says("temporary file").says("TMPDIR");
            assert_eq!(run.stderr.lines().count(), 1);
            assert_eq!(scratch.files(), ["in.txt", "out.txt"]);
            assert_eq!(scratch.read("out.txt"), "earlier");
        }
    }

    #[test]
    fn none_is_left_when_the_process_is_killed() {
        let scratch = Scratch::new();
        let mut command = scratch.command(NINEFOLD);
        command.args(["dedupe", "--memory", "64KiB"]).env("TMPDIR", ".").stdout(std::process::Stdio::null());
        let mut child = command.spawn().unwrap();
        // The write returns only once far more has been read than fits in memory.
        child.stdin.as_mut().unwrap().write_all(repetitive(60_000, 4).as_bytes()).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(scratch.files(), [""; 0]);
    }
}

#[test]
fn copies_take_the_format_of_their_name() {
    let scratch = Scratch::new();
    let copy = |from: &str, to: &str| scratch.run(&["dedupe", from, "-o", to]);
    scratch.write("in.csv", format!("id,quiz,note\n7,{UNIQUE},\"a, \"\"b\"\"\"\n"));
    for (from, to) in
        [("in.csv", "a.tsv"), ("a.tsv", "b.parquet"), ("b.parquet", "c.jsonl"), ("c.jsonl", "d.csv")]
    {
        copy(from, to).exits(0);
    }
    assert_eq!(
        scratch.read("c.jsonl"),
        format!("{{\"id\":\"7\",\"quiz\":\"{UNIQUE}\",\"note\":\"a, \\\"b\\\"\"}}\n")
    );
    assert_eq!(scratch.read("d.csv"), scratch.read("in.csv"));

    let record = format!(r#"{{"puzzle":"{UNIQUE}","about":{{"tags":[1,2]}}}}"#);
    scratch.write("in.json", format!("[\n{}\n]", record.replace(",\"about", ",\n\"about")));
    copy("in.json", "out.jsonl").exits(0);
    assert_eq!(scratch.read("out.jsonl"), record + "\n");

    scratch.write("bad.csv", format!("id,puzzle\n1,{UNIQUE}\n2,\"a\"b\n"));
    scratch.run(&["check", "bad.csv", "--fail", "bad.jsonl"]).exits(1);
    assert_eq!(scratch.read("bad.jsonl"), "{\"id\":\"\",\"puzzle\":\"2,\\\"a\\\"b\"}\n");

    scratch.run(&["solve", SAMPLE, "--columns", "line,puzzle,status", "-o", "in.npz"]).exits(0);
    scratch.run(&["split", "in.npz", "--parts", "all=rest", "--seed", "1", "-o", "out.npz"]).exits(0);
    assert_eq!(
        std::fs::read(scratch.path("out.npz")).unwrap(),
        std::fs::read(scratch.path("in.npz")).unwrap()
    );

    for name in ["no.csv", "no.jsonl", "no.npz"] {
        copy(SAMPLE, name).exits(2).says("is not a table");
    }
    copy("in.csv", "no.xlsx").exits(2).says("cannot write a .xlsx file");
    scratch.run(&["dedupe", "in.csv", "bad.csv", "-o", "no.tsv"]).exits(3).says("their columns differ");
    assert!(!scratch.files().iter().any(|name| name.starts_with("no.")));
}

#[test]
fn leaks_are_found_at_sizes_with_no_canonical_form() {
    let scratch = Scratch::new();
    for size in ["8", "16"] {
        let made = scratch.run(&["generate", "-n", "3", "--seed", "1", "--size", size, "--format", "csv"]);
        let (puzzles, solutions) = (made.column("puzzle"), made.column("solution"));
        let blank = puzzles[0].find('.').unwrap();
        scratch.write("train.txt", lines(&puzzles));
        scratch.write("one.txt", puzzles[0].replacen('.', &solutions[0][blank..=blank], 1));
        scratch.run(&["shuffle", "one.txt", "--seed", "1", "-o", "test.txt"]).exits(0);
        let run = scratch.run(&["dedupe", "train.txt", "--against", "test.txt"]);
        assert_eq!(run.exits(0).says("Leaked: 1 of 3").stdout, lines(&puzzles[1..]));
    }
}

#[test]
fn a_side_whose_rules_were_never_stated_hides_no_leak() {
    let scratch = Scratch::new();
    let made = scratch.run(&["generate", "-n", "3", "--seed", "1", "--variant", "x"]).stdout;
    scratch.write("stated.txt", &made);
    scratch.write("bare.txt", lines(made.lines().skip(1)));
    for (input, other) in [("stated.txt", "bare.txt"), ("bare.txt", "stated.txt")] {
        scratch.run(&["dedupe", input, "--against", other]).exits(2).says("--variant");
        scratch.run(&["dedupe", input, "--against", other, "--variant", "x"]).exits(0).says("Leaked: 3 of 3");
    }
}

#[test]
fn copies_gain_the_rules_of_flags_and_change_in_nothing_else() {
    let scratch = Scratch::new();
    let copy = |name: &str, text: &str| {
        scratch.write(name, text.replace('P', UNIQUE));
        scratch.run(&["dedupe", name, "--by", "exact", "--variant", "x,windoku"])
    };
    for (name, text, copied) in [
        (
            "a.csv",
            "# by me\npuzzle;by;n\r\nP;@bob\r\n",
            "# by me\npuzzle;by;n;variant\r\nP;@bob;;\"x,windoku\"\r\n",
        ),
        ("a.json", "[{\"puzzle\": \"P\" }]\n", "[{\"puzzle\": \"P\",\"variant\":\"x,windoku\" }]\n"),
        ("b.json", r#"{"data": [{"puzzle": "P"}]}"#, r#"{"data": [{"puzzle": "P","variant":"x,windoku"}]}"#),
    ] {
        assert_eq!(copy(name, text).exits(0).stdout, copied.replace('P', UNIQUE));
    }
    copy("b.csv", "puzzle,variant\nP,\"windoku,x\"\n").exits(0);
    for value in ["", "classic"] {
        copy("b.csv", &format!("puzzle,variant\nP,{value}\n")).exits(3).says("would be misread");
    }
    scratch.write("c.csv", format!("puzzle,variant\n{UNIQUE},mine\n"));
    let kept = scratch.run(&["solve", "c.csv", "--variant", "classic", "--keep-columns"]);
    assert_eq!(kept.column("input_variant"), ["mine"]);
}

#[test]
fn converted_copies_lose_no_column_and_hold_no_formula() {
    let scratch = Scratch::new();
    scratch.write("in.csv", format!("puzzle,a,a\n{UNIQUE},=1+1,2\n"));
    scratch.run(&["dedupe", "in.csv", "-o", "in.parquet"]).exits(0);
    assert_eq!(scratch.run(&["dedupe", "in.parquet"]).stdout, format!("puzzle,a,a_3\n{UNIQUE},'=1+1,2\n"));
    scratch.write("bare.jsonl", format!("\"{UNIQUE}\"\n"));
    scratch.run(&["dedupe", "bare.jsonl", "-o", "out.jsonl"]).exits(0);
}
