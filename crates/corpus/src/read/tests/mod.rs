//! Tests of the reader as a whole.

mod json;
mod labels;
mod lines;
mod notations;
mod properties;
mod tables;
mod twins;
mod typed;
mod writers;

use super::{Layout, ReadOptions, SolutionUse};
use crate::read::test_harness::{self, Read, assert_cuts_do_not_matter, assert_reads_alike, read_files};

const P: &str = ".6...31..8...7..5.17..963......3...5.8.12..6.79..6...2.......7.32..1..9.9.6......";
const S: &str = "269583147834271956175496328642739815583124769791865432418952673327618594956347281";
const Q: &str = "21..9...5.34...7...8.....1.....4..7.3...1.5.......243..5.3.....1......89.9....2..";

/// Puts in the puzzles `<P>` and `<Q>`, `<Z>` for `P` with zeros, its solution `<S>`, and `<80>` for `P` cut short.
fn expand(template: &str) -> String {
    let zeros = P.replace('.', "0");
    let names = [("<P>", P), ("<Q>", Q), ("<S>", S), ("<Z>", &zeros), ("<80>", &P[..80])];
    names.into_iter().fold(template.into(), |text, (name, cells)| text.replace(name, cells))
}

fn read_with(template: &str, options: &ReadOptions) -> Result<Read, String> {
    read_files(&[expand(template).as_bytes()], options, 64, &|_| true)
}

fn stating() -> ReadOptions {
    ReadOptions { solutions: SolutionUse::Stated, ..ReadOptions::default() }
}

#[track_caller]
fn read(template: &str) -> Read {
    read_with(template, &stating()).unwrap_or_else(|error| panic!("{template:?}: {error}"))
}

#[track_caller]
fn refusal(template: &str) -> String {
    read_with(template, &stating()).unwrap_err()
}

fn column(name: &str) -> ReadOptions {
    ReadOptions { puzzle_column: Some(name.into()), ..ReadOptions::default() }
}

/// The records as letters, with `!` for a malformed one and `?` for an unknown puzzle.
fn letters(read: &Read) -> String {
    let letter = |seen: &test_harness::Seen| match seen.puzzle.as_str() {
        P => 'P',
        Q => 'Q',
        S => 'S',
        other if other.starts_with('!') => '!',
        _ => '?',
    };
    read.records.iter().map(letter).collect()
}

/// Checks what each text reads as, however it is cut and whatever its line ends are.
#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (template, expected) in cases {
        for ending in ["\n", "\r\n", "\r"] {
            let text = expand(template).replace('\n', ending);
            let found = read_with(&text, &ReadOptions::default()).map(|read| letters(&read));
            if found.as_deref() != Ok(expected) {
                wrong.push(format!("{template:?} with {ending:?} reads as {found:?}, not {expected}"));
                break;
            }
            assert_cuts_do_not_matter(text.as_bytes(), 1, 1);
            assert_reads_alike(&[text.as_bytes()], 1, 3).unwrap();
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Checks that the first malformed record of each text has a cause with these words in it.
#[track_caller]
fn assert_causes(cases: &[(&str, &str)]) {
    for (template, words) in cases {
        let cause =
            read(template).records.into_iter().map(|seen| seen.puzzle).find(|text| text.starts_with('!'));
        assert!(cause.as_ref().is_some_and(|cause| cause.contains(words)), "{template:?} gives {cause:?}");
    }
}

/// The cells of a puzzle, with `between` them.
fn spaced(puzzle: &str, between: &str) -> String {
    puzzle.chars().map(String::from).collect::<Vec<_>>().join(between)
}

/// A puzzle drawn by a template of its rows, in which `#` stands for a cell.
fn drawn(puzzle: &str, template: &str) -> String {
    let mut cells = puzzle.chars();
    template.chars().map(|mark| if mark == '#' { cells.next().unwrap() } else { mark }).collect()
}
