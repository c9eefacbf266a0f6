//! `ninefold score`.

use serde_json::json;

use crate::support::*;

const ANSWERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/answers.jsonl");

#[test]
fn answers_in_many_styles_get_the_expected_verdicts() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/answers.jsonl");
    let run = ninefold(&["score", fixture, "--keep-columns"]).exits(0).says("answers in field \"response\"");
    assert_eq!(run.column("verdict").len(), 15);
    assert_eq!(run.column("verdict"), run.column("expected"));
}

#[test]
fn a_models_column_is_preferred_to_the_truth_even_where_it_is_empty() {
    let csv = format!(
        "puzzle,solution,prediction\n{UNIQUE},{SOLUTION},\n{UNIQUE},{SOLUTION},\"Well:\n{UNIQUE}\"\n"
    );
    assert_eq!(pipe(&["score"], &csv).exits(0).column("verdict"), ["no-answer", "incomplete"]);
    let truth = pipe(&["score", "--answer-column", "solution"], &csv).exits(0).says("column \"solution\"");
    assert_eq!(truth.column("verdict"), ["correct", "correct"]);
}

#[test]
fn any_solution_is_correct_whatever_the_truth_says() {
    let other = "813752649942683175675491283154237896369845721287169534521974368438526917796318452";
    let record =
        json!({"puzzle": MULTIPLE, "solution": SOLUTION, "completion": format!("<answer>{other}</answer>")});
    let run =
        pipe(&["score", "--columns", "verdict,cell_accuracy,correct,answer"], record.to_string()).exits(0);
    assert_eq!(run.stdout, format!("verdict,cell_accuracy,correct,answer\ncorrect,1.000000,1,{other}\n"));
}

#[test]
fn a_malformed_puzzle_is_flagged_and_left_out_of_the_accuracy() {
    let csv = format!("puzzle,response\n{UNIQUE},{SOLUTION}\n{},{SOLUTION}\n{UNIQUE},none\n", &UNIQUE[1..]);
    let run = pipe(&["score"], csv).exits(1).says("Accuracy: 50.00% of 2 (95% interval: 9.45% to 90.55%)");
    assert_eq!(run.column("verdict"), ["correct", "malformed", "no-answer"]);
}

#[test]
fn a_file_with_no_answers_is_refused() {
    let scratch = Scratch::new();
    scratch.run(&["score", SAMPLE, "-o", "scores.csv"]).exits(2).says("no answers to score");
    scratch
        .run(&["score", ANSWERS, "--by", "size", "-o", "scores.csv"])
        .exits(2)
        .says("choose from difficulty");
    assert!(scratch.files().is_empty());
}

#[test]
fn the_summary_has_a_row_for_each_label() {
    let summary =
        |by| ninefold(&["score", ANSWERS, "--by", by, "--summary", "-", "-o", "scores.csv"]).exits(0);
    let run = summary("model");
    assert_eq!(run.column("label"), ["(all)", "large", "small"]);
    assert_eq!(run.column("correct"), ["7", "5", "2"]);
    assert_eq!(run.column("accuracy"), ["0.583333", "0.833333", "0.333333"]);

    let rated = ninefold(&["rate", ANSWERS]).exits(0).column("difficulty");
    for row in &summary("difficulty").rows()[1..] {
        assert_eq!(row["answers"], rated.iter().filter(|&band| *band == row["label"]).count().to_string());
    }
}

#[test]
fn labels_past_the_limit_share_a_row_with_any_threads() {
    let rows = (0..1050).map(|id| format!("{SOLUTION},{SOLUTION},{id}\n"));
    let csv = format!("puzzle,response,id\n{}", rows.collect::<String>());
    let run = |threads| {
        pipe(&["score", "-j", threads, "--by", "id", "--summary", "-", "-o", "scores.csv"], &csv).exits(0)
    };
    let one = run("1");
    assert!(one.stdout.lines().last().unwrap().starts_with("(other labels),50,"));
    assert_eq!(one.stdout, run("3").stdout);
}

#[test]
fn other_sizes_and_variants_are_judged_by_their_own_rules() {
    let csv = "puzzle,response\n1000000000000000,\"1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\"\n1000000000000000,1234341243212143\n";
    assert_eq!(pipe(&["score"], csv).exits(0).column("verdict"), ["correct", "correct"]);
    let diagonal = pipe(&["score", "--variant", "x"], csv).exits(0);
    assert_eq!(diagonal.column("verdict"), ["breaks-rule", "correct"]);
    assert_eq!(diagonal.column("cell_accuracy"), ["0.466667", "1.000000"]);
    pipe(&["score", "--by", "difficulty"], csv).exits(2).says("4×4");
}

#[test]
fn a_models_text_may_be_nested() {
    let record = json!({"question": UNIQUE, "answer": SOLUTION, "model_output": {"text": "I give up."}});
    let run = pipe(&["score"], record.to_string()).exits(0).says("model_output.text");
    assert_eq!(run.column("verdict"), ["no-answer"]);
}

