//! `ninefold generate`. The library's tests hold its puzzles against the plain solver.

use ninefold::generate::Generator;
use ninefold::{Engine, Grid, Solver, Status};
use sha2::{Digest, Sha256};

use crate::support::{Run, Scratch, ninefold, pipe};

fn generate(args: &str) -> Run {
    ninefold(&["generate"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>())
}

fn grids(run: &Run) -> Vec<Grid> {
    run.stdout.lines().map(|line| line.parse().unwrap()).collect()
}

/// Users store seeds. If this fails, mend the code: the expected values must never change.
#[test]
fn seeds_give_the_same_puzzles_in_every_release() {
    assert_eq!(
        generate("--seed 2024").stdout,
        "612.5.....7....8..9......1...782.954.....4.....9..6........3...1532......2.41..7.\n"
    );
    let scratch = Scratch::new();
    for (options, sha256) in [
        ("-n 2000", "f263c96ff379bd0b"),
        ("-n 2000 --full", "ab3fa56d8d5b4cae"),
        ("-n 50 --symmetry rotate180", "d079e9135a80d18c"),
        ("-n 50 --symmetry rotate90", "39befa654a90fdba"),
        ("-n 50 --symmetry mirror", "abb1feaccdc1689a"),
        ("-n 50 --symmetry diagonal", "1766bcfe326ae7f3"),
        ("-n 50 --clues 26..30", "d1b8977619c3b124"),
        ("-n 50 --clues 27..45 --symmetry mirror", "640ae4b73f46cd14"),
        ("-n 2 --clues 19", "1061eb3cd4c44dfb"),
        ("-n 2 --clues ..22 --symmetry rotate180", "87660b154f3f9b58"),
        ("-n 20 --difficulty easy", "c4b8c1c9c4486308"),
        ("-n 20 --difficulty medium", "ebff9f1f50173080"),
        ("-n 20 --difficulty hard", "e4ab4aa1aefc6bdf"),
        ("-n 20 --difficulty diabolical", "e4d821a8f998678e"),
        ("-n 10 --rating 3.0..4.0", "c4f90b91b84ed443"),
        ("-n 2 --difficulty hard --clues 42..44", "eb5cf5b076ba2ce4"),
        ("-n 5 --needs full-house", "fb42cd181367b65f"),
        ("-n 3 --needs swordfish", "57e03ed45eb26edc"),
        ("-n 1 --needs naked-quad", "8fa855e83960a17b"),
        ("-n 50 --full | ninefold minimize --seed 2024", "7c55c782e6e4038f"),
        ("-n 50 --full | ninefold minimize --seed 2024 --symmetry rotate180", "79159855027ce9f4"),
    ] {
        let output = scratch.shell(&format!("ninefold generate --seed 2024 {options}")).exits(0).stdout;
        let start: String = Sha256::digest(output)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(start, sha256, "{options}");
    }
}

#[test]
fn it_prints_the_librarys_list_on_any_number_of_threads() {
    let list: Vec<Grid> = Generator::new(5).puzzles(0..700).unwrap().map(|made| *made.puzzle()).collect();
    for threads in [1, 2, 7] {
        assert_eq!(
            grids(&generate(&format!("-n 700 --seed 5 -j {threads}")).exits(0).says("700 puzzles")),
            list
        );
    }
    assert_eq!(grids(&generate("-n 3 --seed 5")), list[..3]);
    let mut solver = Solver::new().with_engine(Engine::Dlx);
    assert!(list.iter().all(|puzzle| solver.solve(puzzle).status() == Status::Unique));
}

#[test]
fn shards_join_into_the_whole_run() {
    for options in ["-n 50", "-n 2", "-n 9 --full", "-n 5 --needs naked-pair --format grid"] {
        let part = |k| generate(&format!("{options} --seed 6 --shard {k}/3")).exits(0).stdout;
        assert_eq!([1, 2, 3].map(part).concat(), generate(&format!("{options} --seed 6")).stdout);
    }
    generate("--shard 1/3").exits(2).says("--shard needs --seed");
}

#[test]
fn without_a_seed_it_picks_one_and_says_which() {
    let (first, second) = (generate("-n 2 -q").exits(0), generate("-n 2 -q"));
    assert_ne!(first.stdout, second.stdout);
    let again = generate(&format!("-n 2 -q --{}", first.stderr)).exits(0);
    assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()));
}

#[test]
fn csv_agrees_with_solve_and_rate() {
    let made = generate("-n 40 --seed 7 --format csv").exits(0);
    assert!(made.stdout.starts_with("puzzle,solution,clues,rating,technique,difficulty\n"));
    let puzzles = made.column("puzzle").join("\n");
    let (solved, rated) =
        (pipe(&["solve", "--columns", "solution,clues"], &puzzles), pipe(&["rate"], &puzzles));
    ["solution", "clues"].iter().for_each(|name| assert_eq!(made.column(name), solved.column(name)));
    for name in ["rating", "technique", "difficulty"] {
        assert_eq!(made.column(name), rated.column(name));
    }
}

#[test]
fn chosen_columns_make_a_table() {
    let (all, chosen) =
        (generate("-n 5 --seed 7 --format csv"), generate("-n 5 --seed 7 --columns rating,puzzle"));
    assert!(chosen.stdout.starts_with("rating,puzzle\n"));
    ["rating", "puzzle"].iter().for_each(|name| assert_eq!(chosen.column(name), all.column(name)));
}

#[cfg(target_os = "linux")]
#[test]
fn parquet_is_kept_off_a_terminal() {
    for command in ["generate".to_owned(), format!("bench -p {}", crate::support::UNIQUE)] {
        let script = format!("ninefold {command} --format parquet > /dev/ptmx");
        Scratch::new().shell(&script).exits(2).says("not for a terminal");
    }
}

