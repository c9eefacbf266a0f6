//! The jobs word their advice for the command. This puts Python's keywords in the place of its flags.
//!
//! Only whole phrases are replaced, and none between double quotes, so a user's column called `--size` keeps its
//! name. `python/tests/test_wording.py` fails if a job's message has a flag with no phrase here.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, StringArray};

/// Each phrase, and Python's. `{}` stands for any text, which is kept. Only `read` has the keywords for how to read
/// a file, so advice to use one names that function.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    ("--puzzle-column: there is no", "puzzle_column: there is no"),
    ("--solution-column: there is no", "solution_column: there is no"),
    ("--answer-column: there is no", "answer_column: there is no"),
    ("--region-column: there is no", "region_column: there is no"),
    ("; pass --puzzle-column {} to read them", "; read(puzzle_column={}) takes them"),
    ("; see --puzzle-column", "; see read(puzzle_column=...)"),
    (" with --puzzle-column", " with read(puzzle_column=...)"),
    (" with --solution-column", " with read(solution_column=...)"),
    (" with --answer-column", " with answer_column="),
    ("; --solution-column judges one column alone", "; read(solution_column=...) takes one column alone"),
    (" (--solution-column names one)", " (pass solutions=, which read(solution_column=...) can take from a file)"),
    (", or pass --layout grid to skip all text", ", or skip all text with read(layout='grid')"),
    (", or see --layout and --size", ", or see read(layout=..., size=...)"),
    (", as in --encoding windows-1252", ", as in read(encoding='windows-1252')"),
    ("; pass --encoding utf-16le or utf-16be", "; use read(encoding='utf-16le') or 'utf-16be'"),
    ("; leave out --offset", "; leave out offset="),
    (", pass --offset {}", ", use read(offset={})"),
    ("; see --offset", "; see read(offset=...)"),
    (", but --size is ", ", but size is "),
    (", and --strict skips", ", and strict=True skips"),
    (" in --columns", " in columns="),
    (", or raise --memory", ", or raise memory="),
    (", or a stricter --by ", ", or a stricter by= "),
    ("`dedupe --by exact` finds exact repeats, and `--against` with no --by finds leaks",
        "duplicates(by='exact') finds exact repeats, and duplicates(against=...) with no by= finds leaks"),
    (" with --variant, --box or --regions", " with variant=, box= or regions="),
    ("; choose them, as in `--columns puzzle`, or name it", "; name it"),
    (", as `check --pass` does", ", which check_many finds"),
    (" the rules: read it with --{}", " the rules: give them to read() as keywords"),
    (", as in -o ", ", as in output="),
    ("; to give a puzzle, use -p", ""),
    ("progress: -p: ", "progress: "),
];

/// The same for advice about the rules: for a function that takes `Rules`, and then for one that does not.
#[rustfmt::skip]
const RULE_PHRASES: &[(&str, &str, &str)] = &[
    ("; see --size", "; see size=", ""),
    ("; pass --size any", "; pass size='any'", ""),
    ("; choose one with --size", "; choose one with size=", "; choose one with read(size=...)"),
    ("; --size overrides", "; size= overrides", "; read(size=...) overrides"),
    ("; --box overrides", "; box= overrides", "; read(box=...) overrides"),
    ("; --variant overrides", "; variant= overrides", "; read(variant=...) overrides"),
    ("; see --regions and --region-column", "; see regions= and region_column=", ""),
    ("; give the regions with --region-column or --regions, or pass --variant classic",
        "; give the regions with region_column= or regions=, or pass variant='classic'",
        "; use read(variant='classic')"),
    ("; pass --variant {}, or --variant classic",
        "; pass variant='{}', or variant='classic'",
        "; use read(variant='classic')"),
    ("; pass --variant classic", "; pass variant='classic'", "; use read(variant='classic')"),
];

/// Which keywords the function that was called has.
#[derive(Clone, Copy)]
pub(crate) enum Keywords {
    WithRules,
    WithoutRules,
}

impl Keywords {
    /// `message`, with these keywords for its flags.
    pub(crate) fn reword(self, message: &str) -> String {
        if !message.contains(" -") && !message.contains("--") {
            return message.into();
        }
        let (mut rest, mut reworded) = (message, String::new());
        while let Some(first) = rest.chars().next() {
            if let Some((python, after)) = self.phrases().find_map(|phrase| replace_start(rest, phrase)) {
                reworded += &python;
                rest = after;
            } else {
                let (kept, after) = rest.split_at(quoted_length(rest).unwrap_or(first.len_utf8()));
                reworded += kept;
                rest = after;
            }
        }
        reworded
    }

    /// The same for each message in an array of strings.
    pub(crate) fn reword_array(self, array: ArrayRef) -> ArrayRef {
        let messages = array.as_string::<i32>();
        if array.null_count() == array.len() || !messages.iter().flatten().any(|text| text.contains("--")) {
            return array;
        }
        Arc::new(StringArray::from_iter(messages.iter().map(|text| text.map(|text| self.reword(text)))))
    }

    fn phrases(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let of_rules = RULE_PHRASES.iter().map(move |&(command, with, without)| match self {
            Self::WithRules => (command, with),
            Self::WithoutRules => (command, without),
        });
        PHRASES.iter().copied().chain(of_rules)
    }
}

/// If `text` starts with the command's phrase: Python's, and the rest of `text`.
fn replace_start<'a>(text: &'a str, (command, python): (&str, &str)) -> Option<(String, &'a str)> {
    let (start, end) = command.split_once('{').unwrap_or((command, ""));
    let rest = text.strip_prefix(start)?;
    let (kept, rest) = match end.strip_prefix('}') {
        None => ("", rest),
        Some("") => rest.split_at(rest.find([';', '\n']).unwrap_or(rest.len())),
        Some(end) => rest.split_once(end)?,
    };
    Some((python.replace("{}", kept), rest))
}

/// The length of the string in double quotes that `text` starts with, if it does.
fn quoted_length(text: &str) -> Option<usize> {
    let mut bytes = text.strip_prefix('"')?.bytes().enumerate();
    loop {
        match bytes.next()? {
            (at, b'"') => return Some(at + 2),
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}
