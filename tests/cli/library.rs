//! The library's jobs give what the command gives, and leave the process alone.

use std::fs;
use std::sync::mpsc;

use ninefold::corpus::{
    Cancel, Canon, Check, Corpus, Dedupe, Match, Minimize, Problem, Rate, Shuffle, Solve, TableJob,
};
use ninefold::{Grid, Status};

use crate::support::*;

#[test]
fn rows_are_the_commands_on_any_number_of_threads() {
    let scratch = Scratch::new();
    scratch.write("many.txt", fs::read_to_string(SAMPLE).unwrap().repeat(30));
    let solved = scratch.run(&["solve", "many.txt"]).rows();
    let failed = scratch.run(&["check", "many.txt"]).rows();
    for threads in [1, 3] {
        let corpus = Corpus::file(scratch.path("many.txt")).with_threads(threads);
        let rows: Vec<_> = corpus.solve(Solve::new()).map(Result::unwrap).collect();
        assert_eq!(rows.len(), solved.len());
        for (row, expected) in rows.iter().zip(&solved) {
            let status = row.status().map_or("malformed".into(), |status| status.to_string());
            let solution = row.solution().map(Grid::to_string).unwrap_or_default();
            let fields = [row.line().to_string(), status, solution, row.detail().into()];
            assert_eq!(fields, ["line", "status", "solution", "detail"].map(|name| expected[name].clone()));
        }
        let rows = corpus.check(Check::new()).map(Result::unwrap);
        let problems = rows.filter_map(|row| Some([row.line().to_string(), row.problem()?.to_string()]));
        assert!(problems.eq(failed.iter().map(|row| [row["line"].clone(), row["problem"].clone()])));
    }
}

#[test]
fn files_are_the_commands() {
    let scratch = Scratch::new();
    let jobs: [(TableJob, &[&str]); 5] = [
        (Solve::new().with_limit(5).into(), &["solve", "--limit", "5"]),
        (Rate::new().into(), &["rate"]),
        (Canon::new().into(), &["canon"]),
        (Minimize::new(3).into(), &["minimize", "--seed", "3"]),
        (Shuffle::new(3).with_copies(2).into(), &["shuffle", "--seed", "3", "--copies", "2"]),
    ];
    for (job, args) in jobs {
        assert_eq!(Corpus::file(SAMPLE).write(job, scratch.path("out.jsonl")).unwrap().records(), 100);
        let expected = scratch.run(&[args, &[SAMPLE, "--format", "jsonl"]].concat()).stdout;
        assert_eq!(scratch.read("out.jsonl"), expected, "{args:?}");
    }
    let kept =
        Corpus::files([SAMPLE; 2]).dedupe(Dedupe::new(Match::Exact), scratch.path("kept.txt")).unwrap();
    let expected = scratch.run(&["dedupe", SAMPLE, SAMPLE, "--by", "exact"]).stdout;
    assert_eq!((kept as usize, scratch.read("kept.txt")), (expected.lines().count(), expected));
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    let path = scratch.write("in.txt", UNIQUE).path("in.txt");
    let error = Corpus::file(&path).write(Solve::new(), &path).unwrap_err();
    assert!(error.to_string().contains("also an input") && scratch.read("in.txt") == UNIQUE);
}

#[test]
fn a_check_judges_stated_solutions_and_fails_an_empty_corpus() {
    let scratch = Scratch::new();
    let wrong = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    scratch
        .write("a.csv", format!("puzzle,solution\n{UNIQUE},{SOLUTION}\n{UNIQUE},{wrong}\n"))
        .write("b.csv", "");
    let mut rows = Corpus::file(scratch.path("a.csv")).check(Check::new());
    let problems: Vec<_> = rows.by_ref().map(|row| row.unwrap().problem()).collect();
    assert_eq!(problems, [None, Some(Problem::WrongSolution)]);
    assert!(rows.notes().last().unwrap().contains("2 stated solutions, from column \"solution\""));
    assert!(Corpus::file(scratch.path("b.csv")).check(Check::new()).next().unwrap().is_err());
}

#[test]
fn an_endless_count_can_be_cancelled_or_dropped() {
    let endless = || Solve::new().with_limit(u64::MAX);
    let cancel = Cancel::new();
    let mut rows = Corpus::grids([Grid::EMPTY; 4]).with_cancel(cancel.clone()).solve(endless());
    std::thread::sleep(std::time::Duration::from_millis(20));
    cancel.cancel();
    assert!(rows.next().unwrap().unwrap_err().is_cancelled() && rows.next().is_none());
    drop(Corpus::grids([Grid::EMPTY; 4]).solve(endless()));
}

#[test]
fn progress_rises_to_the_end() {
    let (sender, reports) = mpsc::channel();
    let corpus = Corpus::grids(vec![SOLUTION.parse().unwrap(); 50_000]);
    let corpus =
        corpus.with_progress(move |so_far| sender.send((so_far.records(), so_far.fraction())).unwrap());
    assert!(corpus.solve(Solve::new()).all(|row| row.unwrap().status() == Some(Status::Unique)));
    let reports: Vec<_> = reports.try_iter().collect();
    assert!(reports.len() > 1 && reports.is_sorted(), "{reports:?}");
    assert_eq!(reports.last(), Some(&(50_000, Some(1.0))));
}

#[test]
#[cfg(target_os = "linux")]
fn the_process_is_left_as_it_was() {
    let settings = || {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let is_setting =
            |line: &&str| ["SigCgt", "SigIgn", "THP_enabled"].iter().any(|name| line.starts_with(name));
        status.lines().filter(is_setting).map(String::from).collect::<Vec<_>>()
    };
    let (before, scratch) = (settings(), Scratch::new());
    Corpus::file(SAMPLE).with_threads(8).write(Solve::new(), scratch.path("out.csv.gz")).unwrap();
    assert_eq!(settings(), before);
}
