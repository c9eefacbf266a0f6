//! JSON.

use super::*;

fn nested(puzzle: &str, blank: &str) -> String {
    format!("[{}]", drawn(puzzle, &["[#, #, #, #, #, #, #, #, #]"; 9].join(", "))).replace('.', blank)
}

#[test]
fn records_are_found_in_lines_arrays_and_wrappers() {
    let (p, q, s) = (nested(P, "0"), nested(Q, "null"), nested(S, ""));
    assert_reads(&[
        ("{\"solution\": \"<S>\", \"puzzle\": \"<P>\"}\n\n{\"puzzle\": \"<Q>\", \"x\": 1}\n", "PQ"),
        ("{\"a\": \"<S>\", \"b\": \"<P>\"}\n", "P"),
        ("{\"data\": {\"quiz\": \"<P>\"}}\n{\"board\": \"<Q>\"}\n", "P!"),
        ("{\"history\": [\"<Q>\"], \"puzzle\": \"<P>\"}\n", "P"),
        ("[[\"<P>\",\"<S>\"],[\"<Q>\",null]]", "PQ"),
        ("[\"<P>\",\"<S>\"]\n[\"<P>\",\"<S>\"]\n", "PP"),
        ("{\n \"puzzle\": \"<P>\"\n}\n{\n \"puzzle\": \"<Q>\"\n}\n", "PQ"),
        (
            "{\"v\":1,\"tags\":[\"a\"],\"easy\":[{\"grid\":\"<P>\"}],\"by\":{\"a\":1},\"hard\":[{\"grid\":\"<Q>\"}]}",
            "PQ",
        ),
        (&p, "P"),
        (&p.replace("], ", "],\n "), "P"),
        (&format!("{p}\n{q}\n"), "PQ"),
        (&format!("[{p},\n{q}]").replace(", ", ",\n    "), "PQ"),
        (&format!("[{{\"solution\": {s}, \"board\": {p}}}]"), "P"),
        (&format!("[{}]\n", spaced(P, ",").replace('.', "0")), "P"),
        (&format!("{{\"puzzle\": [{}]}}\n", drawn(P, &["\"#########\""; 9].join(","))), "P"),
        (&format!("{{\"puzzle\": [\"{}\"]}}\n", spaced(P, "\",\"").replace('.', "")), "P"),
        (&format!("{{\"puzzle\": \"{}\"}}\n", drawn(P, &["# # # # # # # # #"; 9].join("\\n"))), "P"),
        (
            "{\"id\":{\"0\":7,\"1\":8},\"puzzle\":{\"0\":\"<P>\",\"1\":\"<Q>\"},\"solution\":{\"0\":\"<S>\",\"1\":null}}",
            "PQ",
        ),
        ("{\"0\":{\"puzzle\":\"<P>\"},\"1\":{\"puzzle\":\"<Q>\"}}", "PQ"),
        ("{\"columns\":[\"a\",\"b\"],\"index\":[0,1],\"data\":[[1,\"<P>\"],[2,\"<Q>\"]]}", "PQ"),
        ("[]", ""),
        ("[\n]\n", ""),
    ]);
}

#[test]
fn a_damaged_record_spoils_no_other() {
    let uneven = nested(P, "0").replacen("0, 0], [8", "0], [0, 8", 1);
    assert_reads(&[
        (
            "{\"puzzle\": \"<80>\n{\"puzzle\": \"<P>\"}\n{\"id\": 3}\n{\"puzzle\": null}\noops\n{\"puzzle\": \"<Q>\"}",
            "!P!!!Q",
        ),
        (
            "{\"puzzle\": \"<P>\"}\n{\"solution\": \"<S>\"}\n{\"puzzle\": \"<P>\", \"puzzle\": \"<Q>\"}\n",
            "P!!",
        ),
        ("[null, \"<80>\", \"<P>\"]", "!!P"),
        (&format!("{{\"puzzle\": {uneven}}}\n{{\"puzzle\": {}}}\n", nested(P, "10")), "!!"),
    ]);
    assert_causes(&[
        ("{\"puzzle\": [[1,0,3,0],[0,4,0,2],[0,1,0,3],[4,0,2,0]]}\n{\"puzzle\": \"<P>\"}", "4×4"),
        ("{\"puzzle\": 6.0e+79}", "spreadsheet"),
        (&uneven, "a row has 8 cells"),
    ]);
}

