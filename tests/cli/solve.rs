//! `ninefold solve`.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use ninefold::Grid;
use sha2::{Digest, Sha256};

use crate::support::*;

/// One record of each kind, among lines that are not records.
fn mixed() -> String {
    let zeros = UNIQUE.replace('.', "0");
    format!("# A comment\n{zeros}\r\n\n{MULTIPLE}\n{UNSOLVABLE}\n{INVALID}\n{}\n{SOLUTION}", &UNIQUE[1..])
}

fn solves(solution: &str, puzzle: &str) -> bool {
    solution.parse::<Grid>().unwrap().solves(&puzzle.parse().unwrap())
}

/// A puzzle with 288 solutions or more: the solution with its top band blank.
fn many() -> String {
    format!("{:.>81}", &SOLUTION[27..])
}

#[test]
fn every_record_gets_a_row_and_a_malformed_one_exits_1() {
    let run = pipe(&["solve"], mixed()).exits(1);
    let either = &run.column("solution")[1];
    assert!(solves(either, MULTIPLE));
    let short = &UNIQUE[1..];
    let expected = format!(
        "line,puzzle,status,solutions,solution,detail\n\
         2,{UNIQUE},unique,1,{SOLUTION},\n\
         4,{MULTIPLE},multiple,2,{either},\n\
         5,{UNSOLVABLE},unsolvable,0,,\n\
         6,{INVALID},invalid,0,,two 5s in row 3: r3c1 and r3c7\n\
         7,{short},malformed,0,,\"80 cells, expected 81\"\n\
         8,{SOLUTION},unique,1,{SOLUTION},\n"
    );
    assert_eq!(run.stdout, expected);
    run.says("6 records in ")
        .says("2 unique, 1 multiple, 1 unsolvable, 1 invalid, 1 malformed")
        .says("stdin:7: malformed: 80 cells, expected 81");
}

#[test]
fn an_unsolvable_puzzle_is_an_answer_and_quiet_says_nothing() {
    let run = ninefold(&["solve", "-q", "-p", UNSOLVABLE, "-p", &INVALID.replace('.', "-")]).exits(0);
    assert_eq!(run.column("status"), ["unsolvable", "invalid"]);
    assert_eq!(run.stderr, "");
}

#[test]
fn no_records_give_just_the_header() {
    assert_eq!(ninefold(&["solve"]).exits(0).stdout, "line,puzzle,status,solutions,solution,detail\n");
    assert_eq!(ninefold(&["solve", "--format", "codegolf"]).exits(0).stdout, "0\n");
}

#[test]
fn several_inputs_add_a_file_column() {
    let scratch = Scratch::new();
    scratch.write("a,b.txt", mixed());
    let run = scratch.pipe(&["solve", "a,b.txt", "-"], UNIQUE).exits(1);
    assert_eq!(run.column("file")[5..], ["a,b.txt", "stdin"]);
    assert_eq!(run.column("line")[5..], ["8", "1"]);
}

#[test]
fn naming_the_default_columns_changes_nothing() {
    for limit in ["1", "2", "3"] {
        let args = ["solve", SAMPLE, "-", SAMPLE, "--limit", limit];
        let named = [&args[..], &["--columns", "file,line,puzzle,status,solutions,solution,detail"]].concat();
        assert_eq!(pipe(&args, mixed()).exits(1).stdout, pipe(&named, mixed()).stdout);
    }
}

