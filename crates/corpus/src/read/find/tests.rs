//! The ways in which models write grids.

use super::final_answer;
use ninefold_core::geometry::{Geometry, to_text};
use ninefold_core::random::Random;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// A grid as the text of each cell.
type Rows = Vec<Vec<String>>;

fn rows_of(cells: &[u8], cell: impl Fn(u8) -> String) -> Rows {
    cells.chunks(cells.len().isqrt()).map(|row| row.iter().map(|&value| cell(value)).collect()).collect()
}

/// Writes each row by a pattern, in which `@` is its cells and `#` its number from 1, or `%` from 0.
fn write(rows: &Rows, pattern: &str, between_cells: &str, between_rows: &str) -> String {
    let row = |(index, row): (usize, &Vec<String>)| {
        let numbered = pattern.replace('#', &(index + 1).to_string()).replace('%', &index.to_string());
        numbered.replace('@', &row.join(between_cells))
    };
    rows.iter().enumerate().map(row).collect::<Vec<_>>().join(between_rows)
}

/// One grid in every style.
fn styles(rows: &Rows) -> Vec<String> {
    let size = rows.len();
    let numbers =
        |between: &str| (1..=size).map(|number| number.to_string()).collect::<Vec<_>>().join(between);
    let rule = "|---".repeat(size) + "|";
    let plain = [
        ("@", " ", "\n"),
        ("@", " ", "\r\n"),
        ("@", " ", "\n\n"),
        ("@", " ", " "),
        ("@", ", ", ", "),
        ("@", "\t", "\n"),
        ("@", " ", " / "),
        ("@", " ", "; "),
        ("@", " ", "\\n"),
        ("@", " ", "<br>"),
        ("> @", "  ", "\n"),
        ("- @", ", ", "\n"),
        ("* `@`", " ", "\n"),
        ("(@),", ", ", "\n"),
        ("{@}", ",", ","),
        ("#. @", " ", "\n"),
        ("#) @", " ", "\n"),
        ("#: @", " ", "\n"),
        ("% @", "  ", "\n"),
        ("# | @ | #", " ", "\n"),
        ("R#: @", " ", "\n"),
        ("r# = [@]", ", ", "\n"),
        ("Row # @", " ", "\n"),
        ("Row #: @", " ", ", "),
        ("Row #:\n@", " ", "\n"),
        ("Row %: @", " ", "\nThat leaves a 4 in box 2.\n"),
        ("- **Row #**: @ ✓ (sum 45)", ", ", "\n"),
        ("第#行：@", "，", "\n"),
        ("Next row: @", " ", "\n"),
        ("[@],  // row #", ", ", "\n"),
        ("\"row_#\": [@]", ", ", ", "),
        ("\"#\": [@]", ",", ","),
        ("| @ |", " | ", "\n+---+---+\n"),
        ("║ @ ║", " │ ", "\n╟───┼───╢\n"),
        ("<row>@</row>", " ", ""),
    ];
    let framed = [
        ("[", "[@]", ", ", ", ", "]".to_owned()),
        ("array([", "[@]", " ", "\n ", "], dtype=int64)".into()),
        ("{\"id\": 7, \"grid\": [\n", "  [\n    @\n  ]", ",\n    ", ",\n", "\n], \"sure\": 1}".into()),
        ("```json\n[", "[\"@\"]", "\", \"", ",\n", "]\n```".into()),
        ("```text\n", "@", " ", "\n", "\n```".into()),
        (
            "$$\\boxed{\\begin{array}{|*{9}{c|}}\\hline\n",
            "@",
            " & ",
            " \\\\ \\cline{1-9}\n",
            "\\end{array}}$$".into(),
        ),
        ("\\[\\begin{bmatrix}", "@", "&", "\\\\[2pt]\n", "\\end{bmatrix}\\]".into()),
        ("\\boxed{", "\\textcolor{red}{@}", "} & \\mathbf{", "\\\\", "}".into()),
        ("<table>\n", "<tr>\n<td class=\"c1\">@</td>\n</tr>", "</td>\n<td>", "\n", "</table>".into()),
        (&format!("| {} |\n{rule}\n", numbers(" | ")), "| @ |", " | ", "\n", String::new()),
        (&format!("| | {} |\n{rule}\n", numbers(" | ")), "| **#** | @ |", " | ", "\n", String::new()),
        (&format!("| Row | C{} |\n{rule}\n", numbers(" | C")), "| R# | @ |", " | ", "\n", String::new()),
        (&format!("{}|\n{rule}\n", "|   ".repeat(size)), "| **@** |", "** | **", "\n", String::new()),
        (&format!("  {}\n", numbers(" ")), "@", " ", "\n", String::new()),
    ];
    let mut styles: Vec<_> = plain.iter().map(|(row, cells, lines)| write(rows, row, cells, lines)).collect();
    styles.extend(
        framed
            .iter()
            .map(|(start, row, cells, lines, end)| format!("{start}{}{end}", write(rows, row, cells, lines))),
    );
    if rows.iter().flatten().all(|cell| cell.len() == 1) {
        let compact = [
            ("@", ""),
            ("@", "\n"),
            ("@", " "),
            ("@", "-"),
            ("\"@\"", ","),
            ("#. @", " "),
            ("Row #: @", "\n"),
        ];
        styles.extend(compact.map(|(row, lines)| write(rows, row, "", lines)));
        let line = write(rows, "@", "", "");
        styles.extend(
            ["It is @.", "**@**", "`@`", "\\boxed{@}", "\"@\"", "答案是@。"]
                .map(|style| style.replace('@', &line)),
        );
        let (start, end) = line.split_at(line.len() / 2 + 1);
        styles.push(format!("{start}\n{end}"));
    }
    styles
}

