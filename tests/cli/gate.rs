//! What holds for puzzles and solutions in every layout, whichever of the solutions are wrong.

use std::collections::BTreeSet;

use crate::support::Scratch;
use ninefold::generate::full_grid;

/// A header, a record, what separates two records, and a footer. In a record `<p>` and `<s>` are the puzzle and
/// the solution on one line, `<P>` and `<S>` have a line for each row, `[p]` and `[s]` are lists, and `<n>` counts.
const LAYOUTS: [[&str; 4]; 24] = [
    ["quizzes,solutions\n", "<p>,<s>", "\n", "\n"],
    ["Set 1\n\nid;Rätsel;Lösung\r\n", "<n>;\"<p>\";\"<s>\"", "\r\n", ""],
    ["answer\tquestion\n", "<s>\t<p>", "\n", "\n"],
    ["", "<p>,<s>,3.5", "\n", "\n"],
    ["| puzzle | solution |\n|---|---|\n", "| <p> | <s> |", "\n", "\n"],
    ["puzzle,solution\n", "\"<P>\",\"<S>\"", "\n", "\n"],
    ["grid\n", "<p>\n<s>", "\n", "\n"],
    ["", "<s> <p>", "\n", "\n"],
    ["# set\n", "<p>:1:<s>", "\n", "\n"],
    ["", "<p>-><s>", "\n", "\n"],
    ["", "<p>\n<s>", "\n", "\n"],
    ["", "Puzzle: <p>\n# and then\nSolución: <s>", "\n\n", ""],
    ["", "Tablero <n>\n<P>\n\nSolución\n<S>", "\n\n", "\n"],
    ["", "<P>\n<S>", "\n", "\n"],
    ["", "<P>\n\n<s>", "\n\n", "\n"],
    ["", r#"{"id": <n>, "puzzle": "<p>", "solution": "It is <s>."}"#, "\n", "\n"],
    ["", r#"{"text": "<|user|>\n<p><|end|>\n<|assistant|>\n<s><|end|>"}"#, "\n", "\n"],
    [
        "",
        r#"{"chat": [{"role": "user", "content": "Do <p>"}, {"role": "assistant", "content": "<s>"}]}"#,
        "\n",
        "\n",
    ],
    ["", "[[p], [s]]", "\n", "\n"],
    ["", "[p]\n[s]", "\n", "\n"],
    ["[\n", r#"  {"in": [p], "out": [s]}"#, ",\n", "\n]\n"],
    ["[", r#""<p>", "<s>""#, ", ", "]"],
    [r#"{"v": 1, "data": ["#, r#"["<p>", "<s>"]"#, ", ", "]}"],
    ["{", r#""<p>": "<s>""#, ",\n", "}"],
];

const RECORDS: usize = 5;

struct Case {
    pairs: Vec<[String; 2]>,
    /// The positions of the records whose solutions are wrong.
    wrong: BTreeSet<usize>,
}

impl Case {
    /// Each bit of `wrong` spoils one solution: by a slip, by a swap, or with the solution of another puzzle.
    fn new(size: &str, seed: usize, wrong: usize) -> Self {
        let made = Scratch::new().run(&[
            "generate",
            "-n",
            "6",
            "--seed",
            &seed.to_string(),
            "--size",
            size,
            "--format",
            "csv",
        ]);
        let (puzzles, solutions) = (made.column("puzzle"), made.column("solution"));
        let wrong: BTreeSet<usize> = (0..RECORDS).filter(|at| wrong >> at & 1 == 1).collect();
        let pair = |at: usize| {
            let mut solution = solutions[at].clone().into_bytes();
            match (wrong.contains(&at), (seed + at) % 3) {
                (false, _) => {}
                (true, 0) => solution[seed % 16] = solution[seed % 16] % 4 + b'1',
                (true, 1) if size == "9" => solution = full_grid(seed as u64, 99).to_string().into(),
                (true, _) => solution.swap(0, 1),
            }
            [puzzles[at].clone(), String::from_utf8(solution).unwrap()]
        };
        Self { pairs: (0..RECORDS).map(pair).collect(), wrong }
    }

    fn text(&self, [header, record, between, footer]: [&str; 4]) -> String {
        let record = |(at, pair): (usize, &[String; 2])| {
            let mut record = record.replace("<n>", &at.to_string());
            for (grid, name) in pair.iter().zip(["p", "s"]) {
                let rows: Vec<_> =
                    grid.as_bytes().chunks(grid.len().isqrt()).map(String::from_utf8_lossy).collect();
                let cells: Vec<String> = grid.replace('.', "0").chars().map(String::from).collect();
                record = record
                    .replace(&format!("<{name}>"), grid)
                    .replace(&format!("<{}>", name.to_uppercase()), &rows.join("\n"));
                record = record.replace(&format!("[{name}]"), &format!("[{}]", cells.join(", ")));
            }
            record
        };
        format!(
            "{header}{}{footer}",
            self.pairs.iter().enumerate().map(record).collect::<Vec<_>>().join(between)
        )
    }

    /// The positions of the records that have these puzzles.
    fn positions(&self, puzzles: &[String]) -> Vec<usize> {
        puzzles
            .iter()
            .map(|puzzle| self.pairs.iter().position(|pair| pair[0] == *puzzle).expect(puzzle))
            .collect()
    }
}

/// Runs `test` on each layout with no solution wrong, all of them, and two seeded subsets.
fn for_each_case(test: impl Fn(&Scratch, &Case, &str)) {
    for (at, layout) in LAYOUTS.into_iter().enumerate() {
        for (size, wrong) in
            [("9", 0), ("9", 31), ("9", 1 + at * 7 % 30), (["4", "6"][at % 2], 1 + at * 11 % 31)]
        {
            let (scratch, case) = (Scratch::new(), Case::new(size, at + wrong, wrong));
            let text = case.text(layout);
            scratch.write("in", &text);
            test(&scratch, &case, &text);
        }
    }
}

#[test]
fn check_fails_exactly_the_wrong_solutions_and_score_agrees() {
    for_each_case(|scratch, case, text| {
        let checked = scratch.run(&["check", "in"]);
        assert_eq!(checked.code, Some((!case.wrong.is_empty()).into()), "{text}{}", checked.stderr);
        assert_eq!(case.positions(&checked.column("puzzle")), Vec::from_iter(case.wrong.clone()), "{text}");
        assert!(checked.column("problem").iter().all(|problem| problem == "wrong-solution"), "{text}");

        let scored = scratch.run(&["score", "in"]);
        assert_eq!(
            case.positions(&scored.column("puzzle")),
            Vec::from_iter(0..RECORDS),
            "{text}{}",
            scored.stderr
        );
        let verdicts = scored.column("verdict");
        assert_eq!(
            BTreeSet::from_iter((0..RECORDS).filter(|&at| verdicts[at] != "correct")),
            case.wrong,
            "{text}"
        );
    });
}

#[test]
fn copies_lose_no_grid_and_part_no_pair() {
    for_each_case(|scratch, case, text| {
        // The pairs in some files, each read by itself.
        let pairs_in = |files: &[&str]| {
            let mut pairs = Vec::new();
            for file in files {
                let run = scratch.run(&["score", file, "--columns", "puzzle,answer"]);
                pairs.extend(run.rows().iter().map(|row| [row["puzzle"].clone(), row["answer"].clone()]));
            }
            pairs.sort();
            pairs
        };
        let mut all = case.pairs.clone();
        all.sort();
        scratch.run(&["check", "in", "--pass", "pass", "--fail", "fail"]);
        assert_eq!(pairs_in(&["pass", "fail"]), all, "{text}");
        assert_eq!(pairs_in(&["fail"]).len(), case.wrong.len(), "{text}");
        scratch.run(&["dedupe", "in", "in", "--by", "exact", "-o", "once"]).exits(0);
        assert_eq!(pairs_in(&["once"]), all, "{text}");
        scratch
            .run(&["split", "in", "--parts", "a=2,b=rest", "--by", "exact", "--seed", "1", "-o", "part-{}"])
            .exits(0);
        assert_eq!(pairs_in(&["part-a", "part-b"]), all, "{text}");
    });
}
