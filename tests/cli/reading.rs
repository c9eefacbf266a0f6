//! Files that are easy to misread. `cases.csv` has a command for each, and the results that are right.

use std::collections::BTreeMap;
use std::path::Path;

use crate::support::{Run, Scratch, ninefold, rows};

/// Every way to describe what a command did: how many rows have each status, problem or verdict, or one word.
fn descriptions(command: &str, run: &Run) -> Vec<Vec<String>> {
    if matches!(run.code, Some(2 | 3)) {
        return vec![vec!["refused".into()]];
    }
    let mut counts = BTreeMap::new();
    for row in run.rows() {
        let kind = ["status", "problem", "verdict"].iter().find_map(|name| row.get(*name)).unwrap();
        let is_full = kind == "unique" && !row["puzzle"].contains('.');
        *counts.entry(if is_full { "full".into() } else { kind.clone() }).or_insert(0) += 1;
    }
    let fails = counts.contains_key("malformed") || (command.starts_with("check") && !counts.is_empty());
    assert_eq!(run.code, Some(fails.into()), "{command}");
    let counts: Vec<String> = counts.iter().map(|(kind, count)| format!("{kind}={count}")).collect();
    match (fails, counts.is_empty()) {
        (true, _) => vec![counts, vec!["fails".into()]],
        (false, true) => vec![vec!["passes".into()]],
        (false, false) => vec![counts],
    }
}

#[test]
fn every_case_has_a_result_that_is_right() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/reading");
    for case in rows(&std::fs::read_to_string(folder.join("cases.csv")).unwrap()) {
        let in_folder = |word: &str| {
            if word.contains('.') { folder.join(word).display().to_string() } else { word.into() }
        };
        let words: Vec<String> = case["command"].split(' ').map(in_folder).collect();
        let run = ninefold(&words.iter().map(String::as_str).collect::<Vec<_>>());
        let found = descriptions(&case["command"], &run);
        let is_found = |accepted: &str| {
            let mut words: Vec<String> = accepted.split(' ').map(String::from).collect();
            words.sort();
            found.contains(&words)
        };
        assert!(case["accept"].split(" or ").any(is_found), "{case:?}: {found:?} {}", run.stderr);
        assert!(run.code == Some(0) || (run.stderr + &run.stdout).contains(&case["says"]), "{case:?}");
    }
}

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

