//! Other programs' notations, other blanks, and other sizes.

use super::*;

const SMALL: &str = "31.22....21..32.";
const SOLVED: &str = "3142243142131324";

fn puzzles(text: &str) -> Vec<String> {
    assert_cuts_do_not_matter(expand(text).as_bytes(), 7, 1);
    read(text).records.into_iter().map(|seen| seen.puzzle).collect()
}

fn rows(cells: &[String], between: &str) -> String {
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between) + "\n").collect()
}

fn cells(puzzle: &str) -> Vec<String> {
    puzzle.chars().map(String::from).collect()
}

#[test]
fn hodoku_keeps_placed_digits_and_deleted_candidates() {
    assert_reads(&[(&format!(":0000:x:{}:::\n", P.replace('6', "+6")), "P"), (":0000:x:<80>:::\n", "!")]);
    let marks = puzzles(":0000:x:<P>:211 511 413::\n").remove(0);
    assert_eq!(&marks[..27], "1.34.6789.....6...123.56789");
}

#[test]
fn sadman_gives_the_puzzle_and_not_the_players_state() {
    let (puzzle, state) = (rows(&cells(P), ""), rows(&cells(S), ""));
    assert_reads(&[(&format!("[Puzzle]\n{puzzle}[State]\n{state}"), "P")]);
    let mut progress = cells(S);
    (progress[0], progress[1]) = ("245".into(), "u6".into());
    assert_eq!(&puzzles(&rows(&progress, " "))[0][..18], ".2.45.........6...");
}

#[test]
fn sudoku_wiki_packs_candidates_in_two_ways() {
    let pack = |base: u32, numbers: &dyn Fn(u32) -> u32| -> String {
        let numbers = P.chars().map(|cell| numbers(cell.to_digit(10).unwrap_or(0)));
        numbers
            .flat_map(|number| {
                [number / base, number % base].map(|digit| char::from_digit(digit, base).unwrap())
            })
            .collect()
    };
    let flagged = pack(32, &|digit| if digit == 0 { 0b11010 << 1 } else { 1 << digit | 1 });
    let offset = pack(36, &|digit| if digit == 0 { 0b11010 + 18 } else { digit + 9 * (digit % 2) });
    for text in [format!("https://www.sudokuwiki.org/sudoku.htm?bd={flagged}\n"), format!("S9B{offset}\n")] {
        assert_eq!(&puzzles(&text)[0][..18], ".2.45.........6...");
    }
}

#[test]
fn other_blanks_are_read_or_reported() {
    let typed = |blank: &str, between: &str| rows(&cells(P), between).replace('.', blank);
    assert_reads(&[
        (&format!("3\n1\n{}", typed("-1", "\t")), "P"),
        (&typed("?", " "), "P"),
        (&typed("None", ", "), "P"),
        (&format!("{}\n{}\n{}", typed(".", ""), typed("O", ""), typed("#", " ")), "P!!"),
    ]);
}

#[test]
fn empty_rows_of_a_sheet_are_told_from_the_gaps_between_its_grids() {
    let topless = format!(".........{}", &P[9..]);
    let sheet = [P, &topless].map(|puzzle| rows(&cells(puzzle), ",").replace('.', ""));
    for gap in ["", ",,,,,,,,\n", ",,,,,,,,\n,,,,,,,,\n"] {
        let text = format!("{}{gap}{}{gap}", sheet[0], sheet[1]).repeat(60);
        assert_eq!(letters(&read(&text)), "P?".repeat(60), "{gap:?}");
    }
}

#[test]
fn a_file_of_one_other_size_needs_no_flag() {
    let typed = rows(&cells(SMALL), " ");
    let matrix = format!("[[{}]]", typed.trim().replace(' ', ",").replace('\n', "],[").replace('.', "0"));
    for text in [
        format!("{SMALL}\n{SMALL}\n"),
        format!("My set\n2\n{SMALL} {SOLVED}\n{SMALL}\n"),
        format!("Puzzle,Solution\n{SMALL},{SOLVED}\n{SMALL},{SOLVED}\n"),
        format!("Grid 1\n{typed}\nGrid 2\n{typed}"),
        format!("[{matrix}, {matrix}]"),
        format!("{{\"prompt\": \"Solve:\\n{}Thanks\"}}\n", typed.replace('\n', "\\n")).repeat(2),
    ] {
        assert_eq!(puzzles(&text), [SMALL; 2], "{text}");
    }
    let damaged = puzzles(&format!("{}\n{SMALL}\n{SMALL}\n", &SMALL[1..]));
    assert_eq!(damaged[0], "!15 cells, expected 16");
}

#[test]
fn a_damaged_classic_file_is_never_taken_for_another_size() {
    for length in [16, 36, 64] {
        let text = format!("{}\n{}\n", &P[..length], &Q[..length]);
        assert!(read_with(&text, &stating()).ok().is_none_or(|read| letters(&read) == "!!"), "{text}");
    }
    assert_reads(&[(&format!("{SMALL}\n{SMALL}\n{SMALL}\n<P>\n"), "!!!P")]);
}

#[test]
fn large_grids_have_three_alphabets() {
    let grid = |row: &str| format!("{row:.<256}");
    let numbers: Vec<String> = [1, 9, 10, 16].into_iter().chain([0; 252]).map(|n| n.to_string()).collect();
    for text in
        [grid("19AG"), grid("19ag").replace('.', "0"), grid("089F"), numbers.join(","), rows(&numbers, " ")]
    {
        assert_eq!(puzzles(&text), [grid("19AG")], "{text}");
    }
    assert!(refusal(&grid("01AG")).contains("0 may be a digit or a blank"));
}