#[test]
fn what_is_not_json_is_never_mended() {
    assert_reads(&[(
        "{\"puzzle\": \"<P>\"}\n{\"puzzle\": \"<Q>\", \"x\": NaN}\n{\"puzzle\": \"<Q>\"},\n{\"puzzle\": \"<P>\"}\n",
        "P!!P",
    )]);
    for (text, words) in [
        ("[{\"puzzle\": \"<P>\"},\n{\"puzzle\": \"<80>", "line 2: the JSON is cut short"),
        ("[{\"puzzle\": \"<P>\"},\n", "cut short"),
        ("[{\"puzzle\": \"<P>\"},", "cut short"),
        ("[{\"puzzle\": \"<P>\"},\n{\"puzzle\": \"<Q>\"},\n]", "line 3: the JSON is not valid"),
        ("[{\"puzzle\": \"<P>\"},\n{\"puzzle\": \"<Q>\"}]\nmore", "more text follows"),
        ("{\"all\": [\n\"<P>\",\n\"<Q>\"", "line 3: the JSON is cut short"),
        ("{\"solutions\": [\"<S>\"], \"puzzles\": [\"<P>\", \"<Q>\"]}", "cannot be paired"),
    ] {
        assert!(refusal(text).contains(words), "{text}: {}", refusal(text));
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert!(refusal(&"[".repeat(100_000)).contains("cut short"));
    let wrapped = format!("{}[\"<P>\", \"<Q>\"]{}", "{\"a\":".repeat(9999), "}".repeat(9999));
    assert!(refusal(&wrapped).contains("nests more than 64 deep"), "{}", refusal(&wrapped));
    let deep = format!(
        "{{\"puzzle\": \"<P>\"}}\n{}{}\n{{\"puzzle\": \"<Q>\"}}\n",
        "[".repeat(9999),
        "]".repeat(9999)
    );
    assert_eq!(letters(&read(&deep)), "P!Q");
}

#[test]
fn records_state_their_solution_and_other_fields() {
    let read = read(
        "[\n{\"id\": 1, \"puzzle\": \"<P>\", \"answer\": \"<S>\", \"by\": {\"name\": \"Zo\\u00eb\"}}\n]",
    );
    let seen = &read.records[0];
    assert_eq!((seen.line, seen.solution.as_deref()), (2, Some(S)));
    assert_eq!(seen.fields, ["1", S, "Zoë"]);
    assert_eq!(read.summary, ["FILE: JSON, puzzles in field \"puzzle\", solutions in field \"answer\""]);
}

#[test]
fn two_puzzle_fields_need_the_flag() {
    let text = &"{\"a\": \"<P>\", \"b\": \"<Q>\"}\n".repeat(2);
    assert!(refusal(text).contains("--puzzle-column"));
    assert_eq!(letters(&read_with(text, &column("b")).unwrap()), "QQ");
}

#[test]
fn any_selection_is_copied_as_valid_json() {
    let text = expand(
        "{\"v\": 1, \"all\": [\n  {\"puzzle\": \"<P>\"},\n  {\"puzzle\": \"<Q>\"},\n  {\"puzzle\": \"<P>\"}\n]}\n",
    );
    for chosen in 0..8_usize {
        let copy = read_files(&[text.as_bytes()], &ReadOptions::default(), 1, &|at| chosen >> at & 1 == 1)
            .unwrap()
            .copy
            .unwrap();
        let document: serde_json::Value = serde_json::from_slice(&copy).unwrap();
        assert_eq!(document["all"].as_array().unwrap().len(), chosen.count_ones() as usize);
        assert!(chosen != 7 || copy == text.as_bytes());
    }
}

#[test]
fn records_may_have_keys_or_be_pairs_of_arrays() {
    let keyed =
        "{\"a\": {\"puzzle\": \"<P>\", \"solution\": \"<S>\"},\n \"b\": {\"puzzle\": \"<Q>\"}, \"c\": {}}";
    let pair = format!("[{}, {}]", nested(P, "0"), nested(S, ""));
    assert_reads(&[
        (keyed, "PQ"),
        (&format!("{{\"v\": 1, \"all\": {keyed}, \"n\": 3}}"), "PQ"),
        ("{\"in\": {\"grid\": \"<P>\"}, \"out\": {\"grid\": \"<S>\"}}\n", "P"),
        (&format!("[{pair}, {pair}]"), "PP"),
    ]);
    assert!(refusal(&(keyed.replace('\n', "") + "\n").repeat(2)).contains("--puzzle-column"));
}

#[test]
fn a_prompt_holds_the_puzzle_and_its_completion_does_not() {
    let rows = drawn(P, &"# # # # # # # # #\\n".repeat(9));
    let text = format!("{{\"prompt\": \"Solve this 9x9:\\n{rows}Use 1-9.\", \"completion\": \"<S>\"}}\n");
    assert_reads(&[(&text, "P")]);
    assert!(refusal("{\"prompt\": \"Any grid\", \"completion\": \"<S>\"}\n").contains("--puzzle-column"));
}

#[test]
fn a_long_column_of_words_holds_no_records() {
    let levels = ["\"easy\""; 900].join(", ");
    let text = format!("{{\"puzzle\": [\"<P>\", \"<Q>\"], \"level\": [{levels}], \"more\": [\"<P>\"]}}");
    assert_eq!(letters(&read(&text)), "PQP");
}

#[test]
fn a_solution_is_judged_though_the_first_record_has_none() {
    let records = read("{\"quiz\": \"<P>\"}\n{\"quiz\": \"<P>\", \"answer\": \"<S>\"}\n").records;
    assert_eq!(records[1].solution.as_deref(), Some(S));
}

#[test]
fn several_lists_are_never_copied_as_one() {
    for text in [
        "{\"train\": [\"<P>\"], \"test\": [\"<Q>\"]}",
        "{\"level\": 1, \"all\": [{\"puzzle\": \"<P>\"}]}\n{\"level\": 2, \"all\": [{\"puzzle\": \"<Q>\"}]}\n",
        "{\"solutions\": [\"<S>\"], \"puzzles\": [\"<P>\"]}",
        "{\"id\": [7], \"puzzle\": [\"<P>\"]}",
        "{\"puzzle\": [\"<P>\"], \"level\": [\"easy\"]}",
        "{\"columns\": [\"a\", \"b\"], \"index\": [0], \"data\": [[1, \"<P>\"]]}",
    ] {
        assert!(read(text).copy.unwrap_err().contains("it has several lists or columns"), "{text}");
        assert_eq!(read(text).records[0].solution.is_some(), text.contains("<S>"), "{text}");
    }
    for text in [
        "{\"set\": {\"tags\": [\"a\"], \"all\": [{\"puzzle\": \"<P>\"}], \"n\": 1}}",
        "[\"<P>\"]\n[\"<Q>\"]\n",
    ] {
        assert!(read(text).copy.is_ok(), "{text}");
    }
}

#[test]
fn a_list_can_be_chosen_and_may_lie_behind_long_columns() {
    let splits = "{\"train\": [\"<P>\", \"<P>\"], \"test\": [\"<Q>\", null]}";
    assert_eq!(letters(&read_with(splits, &column("Test")).unwrap()), "Q!");
    assert!(read_with(splits, &column("other")).unwrap_err().contains("--puzzle-column"));
    let ids = ["12345"; 200_000].join(", ");
    let text = format!("{{\"id\": [{ids}], \"puzzles\": [\"<P>\", null, \"<Q>\"]}}");
    assert_eq!(letters(&read(&text)), "P!Q");
    assert_eq!(letters(&read_with(&text, &column("puzzles")).unwrap()), "P!Q");
}

#[test]
fn an_object_may_name_its_puzzles_or_map_them_to_solutions() {
    let map = "{\"<P>\": \"<S>\", \"<Q>\": null}";
    assert_reads(&[
        (map, "PQ"),
        ("{\"p1\": \"<P>\", \"p2\": \"<Q>\"}", "PQ"),
        ("{\"easy\": \"<P>\", \"hard\": \"<Q>\", \"evil\": \"<P>\", \"odd\": \"<80>\"}", "PQP!"),
    ]);
    let stated: Vec<_> = read(map).records.into_iter().map(|seen| seen.solution).collect();
    assert_eq!(stated, [Some(S.into()), None]);
}

#[test]
fn a_chat_is_one_record() {
    let turn = |role: &str, said: &str| format!("{{\"role\": \"{role}\", \"content\": \"{said}\"}}");
    let turns = [turn("system", "Be brief."), turn("user", "Solve <P> now"), turn("assistant", "<S>")];
    let chat = format!("{{\"messages\": [{}]}}", turns.join(", "));
    for text in [format!("{chat}\n{chat}\n"), format!("[{chat}, {chat}]\n")] {
        assert_reads(&[(&text, "PP")]);
        assert_eq!(read(&text).records[1].solution.as_deref(), Some(S));
        assert_eq!(read(&text).copy.unwrap(), expand(&text).as_bytes());
    }
}
