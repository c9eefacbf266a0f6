//! What `check` relies on: a stated solution is never lost, and no line goes unaccounted for.

use super::harness::Seen;
use super::*;
use crate::read::layout::SolutionUse;
use ninefold_core::random::Random;

/// A solution of some other puzzle.
const W: &str = "217894365934651728685237914521943876348716592769582431852369147173425689496178253";

fn stated(template: &str) -> Vec<Option<String>> {
    read(&template.replace("<W>", W)).records.into_iter().map(|seen| seen.solution).collect()
}

#[track_caller]
fn assert_last_states_wrong(templates: &[&str]) {
    for template in templates {
        assert_eq!(stated(template).pop().flatten().as_deref(), Some(W), "{template:?}");
    }
}

/// Many more where the heavy tests are run.
fn cases(quick: usize) -> u64 {
    quick as u64 * if std::env::var_os("NINEFOLD_CORPORA").is_some() { 12 } else { 1 }
}

/// The header, a record with `<puzzle>` and `<solution>` in it, what separates records, and the footer.
const CORPORA: [[&str; 4]; 16] = [
    ["quizzes,solutions\n", "<puzzle>,<solution>", "\n", "\n"],
    ["id;Puzzle;level;Answer\n", "7;<puzzle>;easy;<solution>", "\r\n", ""],
    ["output\tinput\n", "<solution>\t<puzzle>", "\n", "\n"],
    ["a,b,c\n", "\"<puzzle>\",\"x, y\",\"<solution>\"", "\n", "\n"],
    ["question,label\n", "<puzzle>,<solution>", "\n", "\n"],
    ["", "<puzzle>,<solution>", "\n", "\n"],
    ["", "12,<puzzle>,<solution>,3.5", "\n", "\n"],
    ["", "<puzzle> <solution>", "\n", "\n"],
    ["# set\n", "<puzzle>:1:<solution>", "\n", "\n"],
    ["| puzzle | solution |\n|---|---|\n", "| <puzzle> | <solution> |", "\n", "\n"],
    ["", r#"{"puzzle": "<puzzle>", "solution": "<solution>"}"#, "\n", "\n"],
    ["", r#"{"id":1,"in":"<puzzle>","meta":{"out":"<solution>"}}"#, "\n", "\n"],
    [
        "",
        r#"{"chat":[{"role":"user","content":"Do <puzzle>"},{"role":"assistant","content":"<solution>"}]}"#,
        "\n",
        "\n",
    ],
    ["[\n", r#"{"quiz": "<puzzle>", "target": "<solution>"}"#, ",\n", "\n]\n"],
    ["{\"data\": [", r#"["<puzzle>", "<solution>"]"#, ", ", "]}"],
    ["{", r#""<puzzle>": "<solution>""#, ",\n", "}"],
];

/// A value as people and programs damage it.
fn damaged(value: &str, random: &mut Random) -> String {
    const WORDS: [&str; 10] = ["", "", "NA", "null", "I give up", "0", "#N/A", "2.69583E+80", "-", "Timeout"];
    let at = random.below(value.len());
    match random.below(6) {
        0 | 1 => WORDS[random.below(WORDS.len())].into(),
        2 => value[..at].into(),
        3 => format!(
            "{}{}{}",
            &value[..at],
            ["?", " ", "O", "…", ",", "\""][random.below(6)],
            &value[at + 1..]
        ),
        4 => format!("{value}{}", &value[..at]),
        _ => value.into(),
    }
}

fn damaged_record(template: &str, random: &mut Random) -> String {
    let [puzzle, solution] = [(P, 3), (S, 1)]
        .map(|(value, odds)| if random.below(odds) == 0 { damaged(value, random) } else { value.into() });
    let record = template.replace("<puzzle>", &puzzle).replace("<solution>", &solution);
    let kept = |at: usize| record.chars().take(at).collect();
    match random.below(8) {
        0 => kept(random.below(record.len())),
        1 => record.chars().skip(random.below(record.len())).collect(),
        2 => ["", "Timeout", "error", "# note"][random.below(4)].into(),
        _ => record,
    }
}

/// A corpus with damage, mostly in its first records, and one whole record whose solution is wrong.
fn spoiled_corpus([header, record, between, footer]: [&str; 4], random: &mut Random) -> String {
    let (bad, good) = ([1, 1, 2, 5, 40][random.below(5)], random.below(4));
    let whole = |solution| record.replace("<puzzle>", P).replace("<solution>", solution);
    // One damage repeated is the hard case, since each record is then as the first ones are.
    let (first, is_repeated) = (damaged_record(record, random), random.below(2) == 0);
    let mut records: Vec<String> =
        (0..bad).map(|_| if is_repeated { first.clone() } else { damaged_record(record, random) }).collect();
    records.extend((0..good).map(|_| whole(S)));
    records.insert(bad + random.below(good + 1), whole(W));
    format!("{header}{}{footer}", records.join(between))
}

#[test]
fn a_wrong_solution_is_never_lost_among_damaged_records() {
    for case in 0..cases(CORPORA.len() * 30) as usize {
        let text = spoiled_corpus(CORPORA[case % CORPORA.len()], &mut Random::new(7, case as u64));
        let Ok(read) = read_files(&[text.as_bytes()], &ReadOptions::default(), 16, &|_| false) else {
            continue;
        };
        let fails = |seen: &Seen| {
            seen.puzzle.starts_with('!') || seen.solution.as_ref().is_some_and(|stated| stated != S)
        };
        assert!(read.records.iter().any(fails) || read.summary[0].contains("were not read"), "{text}");
        // Outside a JSON document, whose brackets damage can upset, that very record fails.
        let is_found =
            read.records.iter().any(|seen| String::from_utf8_lossy(&seen.raw).contains(W) && fails(seen));
        assert!(
            is_found || CORPORA[case % CORPORA.len()][2].starts_with(',') || text.contains('"'),
            "{text}"
        );
    }
}

#[test]
fn every_line_is_a_record_a_header_or_listed_as_skipped() {
    const NOTES: [&str; 8] =
        ["Hard ones", "Timeout", "level: 3", "Total", "what?", "2020-01-15", "1 2 3", "…"];
    for case in 0..cases(300) {
        let random = &mut Random::new(8, case);
        let [header, record, ..] = CORPORA[random.below(13)];
        let mut line = || match random.below(4) {
            0 => NOTES[random.below(NOTES.len())].into(),
            1 => damaged_record(record, random),
            _ => record.replace("<puzzle>", P).replace("<solution>", S),
        };
        let (title, body): (String, Vec<String>) =
            (NOTES[case as usize % 5].into(), (0..8).map(|_| line()).collect());
        let text = format!(
            "{}{header}{}\n",
            if record.starts_with('{') { String::new() } else { title + "\n" },
            body.join("\n")
        );
        let Ok(read) = read_files(&[text.as_bytes()], &ReadOptions::default(), 3, &|_| false) else {
            continue;
        };
        let has_content = |line: &&str| {
            line.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()) && !line.starts_with("# ")
        };
        let count = |text: &str| text.lines().filter(has_content).count();
        let in_records: usize =
            read.records.iter().map(|seen| count(&String::from_utf8_lossy(&seen.raw))).sum();
        let rest = count(&text).saturating_sub(in_records);
        // A table with no header of its own may take a line of words above its first row for one.
        let is_table = read.summary[0].contains("in column") && !read.summary[0].contains("without a header");
        let header_lines = count(header).max(is_table.into());
        // A rule in a table is listed, and a header or a count line is not.
        assert!(
            rest <= read.skipped as usize
                + header_lines
                + usize::from(text.contains("\n0\n") || text.starts_with("0\n")),
            "{text}"
        );
    }
}

#[test]
fn a_name_outranks_the_first_rows() {
    for first in ["", "NA", &S[..20]] {
        for name in ["solutions", "answer", "output", "label", "guess", "b"] {
            assert_last_states_wrong(&[&format!(
                "puzzle,{name}\n{}<P>,<W>\n",
                format!("<P>,{first}\n").repeat(260)
            )]);
        }
    }
    let answers = stated("{\"puzzle\": \"<P>\", \"response\": \"I give up.\"}\n");
    assert!(answers[0].as_ref().is_some_and(|stated| stated.starts_with('!')));
    assert_eq!(stated("puzzle,label,solutions\n<P>,easy,1\n"), [None]);
}

#[test]
fn a_solution_is_judged_wherever_it_turns_up() {
    let plain = "{\"puzzle\": \"<P>\", \"solution\": \"<S>\"}\n".repeat(3);
    let rows = |grid: &str| drawn(grid, &"#########\n".repeat(9));
    let code = |grid: &str| drawn(grid, &"  [#, #, #, #, #, #, #, #, #],\n".repeat(9)).replace('.', "null");
    assert_last_states_wrong(&[
        &format!("{plain}{{\"puzzle\": \"<P>\", \"answer\": \"<W>\"}}\n"),
        "{\"puzzle\": \"<P>\"}\n{\"puzzle\": \"<P>\", \"reward\": {\"ground_truth\": \"<W>\"}}\n",
        "puzzle,n,solution\n<P>,1,<S>\n<P>,<W>,\n",
        "puzzle,solution\n<P>,<S>\n<P>,,<W>\n",
        "puzzle,solution\n<P>,<S>\n<P>;<W>\n",
        "puzzle,response\n<P>,\"For <P>, try <S> or <W>\"\n",
        "https://example.org/?p=<Z>&s=<W>\n",
        "{\"puzzles\": [\"<P>\", \"<P>\"], \"solutions\": [\"<S>\", \"<W>\"]}",
        &format!("start = [\n{}]\n\nanswer = [\n{}]\n", code(P), code(W)),
        &format!("{}puzzle,solution\n{}<P>,<W>\n", "c,".repeat(5000), "1,".repeat(5000)),
    ]);
    assert_eq!(stated(&format!("{}\nSolution:\n{}", rows(P), rows(W))), [Some(W.into()), None]);
    assert_eq!(stated("Puzzle: <P>\nSolution: <W>\n"), [Some(W.into()), None]);
    assert_eq!(stated("<P>\n<S>\n<P>\n\n<W>\n"), [Some(S.into()), None, Some(W.into()), None]);
    assert_eq!(stated("<P>\n<W>\n"), [None, None]);
    assert_cuts_do_not_matter(expand("<P>\n<S>\n<P>\n\n<S>\n<Q>\n").as_bytes(), 1, 1);
    assert_eq!(stated(&format!("{}\nSolution 1\n{}", rows(P), rows(W))), [None, None]);
}

#[test]
fn the_solution_column_can_be_named_and_others_are_remarked_on() {
    let text = expand(&format!("puzzle,solution,response\n<P>,<S>,\n<P>,<S>,{W}\n"));
    let last = |options: ReadOptions| {
        read_with(&text, &options)
            .map(|mut read| (read.records.pop().unwrap().solution.unwrap(), read.unjudged))
    };
    let named = |name: &str| ReadOptions { solution_column: Some(name.into()), ..ReadOptions::default() };
    assert_eq!(last(ReadOptions::default()), Ok((S.into(), vec!["response".into()])));
    assert_eq!(last(named("3")), Ok((W.into(), vec!["solution".into()])));
    assert!(last(named("guess")).unwrap_err().contains("--solution-column \"guess\" is none of its columns"));
    let scored = read_with(&text, &ReadOptions { solutions: SolutionUse::Answers, ..ReadOptions::default() });
    assert!(scored.unwrap().summary[0].ends_with("answers in column \"response\""));
}

#[test]
fn no_puzzle_hides_in_another_record() {
    let turn = |role: &str, said: &str| format!("{{\"role\": \"{role}\", \"content\": \"{said}\"}}");
    let chat = |turns: [&str; 4]| {
        let turns = ["user", "assistant"].iter().cycle().zip(turns).map(|(role, said)| turn(role, said));
        format!("{{\"messages\": [{}]}}\n", turns.collect::<Vec<_>>().join(", "))
    };
    assert_reads(&[
        ("id,puzzle,solution\n1,<P>,<S>\n<Q>,<S>\n<Q>,<S>,\n", "P!!"),
        ("puzzle\n<P>\n<P>,<Q>\n", "P!"),
        ("<P><br><Q>\n", "!"),
        ("Puzzle,\"Level\n(1-5)\"\n<P>,3\n", "P"),
        ("puzzle,prompt\n<P>,\"Like\n<Q>,<S>\n<Q>,<S>\"\n", "P"),
        ("{\"sample\": \"<P>\", \"data\": [{\"puzzle\": \"<Q>\"}, {\"puzzle\": \"<Q>\"}]}", "QQ"),
        (&chat(["Hello", "Hi", "<P>", "<S>"]), "P"),
        (&chat(["<P>", "<S>", "Is <S> right?", "Yes"]), "P"),
        (&chat(["<P>", "<S>", "<Q>", "<S>"]), "!"),
        (&format!("<Q>\n{}\n{}\n", P.replace("...", "…"), "#".to_owned() + &P[1..].replace('.', "#")), "Q!!"),
    ]);
}

#[test]
fn strict_reading_skips_no_line() {
    let strict = ReadOptions { strict: true, ..ReadOptions::default() };
    assert_eq!(letters(&read_with("<P>\nTimeout\n# a comment\n<Q>\n", &strict).unwrap()), "P!Q");
}

#[test]
fn an_unknown_layout_is_refused_once() {
    for line in ["bob,31", "1 2 3", "lorem ipsum", "{\"a\": 1}", "<cell x=\"7\" y=\"0\" value=\"8\"/>"] {
        let message = refusal(&format!("{line}\n").repeat(50));
        assert!(
            message.contains(&format!("first line is {line:?}")) && message.contains("--layout"),
            "{message}"
        );
    }
    assert_eq!(letters(&read(&"6.00031E+79\n".repeat(5))), "!!!!!");
}

#[test]
fn declared_rules_are_never_read_as_classic() {
    let rows: String = "123456789".chars().flat_map(|row| [row; 9]).collect();
    for (text, rules) in [
        ("puzzle,cages\n<P>,\"[[1,2]]\"\n", "killer"),
        ("# Killer Sudoku\n<P>\n", "killer"),
        ("puzzle,variant\n<P>,diagonal\n", "--variant x"),
        ("{\"puzzle\": \"<P>\", \"constraints\": {\"antiKnight\": true}}", "--variant anti-knight"),
        ("{\"type\": \"sudoku-x\", \"puzzles\": [\"<P>\"]}", "--variant x"),
        ("{\"prompt\": \"Both diagonals hold every digit: <P>\"}", "--variant x"),
        ("<P> windoku\n", "--variant windoku"),
        (&format!("puzzle,regions\n<P>,{rows}\n"), "--region-column"),
    ] {
        assert!(refusal(text).contains(rules), "{text}");
    }
    assert_reads(&[
        ("puzzle,variant\n<P>,classic\n<Q>,thermo\n", "P!"),
        ("puzzle,symmetry,level,type,region\n<P>,diagonal,killer,X-Wing,Europe\n", "P"),
        ("# Sudoku X-Wing examples, with diagonal symmetry\nKiller\n<P>\n", "P"),
        ("{\"puzzle\": \"<P>\", \"cages\": [], \"diagonal\": false, \"x\": 3}", "P"),
    ]);
    let applied =
        ReadOptions { variants: vec![ninefold_core::geometry::Variant::X], ..ReadOptions::default() };
    assert_eq!(letters(&read_with("Sudoku X\n<P>\n", &applied).unwrap()), "P");
}

#[test]
fn json_of_different_shapes_or_with_a_repeated_key_is_not_copied() {
    let copy = |templates: [&str; 2]| {
        let texts = templates.map(expand);
        read_files(&texts.each_ref().map(String::as_bytes), &ReadOptions::default(), 1, &|_| true)
            .map(|read| read.copy.unwrap())
    };
    let keyed = "{\"0\": {\"puzzle\": \"<P>\"}, \"1\": {\"puzzle\": \"<Q>\"}}";
    assert!(copy(["[\"<P>\"]", "{\"<Q>\": null}"]).unwrap_err().contains("the layouts differ"));
    assert!(copy([keyed, keyed]).unwrap_err().contains("would be written twice"));
    let joined =
        copy(["[{\"puzzle\": \"<P>\"}]", "{\"puzzle\": \"<Q>\"},\n{\"puzzle\": \"<Q>\"},\n"]).unwrap();
    assert_eq!(serde_json::from_slice::<Vec<serde_json::Value>>(&joined).unwrap().len(), 3);
}
