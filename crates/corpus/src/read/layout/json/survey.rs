//! Deciding how some JSON is laid out: where its records are, and which of their fields is the puzzle.

use std::collections::HashMap;

use super::document::{Document, Item, Nesting, is_list, is_puzzle_key};
use super::fields::{has_fields, walk};
use super::records::{Json, next_line};
use super::scan::{self, TOO_DEEP, content, entries};
use super::shape::{containers, next_mark};
use crate::read::layout::hints::{Hints, Refusal, in_view};
use crate::read::layout::sample::Sample;
use crate::read::layout::text::{RECORD_LIMIT, Stop, View, decode, offset_in};

/// The longest document whose solutions are matched with its puzzles when they stand in a list apart.
const LONGEST_PAIRED: usize = 64 << 20;

/// Works out the JSON that starts at `start`. Returns it with the position of its first record, and the
/// positions of any puzzles above that, which are no records.
pub(crate) fn detect_json(
    view: View,
    start: usize,
    hints: &Hints,
) -> Result<(Json, usize, Vec<usize>), Refusal> {
    let line = in_view(view.line(start))?;
    let extent = line.map(|line| (line, scan::outline(line.text, 0)));
    let fills_line = extent
        .is_some_and(|(line, e)| e.damage.is_none() && matches!(line.text[e.end..].trim_ascii(), b"" | b","));
    // The first of some JSON Lines may be cut short.
    if let Some((line, _)) =
        extent.filter(|(line, e)| e.damage.is_some() && !line.text.trim_ascii_end().ends_with(b"["))
        && line.text[0] == b'{'
        && next_mark(view, line.next)? == Some((line.next, b'{'))
    {
        return Ok((choose_fields(None, view, start, hints)?, start, Vec::new()));
    }
    let is_cut = in_view(scan::value(view, start))?.is_none();
    let first = scan::outline(view.up_to(start + RECORD_LIMIT).bytes, start);
    let (json, wanted) = (&view.bytes[start..first.end], hints.puzzle_column.as_deref());
    if first.damage == Some(TOO_DEEP) {
        return Err(Stop::TooDeep.into());
    }
    let mut open = containers(json, true, wanted, 0);
    if !open.is_empty() && fills_line && next_mark(view, first.end)?.is_some() {
        open = containers(json, false, wanted, 0);
    }
    let is_by_columns =
        open.is_empty() && is_cut && entries(json).last().is_some_and(|entry| is_list(entry.value));
    let (document, mut body) = match open.last() {
        Some(list) => of_list(view, &open, offset_in(view.bytes, list)),
        None if is_by_columns => (Some(of_columns(None)), start),
        None if fills_line || line.is_none() => (None, start),
        None => {
            (Some(Document { separator: b"\n".into(), footer: b"\n".into(), ..Document::default() }), start)
        }
    };
    let has_lists = json[0] == b'{' && (open.len() == 2 || is_by_columns);
    let mut chosen = choose_fields(document, view, body, hints);
    // A name that is no field of the records may be that of their list.
    let names_list = |name: &&str| {
        is_cut || entries(json).any(|entry| content(entry.key).eq_ignore_ascii_case(name.as_bytes()))
    };
    if has_lists && matches!(chosen, Err(Refusal::Usage(_))) && wanted.is_none_or(|name| names_list(&name)) {
        let (document, first) = if wanted.is_some() {
            (Some(of_columns(wanted)), start)
        } else {
            of_list(view, &open, offset_in(view.bytes, open.last().unwrap_or(&json)))
        };
        let of_records = Hints { puzzle_column: None, solution_column: None, ..hints.clone() };
        let bare = choose_fields(document, view, first, &of_records);
        if wanted.is_some() || bare.as_ref().is_ok_and(|json| json.columns.all.is_empty()) {
            (chosen, body) = (bare, first);
        }
    }
    let mut json = chosen?;
    json.columns.hints.solution_column = hints.solution_column.clone();
    let above = json.survey(view, start, body)?;
    Ok((json, body, above))
}

