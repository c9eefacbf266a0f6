//! `ninefold bench`.

use std::collections::HashMap;

use crate::support::{INVALID, MULTIPLE, Run, Scratch, UNIQUE, UNSOLVABLE};

/// A folder with `puzzles.txt`, which holds `count` puzzles.
fn with_puzzles(count: usize) -> Scratch {
    let scratch = Scratch::new();
    let lines = [UNIQUE, MULTIPLE, MULTIPLE, MULTIPLE].map(|puzzle| format!("{puzzle}\n"));
    scratch.write("puzzles.txt", lines.into_iter().cycle().take(count).collect::<String>());
    scratch
}

/// Runs `bench` once on `puzzles.txt`.
fn bench(scratch: &Scratch, flags: &[&str]) -> Run {
    scratch.run(&[&["bench", "puzzles.txt", "--runs=1"], flags].concat())
}

fn number(row: &HashMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} in {row:?}"))
}

#[test]
fn there_is_a_row_for_each_corpus_engine_and_thread_count() {
    let scratch = with_puzzles(12);
    scratch.write("odd.txt", [UNSOLVABLE, INVALID, UNIQUE].join("\n"));
    let run = bench(&scratch, &["odd.txt", "--threads=2,1"]).exits(0).says("limit 2").says("median/s");
    assert!(run.stdout.starts_with("corpus,solver,threads,puzzles,wrong,best_per_second,median_per_second,"));
    assert_eq!(run.column("corpus"), [["puzzles.txt"; 6], ["odd.txt"; 6]].concat());
    assert_eq!(run.column("solver"), ["batch", "batch", "bitboard", "bitboard", "dlx", "dlx"].repeat(2));
    assert_eq!(run.column("threads"), ["1", "2"].repeat(6));
    assert_eq!(run.column("puzzles"), [["12"; 6], ["3"; 6]].concat());
    for row in run.rows() {
        assert_eq!([&row["wrong"], &row["status"], &row["timing"]], ["0", "ok", "in-memory"]);
        let product = number(&row, "best_per_second") * number(&row, "micros_per_puzzle");
        assert!((product / 1e6 - 1.0).abs() < 0.02, "{row:?}");
    }
}

#[test]
fn only_engines_that_solve_one_at_a_time_have_a_latency() {
    let rows = bench(&with_puzzles(20), &["--limit=1"]).exits(0).says("limit 1").rows();
    assert_eq!([&rows[0]["p50_micros"], &rows[0]["max_micros"], &rows[0]["limit"]], ["", "", "1"]);
    for row in &rows[1..] {
        assert!(number(row, "p50_micros") < number(row, "max_micros"), "{row:?}");
        assert_eq!(row["p99_micros"], "", "20 puzzles have no 99th percentile");
    }
}

#[test]
fn guesses_are_counted() {
    let scratch = Scratch::new();
    scratch.write("puzzles.txt", [UNIQUE, &crate::support::SOLUTION.replacen('8', ".", 1)].join("\n"));
    for row in bench(&scratch, &[]).exits(0).rows() {
        assert!(number(&row, "guesses_per_puzzle") >= 0.5, "{row:?}");
        assert_eq!(number(&row, "no_guess_share"), 0.5);
    }
}

#[test]
fn a_small_budget_cuts_the_corpus_and_says_so() {
    let row = &bench(&with_puzzles(5000), &["--engines=dlx", "--budget=0.000001"]).exits(0).rows()[0];
    assert!(number(row, "puzzles") < 5000.0);
    assert_eq!(row["detail"], format!("{} of 5000 puzzles, to fit the budget", row["puzzles"]));
}

#[test]
fn malformed_records_are_left_out_and_named() {
    let scratch = Scratch::new();
    scratch.write("puzzles.txt", [UNIQUE, &UNIQUE[1..], UNIQUE].join("\n"));
    let run = bench(&scratch, &["--engines=batch"])
        .exits(1)
        .says("puzzles.txt:2: malformed: 80 cells, expected 81");
    bench(&scratch, &["--engines=batch", "-q"])
        .exits(1)
        .says("warning: puzzles.txt: 1 malformed record left out");
    assert_eq!(run.column("puzzles"), ["2"]);
}