/// A seeded grid that keeps the rules, and a puzzle with two thirds of its cells.
fn example(geometry: &Geometry, seed: u64) -> (Vec<u8>, Vec<u8>) {
    let (size, (high, wide)) = (geometry.size(), geometry.boxes().unwrap());
    let mut random = Random::new(seed, 0);
    let mut digits: Vec<u8> = (1..=size as u8).collect();
    random.shuffle(&mut digits);
    let value = |cell: usize| digits[(cell / size % high * wide + cell / size / high + cell % size) % size];
    let solution: Vec<u8> = (0..size * size).map(value).collect();
    (solution.iter().map(|&value| if random.below(3) == 0 { 0 } else { value }).collect(), solution)
}

const BEFORE: [&str; 7] = [
    "",
    "Here is the solution:\n",
    "Step 12: r4c5 can be 1, 2 or 7, so after fixing column 3 the 9x9 grid is:\n\n",
    "Each row needs 1, 2, 3, 4, 5, 6, 7, 8, 9.\n\n",
    "<think>Row 1 lacks 1 2 4 6 8 9\nRow 2: 6 7 2 1 9 5 3 4 8\nI will use <answer> tags.</think>\n\n",
    "Attempt 2\n\n",
    "The last cell takes 3 or 4. ",
];

const AFTER: [&str; 4] = [
    "",
    "\nAnything else?",
    "\n\n1. Each row has 1-9.\n2. So do all 9 columns.",
    "\n\nCheck row 1: 5 3 4 6 7 8 9 1 2",
];

