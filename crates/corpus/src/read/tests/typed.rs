//! Typed grids.

use super::*;

/// A grid of one kind of row, with `rule` between its bands and `edge` above and below.
fn grid(puzzle: &str, row: &str, rule: &str, edge: &str) -> String {
    let band = format!("{row}\n").repeat(3);
    drawn(puzzle, &format!("{edge}{band}{rule}{band}{rule}{band}{edge}"))
}

fn plain(puzzle: &str) -> String {
    grid(puzzle, "#########", "", "")
}

fn without_line(text: &str, line: usize) -> String {
    text.split_inclusive('\n').enumerate().filter(|(at, _)| *at != line).map(|(_, line)| line).collect()
}

/// Every way of drawing a grid that the tests know.
pub(super) fn styles(puzzle: &str) -> Vec<String> {
    let blanked = |blank| puzzle.replace('.', blank);
    let boxed = format!("{}+\n", "+---".repeat(9));
    vec![
        plain(puzzle),
        grid(puzzle, "### ### ###", "\n", ""),
        grid(puzzle, " # # # | # # # | # # #", "-------+-------+-------\n", ""),
        grid(puzzle, "|###|###|###|", "|---+---+---|\n", "*-----------*\n"),
        grid(
            puzzle,
            "| # # # | # # # | # # # |",
            ":-------+-------+-------:\n",
            ".-------.-------.-------.\n",
        ),
        grid(puzzle, "###!###!###", "---!---!---\n", ""),
        grid(puzzle, "###|###|###", "---------\n", ""),
        grid(puzzle, "# # #  # # #  # # #\n", "", ""),
        grid(
            &blanked("·"),
            "│ # # # │ # # # │ # # # │",
            "├───────┼───────┼───────┤\n",
            "┌───────┬───────┐\n",
        ),
        grid(&blanked("0"), "#,#,#,#,#,#,#,#,#", "", ""),
        grid(&blanked("_"), "# # # # # # # # #", "", ""),
        grid(&blanked("x"), "#\t#\t#\t#\t#\t#\t#\t#\t#", "", ""),
        grid(&blanked("-"), "###|###|###", "---+---+---\n", ""),
        grid(&blanked("*"), "# # # | # # # | # # #", "- - - + - - - + - - -\n", ""),
        grid(&blanked(" "), "| # # # | # # # | # # # |", "+-------+\n", "+-------+\n"),
        boxed.clone() + &grid(&blanked(" "), &format!("{}|\n{}", "| # ".repeat(9), boxed.trim_end()), "", ""),
        grid(puzzle, "#;#;#;#;#;#;#;#;#", "", "").replace('.', ""),
    ]
}

#[test]
fn every_style_reads_alone_and_in_a_row() {
    for (p, q) in styles(P).into_iter().zip(styles(Q)) {
        let titled = format!("Grid 1\n{p}by hand, 2020\n\n2020-01-15\n{q}That is all.\n");
        assert_reads(&[
            (&p, "P"),
            (&format!("{p}\n{q}\n\n{p}"), "PQP"),
            (&format!("{p}{q}"), "PQ"),
            (&titled, "PQ"),
        ]);
    }
}

#[test]
fn styles_mix_with_each_other_and_with_lines() {
    let all = styles(P).join("\n");
    let expected = "P".repeat(styles(P).len());
    assert_reads(&[
        (&all, &expected),
        (&format!("{}<Q>\n{}", plain(P), plain(P)), "PQP"),
        (&format!("<Q>\n\nThe same, drawn:\n{}", styles(P)[4]), "QP"),
        (&format!("1\n{}2.\n{}--- 3 ---\n{}", plain(P), plain(Q), plain(P)), "PQP"),
        (&format!("[Puzzle]\n{}Solution\n{}", plain(P), plain(S)), "P"),
        (&plain(P).replacen("\n.8.", "\n  \n.8.", 1), "P"),
    ]);
}

#[test]
fn labels_notes_and_code_around_rows_are_passed_over() {
    let labelled = |labels: &str| {
        let rows = grid(P, "| # # # | # # # | # # # |", "", "");
        let rows = rows.lines().zip(labels.chars()).map(|(row, label)| format!("{label} {row}\n"));
        format!("    1 2 3   4 5 6   7 8 9\n{}", rows.collect::<String>())
    };
    let zeros = P.replace('.', "0");
    let matrix = |row: &str, between: &str| drawn(&zeros, &[row; 9].join(between));
    assert_reads(&[
        (&labelled("ABCDEFGHI"), "P"),
        (&labelled("123456789"), "P"),
        (&format!("[code]{}[/code]\n", plain(P).trim_end()), "P"),
        (&grid(P, "> ###+###+###", "> ---+---+---\n", ">\n"), "P"),
        (&grid(P, "| # # # : # # # : # # # |", "", ""), "P"),
        (&plain(P).replacen(".6...31..", "6 3 1 2 4", 1), "!"),
        (&plain(P).replacen('\n', "  <- start here\n", 1), "P"),
        (&format!("[{}]\n", matrix("[# # # # # # # # #]", "\n ")), "P"),
        (&format!("board = [{}]\n", matrix("[#, #, #, #, #, #, #, #, #]", ",\n    ")), "P"),
        (&format!("{}\n", matrix("[#, #, #, #, #, #, #, #, #]", "\n")), "P"),
        (&format!("{},,,,,,,,\n{}", styles(P)[9], styles(Q)[9]), "PQ"),
        (&format!("{};;;;;;;;\n{}", styles(P)[16], styles(Q)[16]), "PQ"),
    ]);
}