#[test]
fn columns_can_be_chosen() {
    let run = bench(&with_puzzles(4), &["--engines=batch", "--columns=detail,wrong,solver"]).exits(0);
    assert_eq!(run.stdout, "detail,wrong,solver\n,0,batch\n");
}

#[test]
fn the_readers_notes_are_passed_on() {
    let scratch = Scratch::new();
    scratch.write("puzzles.txt", format!("5\n{UNIQUE}\n{UNIQUE}\n"));
    bench(&scratch, &["--engines=batch"]).exits(0).says("its count line says 5");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_table_leaves_no_report() {
    let scratch = with_puzzles(4);
    bench(&scratch, &["--engines=batch", "--report=page.html", "-o", "/dev/full"]).exits(3);
    assert_eq!(scratch.files(), ["puzzles.txt"]);
}

#[test]
fn bad_requests_fail_before_any_timing() {
    let scratch = with_puzzles(4);
    scratch.write("empty.txt", "");
    assert_eq!(bench(&scratch, &["missing.txt"]).exits(3).says("missing.txt").stdout, "");
    bench(&scratch, &["--engines=batch", "empty.txt"]).exits(3).says("empty.txt: no puzzles");
    bench(&scratch, &["--wrong=puzzles.txt"]).says("also an input");
    bench(&scratch, &["--report=report.csv"]).exits(2).says("name it .html or .md");
    bench(&scratch, &["--report=-"]).exits(2).says("only one output can go to stdout");
    bench(&scratch, &["--columns=speed"]).exits(2).says("best_per_second");
    bench(&scratch, &["--external=cat"]).exits(2).says("NAME=COMMAND");
    bench(&scratch, &["--external=dlx=cat"]).exits(2).says("two solvers are called dlx");
    bench(&scratch, &["--engines=none"]).exits(2).says("nothing to time");
    for flag in ["--threads=0", "--sample=0", "--budget=0", "--timeout=nan", "--fill=9", "--limit=0"] {
        bench(&scratch, &[flag]).exits(2);
    }
}

#[test]
fn a_baseline_fails_a_solver_that_lost_more_than_the_tolerance() {
    let scratch = with_puzzles(4);
    let against = |speed: &str, flags: &[&str]| {
        scratch.write(
            "old.csv",
            format!("corpus,solver,threads,best_per_second\npuzzles.txt,batch,1,{speed}\n"),
        );
        bench(&scratch, &[&["--engines=batch", "--baseline=old.csv"], flags].concat())
    };
    let gained = &against("0.001", &[]).exits(0).says("over baseline").rows()[0];
    assert!(1.0 < number(gained, "ratio_low") && number(gained, "ratio_low") <= number(gained, "ratio"));
    let lost = &against("1e15", &[]).exits(1).says("slower than the baseline: 0.00×").rows()[0];
    assert_eq!(lost["runs"], "3", "a loss is confirmed by further runs");
    against("1e15", &["--tolerance=100%"]).exits(0);
    against("1", &["--tolerance=25"]).exits(2);
    against("1", &["--threads=2"]).exits(1).says("batch on 1 thread is in the baseline, but was not timed");
    against("fast", &[]).exits(3).says("old.csv: row 1: best_per_second is \"fast\"");
    bench(&scratch, &["--baseline=puzzles.txt"])
        .exits(3)
        .says("expected a table that `ninefold bench` wrote");
}

#[test]
fn a_baseline_fails_unless_each_of_its_rows_is_timed() {
    let scratch = with_puzzles(4);
    for (row, code) in [("puzzles.txt,dlx,1,1", 1), ("other.txt,batch,1,1", 1), ("puzzles.txt,crashed,1,", 0)]
    {
        scratch.write(
            "old.csv",
            format!("corpus,solver,threads,best_per_second\npuzzles.txt,batch,1,1\n{row}\n"),
        );
        bench(&scratch, &["--engines=batch", "--baseline=old.csv"]).exits(code);
    }
}

#[test]
fn a_baseline_is_read_in_any_format_and_differences_are_named() {
    let scratch = with_puzzles(4);
    let again = |name: &str, flags: &[&str]| {
        bench(&scratch, &[&["--engines=batch", "-q", "--tolerance=1", "--baseline", name], flags].concat())
    };
    for name in ["old.csv", "old.jsonl.gz", "old.tsv.zst", "old.parquet"] {
        bench(&scratch, &["--engines=batch", "-o", name]).exits(0);
        assert_eq!(again(name, &[]).exits(0).stderr, "", "{name}");
    }
    again("old.csv", &["--shuffle=1"]).exits(1).says("the puzzles differ");
    again("old.csv", &["--limit=1"]).exits(1).says("another --limit");
    again("old.csv", &["--threads=1,2"]).exits(0).says("batch on 2 threads is not in the baseline");
    scratch.write("old.csv", scratch.read("old.csv").replace(" cores;", "0 cores;"));
    again("old.csv", &[]).exits(0).says("the machine differs");
}

#[cfg(unix)]
mod external {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::support::skip;

    const SOLVE: &str = "ninefold solve -q";

    /// The only row, from timing `command` alone.
    fn time(scratch: &Scratch, command: &str, flags: &[&str]) -> HashMap<String, String> {
        let run =
            bench(scratch, &[&["--engines=none", "--external", &format!("x={command}")], flags].concat());
        let row = run.rows().pop().unwrap_or_else(|| panic!("{run:?}"));
        run.exits(i32::from(row["status"] != "ok"));
        row
    }

    fn eventually(what: &str, is_so: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(start.elapsed() < Duration::from_secs(20), "never true: {what}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Whether the process whose number is in the file `pid` has ended. It may not be reaped yet.
    fn has_ended(scratch: &Scratch) -> bool {
        let state = scratch.shell("ps -o stat= -p $(cat pid)");
        assert_eq!(state.stderr, "");
        matches!(state.stdout.trim().chars().next(), None | Some('Z'))
    }

    #[test]
    fn puzzles_go_in_on_stdin_or_as_a_file() {
        let scratch = with_puzzles(0);
        scratch.write("puzzles.txt", [UNIQUE, UNSOLVABLE, MULTIPLE, INVALID, UNIQUE].join("\n"));
        for input in ["", "{}", "\"{}\"; rm {}", "--format lines", "--format codegolf", "--format jsonl"] {
            let row = time(&scratch, &format!("{SOLVE} {input}"), &[]);
            let found = ["puzzles", "wrong", "timing", "limit", "p50_micros"].map(|column| &row[column]);
            assert_eq!(found, ["5", "0", "whole-process", "", ""], "{input}");
            assert!(number(&row, "best_per_second") > 0.0);
        }
    }

    #[test]
    fn a_temporary_folder_may_have_any_name() {
        let run = with_puzzles(4).shell(
            r#"name='it'\''s "here" $x'; mkdir "$name"
               TMPDIR="$PWD/$name" ninefold bench puzzles.txt --engines none --runs 1 \
                 --external 'bare=ninefold solve {}' --external 'double=ninefold solve "{}"' \
                 --external "single=ninefold solve '{}'" --external "inner=sh -c 'ninefold solve {}'" && rmdir "$name""#,
        );
        assert_eq!(run.exits(0).column("wrong"), ["0"; 4]);
    }

    #[test]
    fn a_false_count_is_wrong_and_unchecked_counts_are_marked() {
        let scratch = with_puzzles(8);
        let solver = |name: &str, limit| {
            format!("--external={name}={SOLVE} --limit {limit} --columns solutions,solution")
        };
        let solvers = [&solver("honest", 2), &solver("all", 100), &solver("lazy", 1), "--engines=none"];
        let run = bench(&scratch, &[&solvers[..], &["--count-field=1"]].concat()).exits(1);
        assert_eq!(run.column("wrong"), ["0", "0", "6"]);
        let why = "first wrong at line 2: the count is 1, but the puzzle has at least 2 solutions";
        assert_eq!(run.column("detail")[2], format!("{why}; the puzzle is {MULTIPLE}"));

        let run = bench(&scratch, &[&solvers[..], &["--count-field=all=1"]].concat()).exits(0).says("lazy*†");
        assert_eq!(run.column("counts"), ["unchecked", "checked", "unchecked"]);
        bench(&scratch, &[solvers[0], "--count-field=other=1"]).exits(2).says("called other");
        bench(&with_puzzles(1), &[&solvers[2..], &["--count-field=1"]].concat())
            .exits(0)
            .says("always counts 1");
    }

    #[test]
    fn wrong_answers_are_named_and_can_be_kept() {
        let scratch = with_puzzles(9);
        let solver = format!("--external=x={SOLVE} --format lines | sed '5s/8/1/; 9d'");
        let run = bench(&scratch, &["--engines=none", &solver]).exits(1).says("--wrong FILE");
        let why = "not a solution: contradicts a given: r1c1 is 1, but the puzzle gives 8";
        assert!(run.column("detail")[0].starts_with(&format!("first wrong at line 5: {why}")));

        bench(&scratch, &["--engines=none", &solver, "--wrong=wrong.csv"]).exits(1);
        let rows = crate::support::rows(&scratch.read("wrong.csv"));
        let found: Vec<_> =
            rows.iter().map(|row| ["line", "puzzle", "detail"].map(|name| &*row[name])).collect();
        assert_eq!(found, [["5", UNIQUE, why], ["9", UNIQUE, "no answer"]]);
        bench(&scratch, &["--engines=none", &solver, "--wrong=wrong.txt"]).exits(1);
        assert_eq!(scratch.read("wrong.txt"), format!("{UNIQUE}\n{UNIQUE}\n"));
    }

    #[test]
    fn pencil_marks_are_timed_and_judged_by_their_candidates() {
        let scratch = with_puzzles(0);
        // Only the puzzle's second solution has a 3 at r1c3.
        let marks: String = MULTIPLE
            .chars()
            .flat_map(|cell| {
                ('1'..='9').map(move |digit| if cell == '.' || cell == digit { digit } else { '.' })
            })
            .collect();
        scratch.write("puzzles.txt", format!("{MULTIPLE}\n{}.{}\n", &marks[..19], &marks[20..]));
        let right = format!("--external=right=tee seen | {SOLVE}");
        let careless = format!("--external=careless=echo {0}; echo {0}", crate::support::SOLUTION);
        let run = bench(&scratch, &[&right, &careless]).exits(1);
        assert_eq!(
            (run.column("puzzles"), run.column("wrong")),
            (vec!["2".into(); 5], ["0", "0", "0", "0", "1"].map(String::from).into())
        );
        assert!(run.column("detail")[4].ends_with("r1c3 is 2, which they rule out"));
        assert_eq!(scratch.read("seen").lines().map(str::len).collect::<Vec<_>>(), [729; 2]);
        bench(&scratch, &[&right, "--shuffle=1", "--fill=9"]).exits(0);
    }

    #[test]
    fn a_markdown_report_has_the_table_the_date_and_the_versions() {
        let scratch = with_puzzles(4);
        let solver = format!("--external=<b>a|*b*={SOLVE} # `x`");
        bench(&scratch, &["--engines=batch", &solver, "--solver-version=<b>a|*b*=v7", "--report=r.md"])
            .exits(0);
        let report = scratch.read("r.md");
        assert!(report.starts_with("# Sudoku solver benchmark\n\nMeasured on 2"));
        for text in [
            "| batch | 1 | 4 | 0 |",
            r"| &lt;b&gt;a\|\*b\*\*† | 1 |",
            " | ████████ |\n",
            ":** v7",
            "`` ninefold solve -q # `x` ``",
        ] {
            assert!(report.contains(text), "{text} in {report}");
        }
        assert!(!report.contains('<'));
    }

    #[test]
    fn a_report_shows_no_folder_that_it_can_leave_out() {
        let scratch = with_puzzles(4);
        scratch
            .shell("mkdir -p secret/a secret/b && tee secret/a/p.txt secret/b/p.txt < puzzles.txt")
            .exits(0);
        let bench = "ninefold bench $PWD/secret/*/p.txt --engines=batch --runs=1";
        scratch.shell(&format!("{bench} -o secret/old.csv")).exits(0);
        for name in ["r.html", "r.md"] {
            let flags = "--baseline $PWD/secret/old.csv --external lost=$PWD/absent";
            let run = scratch.shell(&format!("{bench} {flags} --report {name}")).exits(1);
            assert!(run.column("corpus")[0].ends_with("/secret/a/p.txt"));
            let report = scratch.read(name);
            assert!(
                !report.contains("secret")
                    && report.matches("/absent").count() == report.matches("./absent").count(),
                "{report}"
            );
            assert!(["a/p.txt", "b/p.txt", "old.csv", "./absent"].iter().all(|name| report.contains(name)));
        }
        assert!(scratch.read("r.html").contains("<th>solver</th><th>best/s</th><th>threads</th>"));
    }

    #[test]
    fn threads_and_limit_are_filled_in() {
        let scratch = with_puzzles(4);
        let told = format!("--external=told=echo {{threads}} {{limit}} >> log; {SOLVE}");
        let untold = format!("--external=untold=echo untold >> log; {SOLVE}");
        let run = bench(&scratch, &["--engines=none", "--threads=1,3", "--limit=7", &told, &untold]);
        let run = run.exits(0).says("* includes process start and I/O");
        assert_eq!(run.column("threads"), ["1", "3", "1"]);
        assert_eq!(run.column("limit"), ["7", "7", ""]);
        assert_eq!(scratch.read("log"), "1 7\n3 7\nuntold\n".repeat(2), "all warm up, then all run");
    }

    #[test]
    fn samples_and_isomorphs_depend_only_on_the_seed() {
        let scratch = with_puzzles(40);
        let seen = |flags: &[&str]| {
            assert_eq!(time(&scratch, &format!("tee seen | {SOLVE}"), flags)["wrong"], "0");
            scratch.read("seen")
        };
        assert_eq!(seen(&[]), scratch.read("puzzles.txt"));
        assert_eq!(seen(&["--sample=7"]).lines().count(), 7);
        let shuffled = seen(&["--shuffle=1", "--fill=50"]);
        assert_eq!(shuffled.lines().collect::<std::collections::HashSet<_>>().len(), 50);
        assert_eq!(shuffled, seen(&["--shuffle=1", "--fill=50"]));
        assert_ne!(shuffled, seen(&["--shuffle=2", "--fill=50"]));
    }

    #[test]
    fn wrong_and_missing_answers_are_counted_for_one_pass() {
        let scratch = with_puzzles(40);
        let wrong = |command: &str| time(&scratch, command, &[])["wrong"].clone();
        assert_eq!(wrong("true"), "40");
        assert_eq!(wrong("cat"), "40");
        assert_eq!(wrong(&format!("{SOLVE} --format lines | sed '5s/8/1/; 9d'")), "2");
        assert_eq!(wrong(&format!("head -n 25 | {SOLVE}")), "15");
    }

    #[test]
    fn a_failure_is_reported_in_its_row_and_the_run_goes_on() {
        let solvers = [
            &format!("--external=quits=head -n 5 | {SOLVE}; echo out of luck >&2; exit 7"),
            "--external=killed=kill -s KILL 0",
            "--external=absent=./no-such-solver",
            "--external=floods=yes",
            "--external=one line=cat /dev/zero",
            "--external=shouts=yes >&2",
            &format!("--external=fine={SOLVE}"),
        ];
        let run = bench(&with_puzzles(40), &[&["--engines=none"], &solvers[..]].concat()).exits(1);
        let statuses = ["crashed", "crashed", "crashed", "flooded", "flooded", "flooded", "ok"];
        assert_eq!(run.column("status"), statuses);
        assert_eq!(run.column("wrong"), ["35", "40", "40", "40", "40", "40", "0"]);
        assert_eq!(run.column("best_per_second")[..6], [""; 6]);
        assert_eq!(run.column("detail")[0], "exit status: 7; it said: out of luck");
    }

    #[test]
    fn a_solver_that_fails_only_later_has_no_speed() {
        let command = format!("echo >> runs; [ $(wc -l < runs) -lt 2 ] && {SOLVE}");
        let row = time(&with_puzzles(4), &command, &[]);
        assert_eq!([&row["status"], &row["wrong"], &row["best_per_second"]], ["crashed", "4", ""]);
    }

    #[test]
    fn a_hanging_solver_is_killed_with_its_children() {
        let scratch = with_puzzles(40);
        let row = time(&scratch, "trap '' TERM; sleep 600 & echo $! > pid; wait", &["--timeout=1"]);
        assert_eq!([&row["status"], &row["wrong"], &row["detail"]], ["timeout", "40", "stopped after 1 s"]);
        eventually("the child has ended", || has_ended(&scratch));
    }

    #[test]
    fn a_failed_solver_owes_no_answer_to_an_unsolvable_puzzle() {
        let scratch = Scratch::new();
        scratch.write("puzzles.txt", format!("{MULTIPLE}\n{UNSOLVABLE}\n").repeat(20));
        assert_eq!(time(&scratch, "false", &[])["wrong"], "20");
        assert_eq!(time(&scratch, "sleep 600", &["--timeout=0.1"])["wrong"], "20");
    }

    #[test]
    fn a_child_left_behind_neither_delays_the_run_nor_survives_it() {
        let scratch = with_puzzles(4);
        assert_eq!(time(&scratch, &format!("sleep 600 & echo $! > pid; {SOLVE}"), &[])["status"], "ok");
        eventually("the child has ended", || has_ended(&scratch));
    }

    #[test]
    fn nothing_is_left_when_the_benchmark_itself_is_killed() {
        let scratch = with_puzzles(4);
        let solver = "--external=x=sleep 600 & echo $! > new; mv new pid; wait";
        let mut command = scratch.command(crate::support::NINEFOLD);
        command.args(["bench", "puzzles.txt", "--engines=none", solver]).env("TMPDIR", scratch.path(""));
        let mut bench = command.spawn().unwrap();
        eventually("the solver has started", || scratch.path("pid").exists());
        bench.kill().unwrap();
        bench.wait().unwrap();
        eventually("the solver has ended", || has_ended(&scratch));
        eventually("its input is gone", || scratch.files() == ["pid", "puzzles.txt"]);
    }

    #[test]
    fn qqwing_gives_right_answers() {
        let scratch = with_puzzles(0);
        if scratch.shell("command -v qqwing").code != Some(0) {
            return skip("install qqwing");
        }
        scratch.write("puzzles.txt", [UNIQUE, INVALID, MULTIPLE, UNSOLVABLE, UNIQUE].join("\n"));
        for flags in ["--one-line", "--one-line --count-solutions", "--csv --puzzle"] {
            let row = time(&scratch, &format!("qqwing --solve {flags}"), &["--shuffle=3"]);
            assert_eq!([&row["puzzles"], &row["wrong"], &row["status"]], ["5", "0", "ok"], "{flags}");
        }
    }

    #[test]
    fn the_report_stands_alone_and_keeps_names_as_text() {
        let scratch = with_puzzles(12);
        scratch.write("<b>&.txt", UNIQUE);
        let hostile = "--external=@<script>\x1b[2J=echo '</dd><img src=\"x\">' >&2; false";
        let run = bench(&scratch, &["<b>&.txt", "--threads=1,2", "--report=page.html", hostile]).exits(1);
        assert_eq!(run.column("solver")[6], r"'@<script>\x1b[2J");
        assert!(!run.stderr.contains('\x1b'));

        let page = scratch.read("page.html");
        assert_eq!(page.matches("<svg ").count(), 3 * 2);
        for text in
            ["&lt;b&gt;&amp;.txt", "@&lt;script&gt;", "&lt;img src=&quot;x&quot;&gt;", "Logical cores"]
        {
            assert!(page.contains(text), "{text}");
        }
        for text in ["<b>", "<script", "<img", "<link", "://", "\x1b", "NaN"] {
            assert!(!page.contains(text), "{text}");
        }
    }
}
