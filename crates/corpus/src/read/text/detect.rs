//! Finding the format of a text, from its start.

use super::document::Document;
use super::header::{Search, like_grid};
use super::outline::{Outline, SAMPLE_BYTES};
use super::plan::{Format, TextPlan};
use super::settle::failure_at;
use super::typed::without_comments;
use super::view::{BOM, Line, View, count_lines, has_content, trim};
use crate::read::error::Failure;
use crate::read::find::{Context, Notation, TextGrid};
use crate::read::options::{Layout, ReadOptions};
use crate::read::printable::{decode, printable};
use crate::read::rules::RuleChoice;

/// How much of the sample is searched for grids at first.
const SEARCHED_BYTES: usize = 16 << 10;

/// Plans how to read the text that `view` starts. Returns `None` for JSON that must be read whole. If that turns
/// out to be no JSON, plan again without `may_be_json`. The `-p` flag's text `is_argument`: it has no titles or pairs.
pub(crate) fn plan(
    view: View,
    options: &ReadOptions,
    may_be_json: bool,
    is_argument: bool,
) -> Result<Option<TextPlan>, Failure> {
    let view = view.up_to(SAMPLE_BYTES);
    let start = if view.bytes.starts_with(BOM) { BOM.len() } else { 0 };
    let opens_json = match view.bytes[start..].trim_ascii_start() {
        [b'{', rest @ ..] => rest.trim_ascii_start().starts_with(b"\""),
        first => first.starts_with(b"["),
    };
    if may_be_json && options.layout.map_or(opens_json, |layout| layout == Layout::Json) {
        let outline = Outline::of_json_lines(view, start).or_else(|| Outline::of_json_array(view, start));
        return outline.map(|it| it.settle(view, options, RuleChoice::default(), true)).transpose();
    }

    if view.bytes.iter().take_while(|byte| !b"\r\n".contains(byte)).any(|&byte| byte == 0) {
        return Err(binary(view.bytes));
    }
    // The comment that gives the rules comes first.
    let (mut commented, mut after_rules) = (RuleChoice::default(), start);
    for line in view.lines(start).take_while(|line| !has_content(line)) {
        if let Some(rules) = RuleChoice::of_comment(&decode(trim(line.text))) {
            (commented, after_rules) =
                (rules.map_err(|cause| failure_at(view, line.start, &cause))?, line.next);
        }
    }
    let rules = options.rules.or(commented.clone());
    let settle = |outline: Outline| outline.settle(view, options, commented.clone(), !is_argument).map(Some);
    let (notation, grids) = first_grids(view, rules.known_size())?;
    let has_whole = grids.iter().any(|grid| grid.reading.is_ok());
    let is_drawn = |grid: &TextGrid| {
        grid.reading.is_ok() == has_whole && count_lines(&view.bytes[grid.span.clone()]) > 0
    };
    let is_typed = options.layout.map_or(grids.iter().any(is_drawn), |layout| layout == Layout::Grid);

    let names_columns =
        options.puzzle_column.is_some() || options.solution_column.is_some() || rules.region_column.is_some();
    if (names_columns || matches!(options.layout, None | Some(Layout::Table)))
        && let Some(table) = (Search { view, start, notation, is_typed, names_columns }).best_table()
    {
        match settle(table) {
            Err(Failure::Foreign(_)) if has_whole => {}
            found => return found,
        }
    }
    if is_typed {
        let mut outline = Outline::of_texts(
            Format::Typed,
            after_rules,
            grids.iter().map(|grid| &view.bytes[grid.span.clone()]),
        );
        outline.sample.size = Some(notation.size);
        return settle(outline);
    }
    let lines = || view.lines(start).filter(has_content);
    let start = match lines().take(SEARCHED_BYTES).find(|line| like_grid(line.text, notation).is_some()) {
        _ if is_argument => start,
        Some(first) => first.start,
        None if options.layout.is_some() => start,
        None if view.bytes.contains(&0) => return Err(binary(view.bytes)),
        None => match lines().find(|line| trim(line.text) != b"0") {
            Some(line) => return Err(unknown_layout(view, line, notation)),
            None => view.lines(start).last().map_or(start, |line| line.next),
        },
    };
    settle(Outline::of_texts(
        Format::Lines,
        start,
        view.lines(start).filter(has_content).map(|line| line.text),
    ))
}

/// Plans how to read the list that a document was written as.
pub(crate) fn plan_document(document: &Document, options: &ReadOptions) -> Result<TextPlan, Failure> {
    let (view, mut options) = (View::whole(&document.list), options.clone());
    options.puzzle_column.take_if(|_| document.is_list_named);
    let plan = Outline::of_json_list(view, 0).settle(view, &options, document.rules.clone(), true)?;
    Ok(TextPlan { frame: document.frame.clone(), ..plan })
}

/// The grids at the start of a text, and how they are written.
fn first_grids(view: View, size: Option<usize>) -> Result<(Notation, Vec<TextGrid>), Failure> {
    let mut searched = SEARCHED_BYTES;
    loop {
        let end = view.line_reaching(searched).map_or(0, |line| line.next);
        let text = without_comments(&view.bytes[..end]);
        let notation = Notation::of(&[&text], size).map_err(Failure::Unreadable)?;
        let context = if view.complete && end == view.bytes.len() { Context::File } else { Context::CutFile };
        let grids = notation.grids(&text, context);
        if grids.iter().any(|grid| grid.is_long) || searched >= view.bytes.len() {
            return Ok((notation, grids));
        }
        searched *= 8;
    }
}

fn binary(bytes: &[u8]) -> Failure {
    let cause = match bytes {
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            "it may be UTF-16 with no byte-order mark; pass --encoding utf-16le or utf-16be"
        }
        _ if bytes.get(257..262) == Some(b"ustar") => {
            "it is a tar archive; unpack it first, or pipe it through `tar -xO`"
        }
        _ => "it is a binary file, not text with puzzles",
    };
    Failure::Foreign(cause.into())
}

fn unknown_layout(view: View, line: Line, notation: Notation) -> Failure {
    if line.text.starts_with(b"version https://git-lfs") {
        return Failure::Foreign("it is a Git LFS pointer, not the data; run `git lfs pull`".into());
    }
    let (number, cause) = (1 + count_lines(&view.bytes[..line.start]), notation.fault_of(line.text));
    let shown: String = decode(trim(line.text)).chars().take(60).collect();
    Failure::Foreign(format!(
        "it holds no puzzles: line {number} is \"{}\" ({cause}); write each as 81 cells, with . or 0 for a blank, or see --layout and --size",
        printable(&shown)
    ))
}