/// A document whose records lie inside the `open` containers, and the position of the first.
fn of_list(view: View, open: &[&[u8]], list: usize) -> (Option<Document>, usize) {
    let body = scan::skip_space(view.up_to(list + 4096).bytes, list + 1);
    let indent = &view.bytes[list + 1..body];
    let line_end = &indent[..indent.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |at| at + 1)];
    let closers: Vec<u8> = open.iter().rev().map(|json| if json[0] == b'[' { b']' } else { b'}' }).collect();
    let footer = [line_end, &closers, if line_end.is_empty() { b"\n" } else { line_end }].concat();
    let (depth, is_keyed, separator) = (open.len() as u32, view.bytes[list] == b'{', [b",", indent].concat());
    let mut document = Document { depth, is_keyed, separator, footer, ..Document::default() };
    (document.start.depth, document.start.in_records) = (depth, Some(depth));
    (Some(document), body)
}

/// An object of lists, which is read from its start: all of them that hold puzzles, or one `list`.
fn of_columns(list: Option<&str>) -> Document {
    let mut document = Document { depth: 2, list: list.map(Into::into), ..Document::default() };
    (document.start.awaits_list, document.start.around.has_other_lists) = (list.is_some(), true);
    document
}

fn choose_fields(
    document: Option<Document>,
    view: View,
    body: usize,
    hints: &Hints,
) -> Result<Json, Refusal> {
    let (mut sample, mut positions, mut bare) = (Sample::new(hints), HashMap::new(), Sample::new(hints));
    let (mut at, mut nesting) =
        (body, document.as_ref().map_or_else(Nesting::default, |document| document.start));
    bare.widen(1);
    loop {
        let step = match &document {
            _ if at >= body + RECORD_LIMIT => None,
            Some(document) => in_view(document.next(view, at, &mut nesting, hints))?,
            None => in_view(next_line(view, at))?,
        };
        let is_last = step.is_none();
        if let Some((item, next)) = step {
            at = next;
            let Item::Record { key, text, damage: None } = item else { continue };
            if is_puzzle_key(key) || !has_fields(text) {
                bare.observe(&[&content(if is_puzzle_key(key) { key } else { text })]);
            } else {
                let mut values = Vec::new();
                // Invalid JSON is reported when the record is read.
                walk(text, &mut |name, value| {
                    let at = *positions
                        .entry(name.to_ascii_lowercase())
                        .or_insert_with(|| sample.column(&decode(name)));
                    values.push((at, content(value).into_owned()));
                });
                sample.observe_some(values);
            }
        }
        let chosen = if positions.is_empty() {
            bare.choose(is_last)?.map(|columns| columns.without_fields())
        } else {
            sample.choose(is_last)?
        };
        if let Some(columns) = chosen {
            let (has_bare_records, is_other_size) = (columns.all.is_empty(), columns.size() != 9);
            let document = document.map(|document| Document { has_bare_records, is_other_size, ..document });
            return Ok(Json { document, columns, positions, listed_solutions: Vec::new() });
        }
    }
}

impl Json {
    /// Notes what stands before the first record, at `body`, and gathers solutions that are listed apart.
    /// Returns the positions of puzzles before the first record.
    fn survey(&mut self, view: View, start: usize, body: usize) -> Result<Vec<usize>, Refusal> {
        let (Some(document), hints) = (&mut self.document, &self.columns.hints) else {
            return Ok(Vec::new());
        };
        let (mut above, mut solutions, mut at, mut nesting) =
            (Vec::new(), Vec::new(), start, Nesting::default());
        while at < body {
            let (item, next) = document.next(view, at, &mut nesting, hints)?;
            match item {
                Item::Record { .. } => above.push(at),
                Item::Solution(text) => solutions.push(text.into()),
                Item::Nothing => {}
            }
            at = next;
        }
        document.start.around.has_other_lists |= nesting.around.has_other_lists;
        document.start.around.has_solutions |= nesting.around.has_solutions;
        if !(hints.pairs_solutions() && document.has_bare_records && document.depth >= 2)
            || view.bytes.len() > LONGEST_PAIRED
        {
            return Ok(above);
        }
        let (mut at, mut nesting) = (body, document.start);
        while let Some((item, next)) = in_view(if view.complete {
            document.next(view, at, &mut nesting, hints)
        } else {
            Err(Stop::More)
        })? {
            solutions.extend(if let Item::Solution(text) = item { Some(text.into()) } else { None });
            at = next;
        }
        if solutions.len() == nesting.records {
            self.listed_solutions = solutions;
        }
        Ok(above)
    }
}
