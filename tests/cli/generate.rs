//! `ninefold generate`. The library's tests hold its puzzles against the plain solver.

use ninefold::generate::Generator;
use ninefold::{Engine, Grid, Solver, Status};
use sha2::{Digest, Sha256};

use crate::support::{Run, Scratch, UNIQUE, ninefold, pipe};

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
        ("-n 50 --symmetry rotate180", "d8ef32f9a47ff3b4"),
        ("-n 50 --symmetry rotate90", "55e427c3e566bbba"),
        ("-n 50 --symmetry mirror", "3cb53e345e7fac81"),
        ("-n 50 --symmetry diagonal", "dcddc468dac30205"),
        ("-n 50 --clues 26..30", "ac7b1b7b5b124932"),
        ("-n 50 --clues 27..45 --symmetry mirror", "000bb097a44adbcf"),
        ("-n 2 --clues 19", "e7fcd2e320613b12"),
        ("-n 2 --clues ..22 --symmetry rotate180", "dab95d0254fbbad5"),
        ("-n 20 --difficulty easy", "e56735b9b7b6d947"),
        ("-n 20 --difficulty medium", "629fc8077694edce"),
        ("-n 20 --difficulty hard", "acc0597d7f18f40c"),
        ("-n 20 --difficulty diabolical", "fe69e83b7b6f2d12"),
        ("-n 10 --rating 3.0..4.0", "f476272aa500812f"),
        ("-n 2 --difficulty hard --clues 42..44", "21e842a3245fa444"),
        ("-n 5 --needs full-house", "0ef1ab53f53ad32e"),
        ("-n 3 --needs swordfish", "3f6f4941add611c5"),
        ("-n 1 --needs naked-quad", "ea4ebeda16b36955"),
        ("-n 2 --rating 9.6.. --scale classic", "44052f21da85346a"),
        ("-n 20 --solutions 2..16", "6bf0c91aad9a6b21"),
        (&format!("-n 3 --pattern {UNIQUE}"), "5e1aee044360c658"),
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
fn requests_with_one_seed_share_no_solution() {
    let classic =
        ["", "--clues 30", "--clues 40", "--clues 30..", "--symmetry mirror", "--symmetry mirror --clues 30"];
    let rated = [
        "--difficulty medium",
        "--difficulty medium --scale classic",
        "--rating 1.5..2.4",
        "--needs naked-single",
    ];
    let others = [
        "--size 8",
        "--size 8 --clues 30",
        "--size 8 --symmetry mirror",
        "--variant x",
        "--variant x --clues 40",
    ];
    let mut seen = std::collections::HashSet::new();
    for options in classic.iter().chain(&rated).chain(&others) {
        let solutions =
            generate(&format!("-n 10 --seed 1 --columns solution {options}")).exits(0).column("solution");
        assert!(solutions.into_iter().all(|solution| seen.insert(solution)), "{options}");
    }
    let open_range = Generator::new(1).with_clues(30..=81).puzzles(0..3).unwrap().map(|made| *made.puzzle());
    assert!(open_range.eq(grids(&generate("-n 3 --seed 1 --clues 30.."))));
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
fn a_range_of_ratings_means_all_of_it() {
    let highest =
        |run: Run| run.exits(0).column("rating").iter().map(|it| it.parse().unwrap()).fold(0.0, f64::max);
    let with = |options: &str| generate(&format!("-n 6 --seed 3 --format csv {options}"));
    assert!(highest(with("--rating 4..")) > 5.4);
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

#[test]
fn a_pattern_may_be_a_mask_or_a_drawn_grid() {
    let scratch = Scratch::new();
    let drawn = scratch.run(&["generate", "--seed", "1", "--format", "grid"]).exits(0).stdout;
    let mask = scratch.run(&["generate", "--seed", "1"]).exits(0).stdout.replace(char::is_numeric, "#");
    scratch.write("drawn.txt", drawn);
    let make = |pattern: &str, flags: &[&str]| {
        scratch.run(&[&["generate", "-n", "6", "--seed", "2", "--pattern", pattern], flags].concat())
    };
    let made = make("drawn.txt", &["-j1"]).exits(0).stdout;
    assert_eq!(made.replace(char::is_numeric, "#"), mask.repeat(6));
    assert_eq!(make(&mask.trim().replace('.', "0"), &["-j3"]).exits(0).stdout, made);
    assert_eq!(["1/2", "2/2"].map(|shard| make("drawn.txt", &["--shard", shard]).stdout).concat(), made);
    scratch.pipe(&["check"], &made).exits(0);

    make("missing.txt", &[]).exits(2).says("no such file");
    let puzzle = made.lines().next().unwrap();
    let with_commas = mask.trim().replace('.', "0,").replace('#', "1,");
    let after_solution = format!("solution,puzzle\n{},{puzzle}", "123456789".repeat(9));
    let with_remark = format!("{puzzle} ED=1.2/1.2/1.2");
    for same in [puzzle.replace('.', "_"), puzzle.replace('.', "*"), with_remark, with_commas, after_solution]
    {
        assert_eq!(make(&same, &[]).exits(0).stdout, made, "{same}");
    }
    make(&mask.trim().replace('.', "o"), &[]).exits(2).says("no blank");
    make(&mask[1..], &[]).exits(2).says("81 cells");
    make("drawn.txt", &["--variant", "x"]).exits(2).says("only for classic");
    let hopeless =
        format!("{:.<81}", "xxxxxxxxxx.........x.......x.........x.......x.........x.......x.........x");
    make(&hopeless, &["--timeout", "100ms"]).exits(1).says("timed out");
}

#[test]
fn a_table_says_how_many_solutions_each_puzzle_has() {
    let made = ninefold(&["generate", "-n", "50", "--seed", "1", "--solutions", "2..16", "--format", "csv"])
        .exits(0);
    assert!(made.stdout.starts_with("puzzle,solution,clues,solutions\n"));
    let counted = pipe(&["solve", "--limit", "17"], &made.stdout).exits(0).column("solutions");
    assert_eq!(made.column("solutions"), counted);
    assert!(counted.iter().all(|count| (2..=16).contains(&count.parse().unwrap())));
    let drawn = ninefold(&["generate", "--solutions", "3", "--format", "grid"]).exits(0).stdout;
    assert!(drawn.lines().next().unwrap().ends_with("clues, 3 solutions"));
    let unique = ninefold(&["generate", "--solutions", "1", "--format", "csv"]).exits(0);
    assert!(unique.stdout.starts_with("puzzle,solution,clues,rating,"));
}

#[test]
fn all_of_a_wide_range_of_solutions_is_open_to_a_request_that_needs_it() {
    let five_rows = format!("{:.<81}", "x".repeat(45));
    for [flag, value] in [["--pattern", &five_rows], ["--clues", "20"]] {
        let flags = ["generate", "--seed", "1", "--solutions", "2..100000", "--format", "csv", flag, value];
        assert!(ninefold(&flags).exits(0).column("solutions")[0].parse::<u64>().unwrap() > 200);
    }
}