#[test]
fn every_format_reads_back() {
    let (scratch, list) = (Scratch::new(), generate("-n 4 --seed 8").stdout);
    for output in ["-o a.txt.gz", "-o a.csv", "-o a.jsonl", "--format grid -o a.grid"] {
        scratch.shell(&format!("ninefold generate -n 4 --seed 8 {output}")).exits(0);
        let solved = scratch.run(&["solve", output.rsplit(' ').next().unwrap()]).exits(0);
        assert_eq!(solved.column("puzzle"), list.lines().collect::<Vec<_>>(), "{output}");
    }
}

#[test]
fn full_grids_are_the_solutions_of_the_same_seed() {
    let full = generate("-n 30 --seed 9 --full").exits(0).says("30 grids");
    assert_eq!(
        full.stdout.lines().collect::<Vec<_>>(),
        generate("-n 30 --seed 9 --format csv").column("solution")
    );
}

#[test]
fn each_flag_reaches_the_puzzles() {
    let column =
        |options, name| generate(&format!("-n 3 --seed 10 --format csv {options}")).exits(0).column(name);
    assert_eq!(column("--clues 22", "clues"), ["22"; 3]);
    assert_eq!(column("--rating 2.6..2.7", "rating"), ["2.6"; 3]);
    assert_eq!(column("--difficulty easy", "difficulty"), ["easy"; 3]);
    assert_eq!(column("--needs xy-wing", "technique"), ["xy-wing"; 3]);
    for puzzle in column("--symmetry rotate180", "puzzle") {
        assert!(puzzle.bytes().zip(puzzle.bytes().rev()).all(|(a, b)| (a == b'.') == (b == b'.')));
    }
}

#[test]
fn ratings_past_the_hidden_quad_need_a_scale_or_a_range_of_their_own() {
    let highest =
        |run: Run| run.exits(0).column("rating").iter().map(|it| it.parse().unwrap()).fold(0.0, f64::max);
    let with = |options: &str| generate(&format!("-n 6 --seed 3 --format csv {options}"));
    assert!(highest(with("--rating 4..").says("add --scale sukaku")) <= 5.4);
    assert!(highest(with("--rating 4.. --scale sukaku")) > 5.4);
    assert_eq!(with("--rating 7.2").exits(0).column("rating"), ["7.2"; 6]);
    assert_eq!(with("--needs x-chain --scale classic").exits(0).column("technique"), ["x-chain"; 6]);
    let diabolical = with("--difficulty diabolical").exits(0);
    assert_eq!(diabolical.stdout, with("--difficulty diabolical --scale sukaku").exits(0).stdout);
    assert!(highest(diabolical) > 5.4);
    generate("--seed 3 --rating 11.5 --timeout 0.2").exits(1).says("timed out");
}

#[test]
fn an_impossible_request_is_refused_and_writes_nothing() {
    let scratch = Scratch::new();
    for (options, reason) in [
        ("--clues 10..16", "fewer than 17 clues"),
        ("--rating 12..", "no known puzzle rates over 11.9"),
        ("--needs skyscraper --scale classic", "the classic scale has no skyscraper"),
        ("--needs swordfish --difficulty easy", "swordfish rates 3.8"),
        ("--needs guessing", "x-wing"),
        ("--full --clues 30", "cannot be used with"),
        ("--rating 4..99", "from 0 to 25"),
        ("--columns line", "choose from puzzle, solution"),
        ("--columns puzzle --format grid", "needs --format csv"),
        ("--timeout 0", "above zero"),
    ] {
        scratch.shell(&format!("ninefold generate {options} -o out.txt")).exits(2).says(reason);
    }
    assert!(scratch.files().is_empty());
}

/// A request that no machine is fast enough to meet: no known puzzle of this symmetry has under 20 clues.
const HOPELESS: &str = "-n 1000 --seed 11 --clues 17 --symmetry rotate90";

#[test]
fn a_timeout_ends_a_rare_request_with_its_odds() {
    let run = generate(&format!("{HOPELESS} --timeout 0.5 -q")).exits(1);
    assert_eq!(run.says("error: timed out").says("with 0 of 1,000 puzzles").says("attempt").stdout, "");
}

#[test]
fn a_timeout_keeps_what_was_found() {
    let scratch = Scratch::new();
    let run = scratch.shell("ninefold generate -n 1000000000 --seed 12 --timeout 1 -o found.txt").exits(1);
    let found = scratch.read("found.txt");
    assert!(run.stderr.replace(',', "").contains(&format!("with {} of 1000000000", found.lines().count())));
    assert!(found.starts_with(&generate("--seed 12").stdout));
}

#[test]
fn a_rare_request_reports_while_it_runs() {
    let run = Scratch::new().shell(&format!(
        "ninefold generate {HOPELESS} --timeout 60 2> log &
         for _ in $(seq 600); do grep -qs attempts log && break; sleep 0.1; done; kill $!; head -n 1 log"
    ));
    assert!(run.stdout.starts_with("0 of 1,000 after") && run.stdout.ends_with(", no hit\n"), "{run:?}");
}

#[test]
fn it_streams_and_stops_when_the_pipe_closes() {
    let script = "set -o pipefail; ninefold generate -n 1000000000000 --seed 14 | head -n 2";
    assert_eq!(Scratch::new().shell(script).exits(0).stdout, generate("-n 2 --seed 14").stdout);
    assert_eq!(generate("-n 0").exits(0).stdout, "");
}