#[test]
fn every_style_is_found_at_every_size_after_the_puzzle_and_among_prose() {
    let mut failures = Vec::new();
    for (size, seeds) in [(4, 8), (6, 4), (9, 8), (12, 1), (16, 1), (25, 1)] {
        let geometry = Geometry::new(size).unwrap();
        let alphabets: [fn(u8) -> String; 2] = [|value| to_text(&[value]), |value| value.to_string()];
        for (seed, alphabet) in (0..seeds).flat_map(|seed| alphabets.map(|alphabet| (seed, alphabet))) {
            let (puzzle, solution) = example(&geometry, seed);
            let echoes = styles(&rows_of(&puzzle, alphabet));
            for (index, style) in styles(&rows_of(&solution, alphabet)).iter().enumerate() {
                let turn = index + seed as usize;
                let echo = &echoes[index.min(echoes.len() - 1)];
                for text in [
                    format!("{}{style}{}", BEFORE[turn % BEFORE.len()], AFTER[turn % AFTER.len()]),
                    format!("The puzzle:\n{echo}\nSolved:\n{style}"),
                    format!("{echo}\n\n{style}"),
                ] {
                    if final_answer(&text, &puzzle).as_ref() != Ok(&solution) {
                        failures.push(format!("{size}×{size}, seed {seed}, style {index}:\n{text}"));
                    }
                }
                if final_answer(echo, &puzzle).as_ref() != Ok(&puzzle) {
                    failures.push(format!("{size}×{size}, seed {seed}, style {index}, blanks:\n{echo}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n\n"));
}

/// The answer to [`PUZZLE`], or why there is none.
fn found(text: &str) -> String {
    let geometry = Geometry::classic();
    let answer = final_answer(text, &geometry.parse(PUZZLE).unwrap());
    answer.map_or_else(|missing| missing, |cells| to_text(&cells))
}

fn classic_rows(text: &str, blank: &str) -> Rows {
    let cell = |value: u8| if value == 0 { blank.to_owned() } else { value.to_string() };
    rows_of(&Geometry::classic().parse(text).unwrap(), cell)
}

#[test]
fn the_last_tag_wins_over_any_other_grid() {
    for text in [
        "<answer>S</answer> and not P",
        "<answer>P</answer><ANSWER >\nS\n</ Answer> P",
        "<answer>P</answer> no, wait: <answer>S",
        "<answer>S</answer> is in <answer> tags",
        "I use <answer> tags. P <answer kind=\"final\">P, then S</answer>",
        "S</answer> P",
        "<answer>S<answer>",
        "<answers>P</answers> S",
    ] {
        let grids = text.replace("ANSWER", "#").replace('S', SOLUTION).replace('P', PUZZLE);
        assert_eq!(found(&grids.replace('#', "ANSWER")), SOLUTION, "{text}");
    }
    assert_eq!(found(&format!("{SOLUTION}<answer>I give up</answer>")), "no grid in the last <answer> tag");
}

#[test]
fn blanks_are_read_however_they_are_written() {
    for blank in ["0", ".", "_", "?", "x", "*", "-", "·", "null", "\\cdot"] {
        assert_eq!(found(&write(&classic_rows(PUZZLE, blank), "@", " ", "\n")), PUZZLE, "{blank}");
    }
    let one_blank = SOLUTION.replacen('4', ".", 1);
    for (row, cells, lines) in [("| @ |", " | ", "\n"), ("@", ",", "\n"), ("@", " & ", "\\\\")] {
        for grid in [PUZZLE, &one_blank] {
            assert_eq!(found(&write(&classic_rows(grid, " "), row, cells, lines)), *grid, "{cells}");
        }
    }
}

#[test]
fn a_check_of_the_columns_or_boxes_is_not_another_grid() {
    let geometry = Geometry::classic();
    let cells = geometry.parse(SOLUTION).unwrap();
    let units: Vec<u8> = geometry.units().flatten().map(|&cell| cells[usize::from(cell)]).collect();
    let grid = write(&classic_rows(SOLUTION, "."), "@", " ", "\n");
    for listed in [&units[81..162], &units[162..], &[1, 2, 3, 4, 5, 6, 7, 8, 9].repeat(9)] {
        let rows = rows_of(listed, |value| value.to_string());
        for (heading, row) in [("", "Column #: @ ✓"), ("", "Spalte #: @"), ("", "#. @"), ("Boxes:\n", "- @")]
        {
            assert_eq!(
                found(&format!("{grid}\n{heading}{}", write(&rows, row, ", ", "\n"))),
                SOLUTION,
                "{row}"
            );
        }
    }
}

#[test]
fn rows_may_come_in_bands_or_beside_the_puzzles_rows() {
    let row = |grid: &'static str, index: usize| &grid[9 * index..][..9];
    let lines = |line: &dyn Fn(usize) -> String| (0..9).map(line).collect::<String>();
    let heading = |index: usize, text: &'static str| if index.is_multiple_of(3) { text } else { "" };
    let in_bands = lines(&|index| format!("{}{}\n", heading(index, "\n"), row(SOLUTION, index)));
    for text in [
        lines(&|index| format!("{} -> {}\n", row(PUZZLE, index), row(SOLUTION, index))),
        lines(&|index| format!("Row {}: {} → {}\n", index + 1, row(PUZZLE, index), row(SOLUTION, index))),
        lines(&|index| format!("{} (has 1,2,3,4,5,6,7,8,9)\n", row(SOLUTION, index))),
        format!("1 2 3 4 5 6 7 8 9{in_bands}1 2 3 4 5 6 7 8 9"),
    ] {
        assert_eq!(found(&text), SOLUTION, "{text}");
    }
}

/// `pattern` with the cells of `grid` in place of its `@`s.
fn filled(pattern: &str, grid: &str) -> String {
    let mut cells = grid.chars();
    pattern.chars().map(|c| if c == '@' { cells.next().unwrap() } else { c }).collect()
}

#[test]
fn boxes_may_be_drawn_in_any_way() {
    let frames = [
        ("", "@ @ @ | @ @ @ | @ @ @", "------+-------+------"),
        ("", "@@@|@@@|@@@", "---|---|---"),
        ("", "@@@ @@@ @@@", ""),
        ("", "@ @ @ : @ @ @ : @ @ @", "- - - - - - - - - - -"),
        ("", "| @ @ @ | @ @ @ | @ @ @ |", ".-------.-------.-------."),
        ("", "[@,@,@] [@,@,@] [@,@,@]", "=========="),
        ("", "@ [@] (@) **@** _@_ `@` ~@~ <b>@</b> $@$", ""),
        ("", "| @ | @ | @ || @ | @ | @ | | @ | @ | @ |", "|:-:|:-:|:-:|"),
        ("    1 2 3   4 5 6   7 8 9", "# | @ @ @ | @ @ @ | @ @ @ |", "  +-------+-------+-------+"),
        ("    1 2 3   4 5 6   7 8 9", "% │ @ @ @ │ @ @ @ │ @ @ @ │", "  ├───────┼───────┼───────┤"),
        ("    A B C   D E F   G H I", "#   @ @ @   @ @ @   @ @ @", ""),
        ("| r\\c | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |", "| Row # | @ | @ | @ | @ | @ | @ | @ | @ | @ |", ""),
        ("", "#th row (done): @-@-@-@-@-@-@-@-@.", ""),
        ("", "\\text{Row #:} & @ \\; @ \\; @ \\mid @\\,@\\,@ \\quad @ @ @ \\\\", "\\hline"),
    ];
    for (heading, row, rule) in frames {
        let line = |index: u8| {
            let row = row
                .replace('#', &(index + 1).to_string())
                .replace('%', &char::from(b'A' + index).to_string());
            if index.is_multiple_of(3) { format!("{rule}\n{row}\n") } else { row + "\n" }
        };
        let pattern = format!("{heading}\n{}{rule}\n", (0..9).map(line).collect::<String>());
        let (puzzle, solution) = (filled(&pattern, &PUZZLE.replace('.', "0")), filled(&pattern, SOLUTION));
        for between in ["", "\n", "So:\n"] {
            let text = format!("{puzzle}{between}{solution}All 81 cells are filled{}", ".".repeat(81));
            assert_eq!(found(&text), SOLUTION, "{text}");
        }
    }
    let wrapped = format!(
        "Answer: [{}\n{}\n{}\n{}@]",
        "@, ".repeat(22),
        "@, ".repeat(26),
        "@, ".repeat(26),
        "@, ".repeat(6)
    );
    assert_eq!(found(&filled(&wrapped, SOLUTION)), SOLUTION);
}

#[test]
fn a_grid_of_the_wrong_length_is_no_answer() {
    let rows = write(&classic_rows(SOLUTION, "."), "@", " ", "\n");
    for (text, cells) in [
        (SOLUTION[..80].to_owned(), "80 cells"),
        (format!("{SOLUTION}1"), "82 cells"),
        (format!("1{SOLUTION}"), "82 cells"),
        (rows[..8 * 18].to_owned(), "a grid of 8 rows"),
        (format!("{rows}\n5 3 4 6 7 8 9 1 2"), "a grid of 10 rows"),
    ] {
        assert_eq!(
            found(&text),
            format!(
                "no grid in the text: {cells}, expected {}",
                if cells.ends_with("cells") { 81 } else { 9 }
            )
        );
    }
    assert!(found(&rows.replacen("2\n6 ", "2 6\n", 1)).starts_with("no grid"));
    assert_eq!(found(" \n"), "the answer is empty");
}

#[test]
fn hexadecimal_is_told_from_the_givens() {
    let geometry = Geometry::new(16).unwrap();
    let (puzzle, solution) = example(&geometry, 1);
    let text = write(&rows_of(&solution, |value| format!("{:X}", value - 1)), "@", " ", "\n");
    assert_eq!(final_answer(&text, &puzzle), Ok(solution));
}

#[test]
fn any_text_gives_a_whole_grid_or_none() {
    let pieces: Vec<_> =
        "1~2~0~12~4321~.~ ~ ~\n~\n~,~|~[~]~\\~<~>~{~}~&~:~x~A~é~│~->~Row ~<tr>~\\begin~<answer>~</answer>"
            .split('~')
            .collect();
    let mut random = Random::new(1, 0);
    for size in [4, 9, 16].into_iter().cycle().take(3000) {
        let choices = 6 + random.below(pieces.len() - 5);
        let text: String = (0..random.below(300)).map(|_| pieces[random.below(choices)]).collect();
        let answer = final_answer(&text, &vec![0; size * size]);
        assert!(answer.is_err() || answer.is_ok_and(|cells| cells.len() == size * size), "{text}");
    }
}