#[test]
fn a_grid_that_lost_a_row_borrows_none() {
    for (p, q) in styles(P).into_iter().zip(styles(Q)) {
        let rows = p.lines().enumerate().filter(|(_, line)| line.contains(|c| ('1'..='9').contains(&c)));
        for (line, _) in rows {
            let text = format!("{q}\n\n{}\n\n{q}", without_line(&p, line));
            let found = letters(&read(&text));
            assert!(found == "Q!Q" || found == "Q!!Q", "{found}: {text}");
        }
    }
    let (p, q, banded) = (plain(P), plain(Q), &styles(P)[1]);
    assert_reads(&[
        (&format!("{}========\n{q}", without_line(&p, 3)), "!Q"),
        (&format!("{}\n{banded}", without_line(banded, 5)), "!"),
        (&format!("{}\n{}", &p[..30], styles(Q)[2]), "!Q"),
        (&format!("{}{q}", without_line(&p, 3)), "!"),
        (&format!("{p}.........\n\n{q}"), "!Q"),
        (&format!("{}\n{q}", p.replacen(".6.", ".6", 1)), "!Q"),
        (&format!("{}\n{q}", p.replacen("9.6......", "9.6...q..", 1)), "!Q"),
        (&format!("{}\n{q}", styles(P)[2].replacen(" 6 ", " 66 ", 1)), "!Q"),
    ]);
}

#[test]
fn causes_name_the_row_or_the_size() {
    assert_causes(&[
        (&without_line(&plain(P), 0), "a grid of 8 rows, expected 9"),
        (&plain(P).replacen("8...7", "8..7", 1), "row 2 has 8 cells, expected 9"),
        (&plain(P).replacen("8...7", "8.?.7", 1), "'?' at r2c3 is neither"),
        (&(plain(P) + "\n1 . | 3 .\n. 4 | . 2\n----+----\n. 1 | . 3\n4 . | 2 .\n"), "4×4"),
        (&("1 . . A . . 12 . . . . . . F . .\n".repeat(16) + &plain(P)), "16×16"),
    ]);
}

#[test]
fn candidate_grids_keep_their_eliminations() {
    let cell = |(at, digit): (usize, char)| if at == 0 { "12  ".into() } else { format!("{digit}   ") };
    let cells: Vec<String> = S.chars().enumerate().map(cell).collect();
    let text: String = cells.chunks(9).map(|row| format!("| {} |\n", row.concat())).collect();
    let records = read(&format!("*{}*\n{text}", "-".repeat(79))).records;
    assert_eq!((records.len(), records[0].line, &records[0].puzzle[..18]), (1, 2, "12............6..."));
}

#[test]
fn a_full_grid_to_the_right_is_the_stated_solution() {
    let beside = |right: &str| -> String {
        styles(P)[2]
            .lines()
            .zip(styles(right)[2].lines())
            .map(|(left, right)| format!("{left}    {right}\n"))
            .collect()
    };
    assert_reads(&[(&beside(S), "P"), (&beside(Q), "!")]);
    assert_eq!(read(&beside(S)).records[0].solution.as_deref(), Some(S));
}

#[test]
fn thousands_of_unbroken_rows_divide_into_grids() {
    let text = (plain(P) + &plain(Q)).repeat(150);
    assert_eq!(letters(&read(&text)), "PQ".repeat(150));
    assert_reads_alike(&[text.as_bytes()], 1, 4).unwrap();
}

#[test]
fn a_copied_grid_keeps_its_title_and_frame() {
    let [first, second] =
        [("one", P), ("two", Q)].map(|(title, puzzle)| format!("{title}\n{}\n", styles(puzzle)[3]));
    let text = format!("{first}{second}");
    let copy =
        read_files(&[text.as_bytes()], &ReadOptions::default(), 1, &|at| at == 1).unwrap().copy.unwrap();
    assert_eq!(String::from_utf8(copy).unwrap(), second);
}

#[test]
fn a_damaged_first_row_shifts_no_grid_of_a_long_run() {
    let many = (plain(P) + &plain(Q)).repeat(70);
    let text = format!("{}{many}{}{many}", &plain(P)[2..], &plain(Q)[2..]);
    assert_eq!(letters(&read(&text)), format!("!{0}!{0}", "PQ".repeat(70)));
    assert_reads_alike(&[text.as_bytes()], 1, 3).unwrap();
    assert_eq!(letters(&read(&format!("2020-01-15\n140\n{many}"))), "PQ".repeat(70));
}

#[test]
fn a_heading_over_the_columns_is_no_row() {
    let rows = |puzzle, row: &str| drawn(puzzle, &row.repeat(9));
    let (plain, markdown) =
        (rows(P, "# # # # # # # # #\n"), rows(Q, "|#|#|#|#|#|#|#|#|#|\n").replace('.', " "));
    assert_reads(&[
        (&format!("0,1,2,3,4,5,6,7,8\n{}", rows(P, "#,#,#,#,#,#,#,#,#\n").replace('.', "0")), "P"),
        (&format!("1 2 3 4 5 6 7 8 9\n{plain}\n").repeat(2), "PP"),
        (&format!("{}|\n{}|\n{markdown}\n", "| ".repeat(9), "|---".repeat(9)).repeat(2), "QQ"),
        (&format!("1 2 3 4 5 6 7 8 9\n{}\n", &plain[18..]).repeat(10), &"?".repeat(10)),
    ]);
}

#[test]
fn spaces_are_blanks_between_inner_bars() {
    let bottomless = format!("{}.........", &P[..72]);
    for row in ["# # # | # # # | # # #\n", "###|###|###\n"] {
        assert_reads(&[(&drawn(P, &row.repeat(9)).replace('.', " "), "P")]);
        let records = read(&drawn(&bottomless, &row.repeat(9)).replace('.', " ")).records;
        assert_eq!(records[0].puzzle, bottomless);
    }
}