#[test]
fn the_limit_bounds_the_count() {
    let counts = |limit| {
        let run = ninefold(&["solve", "--limit", limit, "--columns", "status,solutions", SAMPLE]).exits(0);
        run.stdout.lines().skip(1).take(4).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(counts("1"), "solved,1 solved,1 solved,1 unsolvable,0");
    assert_eq!(counts("3"), "unique,1 unique,1 multiple,3 unsolvable,0");
    assert_eq!(counts("18446744073709551615"), "unique,1 unique,1 multiple,4 unsolvable,0");
}

#[test]
fn columns_come_as_asked() {
    let columns = "clues,other_solution,solution,guesses";
    let run = pipe(&["solve", "--columns", columns], mixed()).exits(1);
    assert!(run.stdout.starts_with(&format!("{columns}\n")));
    assert_eq!(run.column("clues"), ["21", "77", "9", "2", "", "81"]);
    let rows = run.rows();
    assert_eq!(rows[0]["other_solution"], "");
    assert!(rows[0]["guesses"].parse::<u64>().unwrap() > 0);
    assert!(solves(&rows[1]["other_solution"], MULTIPLE));
    assert_ne!(rows[1]["other_solution"], rows[1]["solution"]);
}

#[test]
fn a_lone_empty_column_is_still_a_row() {
    assert_eq!(pipe(&["solve", "--columns", "solution"], mixed()).rows().len(), 6);
}

#[test]
fn all_writes_a_row_for_each_solution() {
    let input = format!("{UNIQUE}\n{}\n{UNSOLVABLE}\n{MULTIPLE}\n", many());
    let count = pipe(&["solve", "--limit", "none"], &input).column("solutions").remove(1);
    let rows = pipe(&["solve", "--all", "-j3"], &input).exits(0).rows();
    let of_line = |line: &str| rows.iter().filter(|row| row["line"] == line).collect::<Vec<_>>();
    assert_eq!(["1", "2", "3", "4"].map(|line| of_line(line).len()), [1, count.parse().unwrap(), 1, 2]);
    assert!(rows.is_sorted_by_key(|row| &row["line"]));
    assert!(of_line("2").iter().all(|row| solves(&row["solution"], &many()) && row["solutions"] == count));
    assert_eq!(
        rows.iter().map(|row| (&row["line"], &row["solution"])).collect::<HashSet<_>>().len(),
        rows.len()
    );

    let run = pipe(&["solve", "--all", "--limit", "5", "--format", "lines"], &input);
    assert_eq!(run.says("1 puzzle reached the limit of 5").stdout.lines().count(), 1 + 5 + 1 + 2);
}

#[test]
fn the_summary_says_when_counts_were_capped() {
    for flags in [&[][..], &["--timing"], &["--engine", "dlx"]] {
        let solve = |limit: &[&str]| ninefold(&[&["solve", SAMPLE], flags, limit].concat()).exits(0);
        solve(&[]).says("3 puzzles reached the limit of 2 solutions");
        solve(&["--limit", "4"]).says("2 puzzles reached the limit of 4 solutions");
        let all = solve(&["--limit", "none"]);
        assert!(!all.stderr.contains("limit") && all.column("solutions")[46] == "42");
    }
    assert_eq!(
        ninefold(&["solve", "--limit", "none", "-p", &".".repeat(36)]).column("solutions"),
        ["28200960"]
    );
}

#[test]
fn all_streams_an_endless_list_and_ends_with_its_reader() {
    let blank = ".".repeat(81);
    let script = format!(
        "set -o pipefail; printf '%s\\n' {blank} {blank} {blank} |
         ninefold solve -j2 --all --limit 1000000000000000 --columns line,solutions | head -n 100002 | tail -n 2"
    );
    let run = Scratch::new().shell(&script).exits(0);
    assert_eq!((&*run.stdout, &*run.stderr), ("1,100000\n1,200000\n", ""));
}

#[test]
fn json_lines_have_typed_values() {
    let run = pipe(&["solve", "--format", "jsonl"], mixed());
    let rows: Vec<serde_json::Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(rows.len(), 6);
    let first = serde_json::json!({
        "line": 2, "puzzle": UNIQUE, "status": "unique", "solutions": 1, "solution": SOLUTION, "detail": null
    });
    assert_eq!(rows[0], first);
    assert_eq!((&rows[4]["detail"], &rows[4]["solution"]), (&"80 cells, expected 81".into(), &().into()));
}

#[test]
fn plain_formats_keep_a_line_for_each_record() {
    let input = format!("{UNIQUE}\n{UNSOLVABLE}\n{}\n", &UNIQUE[1..]);
    assert_eq!(pipe(&["solve", "--format", "lines"], &input).exits(1).stdout, format!("{SOLUTION}\n\n\n"));
    let expected = format!("3\n{UNIQUE},{SOLUTION}\n{UNSOLVABLE},\n,\n").replace('.', "0");
    assert_eq!(pipe(&["solve", "--format", "codegolf"], &input).exits(1).stdout, expected);
}

#[test]
fn grids_are_drawn_under_a_heading() {
    let run = pipe(&["solve", "--format", "grid", "--limit", "9"], mixed());
    assert!(run.stdout.starts_with("line 2: unique\n8 . . | . . . | . . .     8 1 2 | 7 5 3 | 6 4 9\n"));
    for heading in ["4: multiple: 2 solutions\n", "6: invalid: two 5s in row 3", "7: malformed: 80 cells"] {
        assert!(run.stdout.contains(&format!("\n\nline {heading}")), "{}", run.stdout);
    }
}

#[test]
fn the_bytes_are_the_same_for_any_threads_instructions_and_source() {
    let input = (fs::read_to_string(SAMPLE).unwrap() + &mixed() + "\n").repeat(45);
    let scratch = Scratch::new();
    scratch.write("in", &input);
    let expected = scratch.run(&["solve", "-j1", "in"]).exits(1);
    assert_eq!(expected.rows().len(), 45 * 106);
    for flags in [
        &["-j2", "in"][..],
        &["-j7", "in"],
        &["-j1", "in", "--no-mmap"],
        &["-j3", "--simd", "portable", "in"],
        &["-j3"],
    ] {
        assert!(scratch.pipe(&[&["solve"], flags].concat(), &input).stdout == expected.stdout, "{flags:?}");
    }
}

#[test]
fn every_engine_solves_the_sample() {
    for engine in ["batch", "bitboard", "dlx"] {
        let run = ninefold(&["solve", "--engine", engine, SAMPLE]).exits(0);
        let rows = run.says("95 unique, 3 multiple, 2 unsolvable").rows();
        assert!(
            rows.iter().all(|row| row["status"] == "unsolvable" || solves(&row["solution"], &row["puzzle"]))
        );
    }
}

#[test]
fn a_pipe_gets_each_answer_before_the_next_puzzle() {
    let scratch = Scratch::new();
    let mut child = scratch.command(NINEFOLD).args(["solve", "-j2", "--format", "lines"]).spawn().unwrap();
    let (mut lines, (sender, answers)) =
        (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
    thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
    for _ in 0..100 {
        writeln!(child.stdin.as_mut().unwrap(), "{UNIQUE}").unwrap();
        assert_eq!(answers.recv_timeout(Duration::from_secs(20)).unwrap(), SOLUTION);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn shards_join_into_the_whole_run() {
    let whole = ninefold(&["solve", SAMPLE, SAMPLE]).rows();
    for count in [1, 3, 7] {
        let shard =
            |k| ninefold(&["solve", SAMPLE, SAMPLE, "--shard", &format!("{k}/{count}")]).exits(0).rows();
        assert!((1..=count).flat_map(shard).eq(whole.iter().cloned()), "{count} shards");
    }
}

#[test]
fn kept_columns_are_the_union_of_all_inputs_and_never_shadow_ours() {
    let scratch = Scratch::new();
    scratch.write("a.csv", format!("id,puzzle,Status\n7,{UNIQUE},\"new, odd\"\n"));
    scratch.write("b.csv", format!("puzzle,source,id\n{UNIQUE},forum,8\n")).write("c.txt", UNIQUE);
    let run = scratch.run(&["solve", "a.csv", "b.csv", "c.txt", "--columns", "status", "--keep-columns"]);
    let expected = "status,id,input_Status,source\nunique,7,\"new, odd\",\nunique,8,,forum\nunique,,,\n";
    assert_eq!(run.exits(0).stdout, expected);
}

#[test]
fn statistics_have_a_row_for_each_input_and_a_total() {
    let scratch = Scratch::new();
    scratch.write("mixed", mixed()).write("empty", "");
    let args = ["solve", SAMPLE, "empty", "mixed", "-j2", "--stats", "stats.csv", "--columns", "guesses"];
    let guesses: Vec<u64> =
        scratch.run(&args).exits(1).column("guesses").iter().flat_map(|g| g.parse()).collect();
    let stats = rows(&scratch.read("stats.csv"));
    let column = |name: &str| stats.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    assert_eq!(column("file"), [SAMPLE, "empty", "mixed", "total"]);
    assert_eq!(column("records"), ["100", "0", "6", "106"]);
    let total = ["unique", "multiple", "unsolvable", "invalid", "solved", "malformed", "threads", "engine"];
    assert_eq!(total.map(|name| column(name)[3]), ["97", "4", "3", "1", "0", "1", "2", "batch"]);
    assert_eq!(column("max_guesses")[3], guesses.iter().max().unwrap().to_string());
    assert_eq!(column("mean_guesses")[3], format!("{:.3}", guesses.iter().sum::<u64>() as f64 / 105.0));
    assert_eq!(column("p50_nanos"), [""; 4], "a batch has no per-puzzle times");
}

#[test]
fn timing_reports_each_puzzles_own_time() {
    let scratch = Scratch::new();
    let run = scratch.run(&["solve", SAMPLE, "--columns", "nanos", "--stats", "stats.csv"]).exits(0);
    let mut nanos: Vec<u64> = run.says("p99.9").column("nanos").iter().map(|n| n.parse().unwrap()).collect();
    nanos.sort_unstable();
    let total = rows(&scratch.read("stats.csv")).remove(1);
    let time = |name: &str| total[&format!("{name}_nanos")].parse::<u64>().unwrap();
    assert_eq!(["min", "mean", "max"].map(time), [nanos[0], nanos.iter().sum::<u64>() / 100, nanos[99]]);
    for (name, exact) in [("p50", nanos[49]), ("p90", nanos[89]), ("p99", nanos[98]), ("p99_9", nanos[99])] {
        assert!(time(name).abs_diff(exact) <= exact / 500, "{name}");
    }
    assert_eq!(total["engine"], "bitboard");
}

#[test]
fn a_wrong_command_line_exits_2_and_says_why() {
    for (flags, message) in [
        ("--limit 0", "--limit"),
        ("-j 0", "--threads"),
        ("--shard 0/2", "K from 1"),
        ("--engine fast", "bitboard"),
        ("--columns answer", "choose from file, line, puzzle, status"),
        ("--columns line,line", "twice"),
        ("--format lines --keep-columns", "need --format csv"),
        ("--format csv -o x.parquet", "cannot hold another format"),
        ("-o x.csv.zip", ".gz or .zst"),
        ("--all --timing", "cannot be timed"),
        ("--stats -", "only one output"),
        ("-p 1 file", "cannot be used with"),
    ] {
        let args: Vec<&str> = ["solve"].into_iter().chain(flags.split(' ')).collect();
        ninefold(&args).exits(2).says(message);
    }
}

#[test]
fn public_corpora_have_their_known_statuses() {
    for (name, summary) in [
        ("17-clue.txt", ": 49,158 unique\n"),
        ("top1465.txt", ": 1,465 unique\n"),
        ("forum-hardest-11plus.txt", ": 48,766 unique\n"),
        ("forum-hardest-1106.txt", ": 375 unique\n"),
        ("serg-multiple.txt", ": 10,000 multiple\n"),
        ("kaggle-1m-sample.csv", ": 20,000 unique\n"),
        ("random-minimal.txt", ": 20,000 unique\n"),
    ] {
        let Some(path) = corpus(name) else { continue };
        let rows = ninefold(&["solve", path.to_str().unwrap()]).exits(0).says(summary).rows();
        assert!(rows.iter().all(|row| solves(&row["solution"], &row["puzzle"])), "{name}");
    }
}

#[test]
fn the_code_golf_output_has_its_published_hash() {
    let Some(path) = corpus("codegolf-17-clue.txt") else { return };
    let run = ninefold(&["solve", "--format", "codegolf", path.to_str().unwrap()]).exits(0);
    let hash: String = Sha256::digest(run.stdout).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hash, "0bc8dda364db7b99f389b42383e37b411d9fa022204d124cb3c8959eba252f05");
}

#[test]
fn rows_that_are_copied_from_a_template_are_those_of_the_ordinary_writer() {
    let scratch = Scratch::new();
    let sample = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/data/sample.txt")).unwrap();
    let small = ninefold(&["generate", "--size", "6", "-n", "30", "--seed", "1"]).stdout;
    let lines = sample.repeat(11) + &UNIQUE[1..] + "\n" + &small + &sample;
    scratch.write("a,\"b", lines.replace('\n', " end\n"));
    for format in ["csv", "tsv", "jsonl"] {
        for columns in
            ["solutions,solution", "guesses,puzzle,clues,line", "file,line,other_solution,status,detail"]
        {
            let flags =
                ["solve", "a,\"b", "--size", "any", "--limit", "9", "--format", format, "--columns", columns];
            let fast = scratch.run(&flags).stdout;
            // Kept fields take the ordinary way.
            let mut plain = scratch.run(&[&flags[..], &["--keep-columns"]].concat()).stdout;
            for kept in [",\"field_1\":\"end\"", ",field_1", "\tfield_1", ",end\n", "\tend\n"] {
                plain = plain.replace(kept, if kept.ends_with('\n') { "\n" } else { "" });
            }
            assert_eq!(fast, plain, "{format} {columns}");
        }
    }
    let flags =
        ["solve", "a,\"b", "--size", "any", "--columns", "puzzle,line,clues,other_solution,solution,detail"];
    scratch.run(&[&flags[..], &["-o", "fast.parquet"]].concat());
    let copied =
        scratch.run(&["split", "fast.parquet", "--size", "any", "--parts", "all=1.0", "-o", "{}.csv"]);

    assert_eq!(scratch.read("all.csv"), scratch.run(&flags).stdout, "{}", copied.stderr);
}

#[test]
fn candidates_and_determined_cells_tell_of_all_solutions() {
    let empty = ".".repeat(81);
    let input = [UNIQUE, MULTIPLE, MULTIPLE, &empty, UNSOLVABLE, INVALID].join("\n");
    for flags in [&[][..], &["--limit", "1"], &["--timing"]] {
        let run =
            pipe(&[&["solve", "--columns", "line,candidates,determined"], flags].concat(), &input).exits(0);
        assert_eq!(run.column("determined"), [SOLUTION, MULTIPLE, MULTIPLE, &empty, "", ""]);
        let candidates = run.column("candidates");
        assert_eq!(candidates[0].replace('.', ""), SOLUTION);
        assert!(candidates[1].starts_with(".......8.1.........23......"));
        assert_eq!(candidates[3..], ["123456789".repeat(81), String::new(), String::new()]);
    }
    let listed = ninefold(&["solve", "--all", "--columns", "determined", "-p", MULTIPLE]).exits(0);
    assert_eq!(listed.column("determined"), [MULTIPLE; 2]);
    ninefold(&["solve", "--variant", "x", "--columns", "determined", "-p", UNIQUE])
        .exits(2)
        .says("only for classic");
}