#[test]
fn a_models_column_is_found_under_other_names() {
    let slip = format!("I think:\n{}{}", &SOLUTION[1..2], &SOLUTION[1..]);
    for name in ["generated_text", "resps", "gpt4", "attempt", "text", "run_b"] {
        let record = json!({"puzzle": UNIQUE, "solution": SOLUTION, "model_name": "Big One", name: slip});
        let run = pipe(&["score"], record.to_string()).exits(0).says(&format!("answers in field {name:?}"));
        assert!(run.column("verdict") != ["correct"] && !run.stderr.contains("warning"), "{name}");
    }
}

#[test]
fn reasoning_never_outranks_the_final_content() {
    for record in [
        json!({"puzzle": UNIQUE, "response": {"reasoning_content": SOLUTION, "content": "No idea."}}),
        json!({"puzzle": UNIQUE, "model_thinking": SOLUTION, "model_answer": "No idea."}),
    ] {
        assert_eq!(pipe(&["score"], record.to_string()).exits(0).column("verdict"), ["no-answer"]);
    }
}

#[test]
fn the_truth_is_scored_only_if_it_is_named_or_there_is_nothing_else() {
    let csv = format!("puzzle,solution,id,left,right\n{UNIQUE},{SOLUTION},1,{SOLUTION},{SOLUTION}\n");
    pipe(&["score"], &csv).exits(2).says(r#"name one of "solution", "left", "right" with --answer-column"#);
    pipe(&["score", "--answer-column", "solution"], &csv).exits(0);
    pipe(&["score"], format!("id,puzzle,answer\n1,{UNIQUE},{SOLUTION}\n")).exits(0);
    pipe(&["score"], format!("text,puzzle,answer\n,{UNIQUE},{SOLUTION}\n")).exits(2);
}

/// The verdict on a text in which `$S` is the solution on one line and `$G` the solution as rows.
fn verdict_on(text: &str) -> String {
    let text = text.replace("$S", SOLUTION).replace("$G", &each_row(|_, row| row.join(" ")));
    let record = json!({"puzzle": UNIQUE, "response": text});
    pipe(&["score"], record.to_string()).exits(0).column("verdict").remove(0)
}

/// A line for each row of the solution, from its index and its cells.
fn each_row(line: impl Fn(usize, Vec<&str>) -> String) -> String {
    let cells = |row: usize| (9 * row..9 * row + 9).map(|cell| &SOLUTION[cell..=cell]).collect();
    (0..9).map(|row| line(row, cells(row)) + "\n").collect()
}

#[test]
fn a_damaged_final_answer_does_not_fall_back_to_an_earlier_grid() {
    let changed = each_row(|index, mut row| {
        row.swap(0, usize::from(index == 0));
        row.join(" ")
    });
    for last in [
        changed[..100].to_owned(),
        SOLUTION[..80].to_owned(),
        SOLUTION[..50].to_owned(),
        each_row(|_, row| row[..8].join(" ")),
    ] {
        for text in [
            format!("$G Wait. Final answer:\n{last}"),
            format!("<answer>$S</answer> No: <answer>{}", &SOLUTION[..80]),
        ] {
            assert_eq!(verdict_on(&text), "no-answer", "{text}");
        }
    }
    let check =
        each_row(
            |index, row| {
                if index < 4 { format!("Row {}: {} ok", index + 1, row.join(",")) } else { String::new() }
            },
        );
    assert_eq!(verdict_on(&format!("$G Check:\n{check}")), "correct");
}

#[test]
fn a_tag_that_is_only_mentioned_hides_no_grid() {
    for (text, verdict) in [
        ("I must use <answer> and </answer> tags.\n$G", "correct"),
        ("<think>Format: <answer>...</answer></think>\n$G", "correct"),
        ("<think>Format: <answer>81 cells</answer></think>\n$G", "correct"),
        ("<answer>$S</answer> is in `<answer></answer>` tags.", "correct"),
        ("$G<answer></answer>", "no-answer"),
        ("<answer>I give up</answer>$G", "no-answer"),
    ] {
        assert_eq!(verdict_on(text), verdict, "{text}");
    }
}

#[test]
fn floats_sentences_and_labels_are_read() {
    let backwards = |text: String| text.lines().rev().collect::<Vec<_>>().join("\n");
    for text in [
        each_row(|_, row| format!("[{}.]", row.join(". "))),
        each_row(|_, row| format!("[{}.],", row.join("., "))),
        each_row(|_, row| format!("{}.0", row.join(".0 "))),
        each_row(|_, row| format!("[np.int64({})],", row.join("), np.int64("))),
        each_row(|_, row| format!("[np.float64({}.0)],", row.join(".0), np.float64("))),
        each_row(|index, row| format!("Row {} is {}, and {}.", index + 1, row[..8].join(", "), row[8])),
        each_row(|index, row| {
            format!("Row {}: {} matches {}", index + 1, &UNIQUE[9 * index..][..9], row.concat())
        }),
        backwards(each_row(|index, row| format!("Row {}: {}", index + 1, row.concat()))),
    ] {
        assert_eq!(verdict_on(&text), "correct", "{text}");
    }
    let mislabelled = each_row(|index, row| format!("Row {}: {}", 9 - index, row.concat()));
    assert_eq!(verdict_on(&mislabelled), "changed-given");
}