#[test]
fn text_that_must_become_unicode_needs_its_encoding() {
    let scratch = Scratch::new();
    scratch.write("in.csv", [b"by,puzzle\nZo\xeb,", PUZZLE.as_bytes(), b"\n"].concat());
    assert_eq!(scratch.run(&["solve", "in.csv"]).exits(0).column("solution"), [SOLUTION]);
    scratch
        .run(&["solve", "in.csv", "--keep-columns"])
        .exits(3)
        .says("line 2 is not UTF-8")
        .says("--encoding");
    assert_eq!(
        scratch.run(&["solve", "in.csv", "--keep-columns", "--encoding", "latin1"]).column("by"),
        ["Zoë"]
    );
    scratch.write("wide.txt", PUZZLE.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    scratch.run(&["solve", "wide.txt"]).exits(3).says("--encoding utf-16le");
    scratch.run(&["solve", "wide.txt", "--encoding", "utf-16le"]).exits(0);
    scratch.run(&["solve", "wide.txt", "--encoding", "morse"]).exits(2).says("unknown encoding");
}

#[test]
fn columns_and_comments_give_the_rules_and_flags_override_them() {
    let scratch = Scratch::new();
    let made = scratch
        .run(&["generate", "-n", "3", "--seed", "1", "--size", "6", "--box", "3x2", "--format", "csv"]);
    let puzzles = made.column("puzzle");
    let table = |header: &str, rules: &str| {
        puzzles.iter().fold(format!("{header}\n"), |text, it| format!("{text}{it}{rules}\n"))
    };
    for text in [
        table("puzzle,box", ",3x2"),
        table("puzzle,box_width,box_height", ",2,3"),
        table("# ninefold --size 6 --box 3x2", ""),
    ] {
        scratch.write("in.csv", &text).run(&["check", "in.csv"]).exits(0);
        scratch.run(&["check", "in.csv", "--box", "2x3"]).exits(1).says("see --variant and --box");
    }
    scratch.write("in.txt", format!("{PUZZLE}\n# ninefold --variant x\n{PUZZLE}\n"));
    scratch.run(&["solve", "in.txt"]).exits(3).says("line 2: this comment gives other rules");
    scratch.write("in.csv", format!("puzzle,variant\n{PUZZLE},classic\n{PUZZLE},x\n{PUZZLE},spiral\n"));
    assert_eq!(scratch.run(&["solve", "in.csv"]).column("status"), ["unique", "unsolvable", "malformed"]);
    scratch.run(&["rate", "in.csv"]).exits(2).says("only on classic");
}

#[test]
fn any_size_reads_lines_and_typed_grids_of_mixed_sizes() {
    let scratch = Scratch::new();
    for format in ["lines", "grid"] {
        let made = |size| {
            scratch.run(&["generate", "-n", "2", "--seed", "1", "--size", size, "--format", format]).stdout
        };
        scratch.write("in.txt", ["4", "9", "6", "12"].map(made).join("\n"));
        let run = scratch.run(&["solve", "in.txt", "--size", "any"]).exits(0);
        assert_eq!(
            run.column("solution").iter().map(String::len).collect::<Vec<_>>(),
            [16, 16, 81, 81, 36, 36, 144, 144]
        );
        scratch.run(&["check", "in.txt"]).exits(1);
    }
}

#[test]
fn no_grid_escapes_a_check() {
    let (scratch, wrong) = (Scratch::new(), SOLUTION.replacen('4', "1", 1));
    let right = format!("{{\"puzzle\": \"{PUZZLE}\"}}\n").repeat(300);
    for text in [
        format!("{PUZZLE}\n# {wrong}\n"),
        format!("# {wrong}\n{PUZZLE}\n"),
        format!("{PUZZLE} {SOLUTION} {wrong}\n"),
        format!("{}{PUZZLE}\n", format!("{SOLUTION}\n").repeat(300)),
        format!("{}{SOLUTION}\n", format!("{PUZZLE}\n").repeat(300)),
        format!("{right}{{\"puzzle\": \"{PUZZLE}\", \"Lösung\": \"{wrong}\"}}\n"),
        format!("{{\"puzzle\": \"{PUZZLE}\", \"solutions\": [\"{wrong}\", \"{SOLUTION}\"]}}\n"),
        format!(
            "{{\"prompt\": \"Example {PUZZLE} is {wrong}. Now {PUZZLE}\", \"answer\": \"{SOLUTION}\"}}\n"
        ),
        format!("puzzle,Solución\n{PUZZLE},{}\n", SOLUTION.replacen('4', ".", 1)),
        format!("puzzle,note\n{}{PUZZLE},{wrong}\n", format!("{PUZZLE},fine\n").repeat(300)),
    ] {
        assert_ne!(scratch.write("in.txt", &text).run(&["check", "in.txt"]).code, Some(0), "{text}");
    }
}

#[test]
fn a_list_of_answers_gives_a_row_for_each() {
    let (scratch, wrong) = (Scratch::new(), SOLUTION.replacen('4', "1", 1));
    let choice =
        |text: &str| format!("{{\"message\": {{\"role\": \"assistant\", \"content\": \"{text}\"}}}}");
    for lists in [
        [format!("[\"{wrong}\", \"{SOLUTION}\"]"), "[\"I give up\", \"So do I\"]".into()],
        [
            format!("{{\"choices\": [{}, {}]}}", choice(&wrong), choice(SOLUTION)),
            format!("{{\"choices\": [{0}, {0}]}}", choice("Not now")),
        ],
    ] {
        scratch.write(
            "in.jsonl",
            lists.map(|list| format!("{{\"puzzle\": \"{PUZZLE}\", \"response\": {list}}}\n")).concat(),
        );
        let run = scratch
            .run(&["score", "in.jsonl", "--columns", "line,attempt,verdict"])
            .says("correct for 50.00% of 2 puzzles");
        assert_eq!(
            run.stdout,
            "line,attempt,verdict\n1,1,breaks-rule\n1,2,correct\n2,1,no-answer\n2,2,no-answer\n"
        );
    }
    // A model that writes a list in its text has given one answer.
    scratch.write(
        "in.jsonl",
        format!("{{\"puzzle\": \"{PUZZLE}\", \"response\": \"[\\\"{SOLUTION}\\\", \\\"{wrong}\\\"]\"}}\n"),
    );
    assert_eq!(scratch.run(&["score", "in.jsonl"]).column("verdict"), ["breaks-rule"]);
}

/// Runs a command on a file in which `<P>` is the puzzle, `<S>` its solution, `<W>` that with a wrong digit and `<U>` with
/// a blank, `<O>` another solution grid, and `<E>` an empty grid. `<W/>` has a comment for each row.
fn run_on(command: &str, text: &str) -> Run {
    let (wrong, other) = (SOLUTION.replacen('4', "1", 1), SOLUTION.chars().rev().collect::<String>());
    let comments: String = (0..9).map(|row| format!("# {}\n", &wrong[row * 9..][..9])).collect();
    let grids = [
        ("<P>", PUZZLE),
        ("<S>", SOLUTION),
        ("<W>", &wrong),
        ("<W/>", &comments),
        ("<U>", &SOLUTION.replacen('4', "0", 1)),
        ("<O>", &other),
        ("<E>", &"0".repeat(81)),
    ];
    let scratch = Scratch::new();
    scratch.write("in", grids.iter().fold(text.to_owned(), |text, (name, grid)| text.replace(name, grid)));
    scratch.run(&[command, "in"])
}

#[test]
fn check_passes_no_file_that_hides_a_wrong_grid() {
    let chat = |turn: &str| format!(r#"{{"messages": [{{"role": "user", "content": "<P>"}}, {turn}]}}"#);
    let unquoted: Vec<String> = SOLUTION.replacen('4', "1", 1).chars().map(String::from).collect();
    for text in [
        "puzzle,solution_original\n<P>,<W>\n",
        "puzzle,original\n<P>,<W>\n",
        "puzzle,solution,reasoning\n<P>,<S>,so it is <W>\n",
        "puzzle,solution\n<P>,<W> <S>\n",
        "puzzle,board\n<P>,<U>\n",
        &format!("puzzle,solution\n<P>,{}\n", unquoted.join(",")),
        "id,puzzle,level\nfirst,n/a,start\nb,<P>,easy\n",
        "\"<P>,<S>\n<P>,<S>\n",
        "53..7....6..195....9\n<P>\n",
        "<P>\n<W/>",
        &("<P>\n".repeat(300) + "<W/>"),
        &format!("<P>,{}\n", &SOLUTION[..60]),
        &format!("puzzle,sol\n<P>,{}\n", &SOLUTION[..36]),
        "quizzes,solutions\n<P>,NA\n",
        "puzzle,solutions\n<P>,<W> and <S>\n",
        &("{\"text\": \"Ask <P> Reply <S>\"}\n".repeat(2) + r#"{"text": "Ask <P> Reply 5.34679E+80"}"#),
        r#"{"easy": ["<P>"], "hard": ["53..7....6..195....98x"]}"#,
        &format!("{}\nNext\n5 3     7\n6     1 9 5\n  9 8         6\n", rows_of(PUZZLE)),
        &"124.....41......  1249 3421 4132 2314\n".repeat(3).replacen("1249", "1243", 1),
        "# Killer Sudoku\npuzzle,size\n<P>,9\n",
        "puzzle,box\n<P>,3x3\n<P>,100000x100000\n",
        "<div data-solution=\"<W>\">\n<P>\n",
        r#"{"puzzle": "<P>", "solutions": ["<U>", "<S>"]}"#,
        r#"{"puzzle": "<P>", "source": {"solution": "<W>"}}"#,
        r#"{"a": {"puzzle": "<P>"}, "b": {"puzzle": "oops"}, "c": {"puzzle": "<P>"}}"#,
        r#"{"variant": "x", "puzzles": ["<P>", "<P>"]}"#,
        r#"{"title": "Killer Sudoku", "puzzles": ["<P>", "<P>"]}"#,
        r#"{"puzzles": ["<P>", "<P>"], "solutions": ["<U>"]}"#,
        &chat(r#"{"role": "assistant", "content": null, "tool_calls": [{"arguments": "<W>"}]}"#),
        &chat(r#"{"role": "assistant", "content": "<W>"}, {"role": "assistant", "content": "<S>"}"#),
    ] {
        assert!(matches!(run_on("check", text).code, Some(1..=3)), "{text}");
    }
}

#[test]
fn check_passes_what_only_looks_odd() {
    let turns = r#"{"role": "user", "content": "<P>"}, {"role": "assistant", "content": "<S>"}"#;
    for text in [
        "puzzle,clues\n<P>,30\nTotal,30\n",
        "puzzle,2024\n<P>,1\n",
        r#"{"contents": [{"role": "user", "parts": [{"text": "<P>"}]}, {"role": "model", "parts": [{"text": "<S>"}]}]}"#,
        &format!(
            r#"{{"text": {:?}}}"#,
            format!("[INST] {} [/INST] {}", rows_of(PUZZLE).trim(), rows_of(SOLUTION))
        ),
        &format!("puzzle,solution,mask\n<P>,<S>,{}\n", "110".repeat(27)),
        "puzzle,box\n<P>,3\n",
        "name\tpuzzle\n\"Easter\" Monster\t<P>\n",
        "puzzle,original,canonical\n<P>,<U>,<O>\n",
        &format!(r#"{{"messages": [{turns}, {turns}]}}"#),
    ] {
        run_on("check", text).exits(0);
    }
    let game = format!("[Puzzle]\n{}[State]\n{}", rows_of(PUZZLE), rows_of(SOLUTION));
    assert_eq!(run_on("solve", &game.repeat(1500)).exits(0).rows().len(), 1500);
    let some_solved = "<P>\n<S>\n<P>\n<P>\n".repeat(4);
    assert_eq!(run_on("solve", &some_solved).exits(0).rows().len(), 12);
}

#[test]
fn score_takes_neither_the_truth_nor_reasoning_for_the_answer() {
    let reply = |reply: &str| format!(r#"{{"puzzle": "<P>", "response": {reply}}}"#);
    let blocks = |first: &str| reply(&format!(r#"[{first}, {{"type": "text", "text": "I give up"}}]"#));
    for (text, verdicts) in [
        (r#"{"input": "<P>", "output": "<S>", "result": "<W>"}"#, "refused"),
        (r#"{"input": "<P>", "output": "<S>", "model_answer": "I cannot solve this"}"#, "refused"),
        (r#"{"puzzle": "<P>", "output": "<S>", "answer": "I think it is <W>"}"#, "refused"),
        (r#"{"puzzle": "<P>", "output": "I think it is <W>", "answer": "<S>"}"#, "breaks-rule"),
        (r#"{"prompt": "Like <P>, solve 1..4.4....4.4..1", "response": "1234341221434321"}"#, "refused"),
        (r#"{"puzzle": "<P>", "full_grid": "<S>", "answer": "<W>"}"#, "refused"),
        (r#"{"input": "<P>", "output": "<S>", "o3": "Sorry, no."}"#, "refused"),
        (r#"{"input": "<P>", "output": "<S>", "model_output": ""}"#, "refused"),
        ("tablero,solución,respuesta\n<P>,<S>,No sé\n", "refused"),
        (
            "puzzle,response\n<P>,\"{'content': 'I give up', 'reasoning_content': 'maybe <S>'}\"\n",
            "no-answer",
        ),
        ("puzzle,responses\n<P>,\"['<W>', \"\"I can't: <S>\"\"]\"\n", "breaks-rule correct"),
        (&reply(r#""```json\n{\"solution\": \"<W>\", \"reasoning\": \"<S>\"}\n```""#), "breaks-rule"),
        (&reply(r#""{\"grid\": \"<S>\", \"reasoning\": \"I did it\"}""#), "correct"),
        (&reply(r#""<|begin_of_thought|><S><|end_of_thought|> Sorry""#), "no-answer"),
        (&reply(r#""<S>\nRow 1: 534678912\nRow 2: 672195348\nColumn 1: 561847923""#), "correct"),
        (r#"{"puzzle": "<P>", "reasoning_steps": "<S>"}"#, "refused"),
        (r#"{"puzzle": "<P>", "solution": "<S>", "response": -1}"#, "no-answer"),
        (r#"{"prompt": "Solve <P>. Reply as in <E>", "response": "<O>"}"#, "changed-given"),
        (r#"{"text": "Solve <P>. Answer: <U>"}"#, "incomplete"),
        ("<P> <S> <W>\n", "malformed"),
        ("<P> <think> <S> </think> nothing\n", "no-answer"),
        ("puzzle,responses\n<P>,\"['<W>', '<S>']\"\n", "breaks-rule correct"),
        (&blocks(r#"{"type": "reasoning_text", "text": "<S>"}"#), "no-answer"),
        (&blocks(r#"{"thought": true, "text": "<S>"}"#), "no-answer"),
        (&reply(r#""[THINK]<S>[/THINK] Sorry""#), "no-answer"),
        (&reply(r#""<seed:think><S></seed:think> Sorry""#), "no-answer"),
        (&reply(r#""<reasoning><S></reasoning> Sorry""#), "no-answer"),
        (&reply(r#""<reasoning><W><answer><S></answer>""#), "correct"),
        (&reply(r#""{\"answer\": \"<W>\", \"reasoning\": \"<S>\"}""#), "breaks-rule"),
        (&reply(r#""It is..._<S>_""#), "correct"),
        (&reply(r#"["no", null, "5346789126721953481983425678597"]"#), "no-answer no-answer no-answer"),
        (&reply(r#"[{"message": {"content": "<S>"}}, {"message": {}}]"#), "correct no-answer"),
    ] {
        let run = run_on("score", text);
        let found = if run.code == Some(2) { "refused".into() } else { run.column("verdict").join(" ") };
        assert_eq!(found, verdicts, "{text}");
    }
}

#[test]
fn columns_that_state_the_default_rules_add_none_to_those_chosen() {
    let scratch = Scratch::new();
    scratch.write("in.csv", format!("puzzle,size,box,variant\n{PUZZLE},9,3x3,classic\n"));
    assert_eq!(
        scratch.run(&["solve", "in.csv", "--columns", "solution"]).stdout,
        format!("solution\n{SOLUTION}\n")
    );
}

#[test]
fn an_answer_under_a_key_that_the_first_records_lack_stops_the_run() {
    let truths = "{\"puzzle\": \"<P>\", \"solution\": \"<S>\"}\n".repeat(300);
    let text = truths + r#"{"puzzle": "<P>", "solution": "<S>", "response": "<W>"}"#;
    let run = run_on("score", &text);
    run.exits(3).says("line 301: its answer is in \"response\"");
}

#[test]
fn a_field_that_is_a_phrase_for_other_rules_is_refused() {
    run_on("solve", "puzzle,type\n<P>,X-Sudoku\n").exits(3).says("--variant x");
}

fn rows_of(grid: &str) -> String {
    (0..9).map(|row| format!("{}\n", &grid[row * 9..][..9])).collect()
}

#[test]
fn a_caption_stays_with_the_grid_above_it() {
    let other = format!("{}Level: two\n", rows_of(&PUZZLE.replace('5', ".")));
    let first = format!("{}Level: one\n\n", rows_of(PUZZLE));
    assert_eq!(run_on("dedupe", &format!("{first}{first}{other}")).exits(0).stdout, first + &other);
}

#[test]
fn a_stray_separator_in_a_line_is_named_as_the_cause() {
    let run = run_on("solve", &format!("<P>\n/{}\n", &PUZZLE[1..]));
    assert_eq!(run.exits(1).column("detail")[1], "'/' at r1c1 is neither a digit nor a blank");
}

#[test]
fn a_comment_as_long_as_a_record_is_skipped_among_them() {
    let text = format!("{0}{1:.<81}\n{0}", "<P>\n".repeat(40), "# More puzzles");
    assert_eq!(run_on("solve", &text).exits(0).rows().len(), 80);
}
