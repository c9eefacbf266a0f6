//! Whether a text is JSON, and which field of its records is the puzzle.

use super::Json;
use super::document::{Document, Surroundings, may_hold_puzzle};
use super::fields::{has_fields, name_of, walk};
use super::scan::content;
use super::shape::{brackets, fills_line, has_list_named, is_grid, is_stored_by_columns, next_mark};
use crate::read::layout::columns::{SAMPLE_ROWS, Sample, read_puzzle};
use crate::read::layout::detect::{Refusal, seen};
use crate::read::layout::text::{RECORD_LIMIT, Stop, View};

/// The most fields that are told apart.
const MOST_FIELDS: usize = 1024;

/// Whether the text at `start` opens as JSON does, and not as `[Puzzle]`, `[1] …` or a printed matrix.
pub(in crate::read::layout) fn is_json(view: View, start: usize) -> Result<bool, Refusal> {
    let (first, Some((at, second))) = (view.bytes[start], next_mark(view, start + 1)?) else {
        return Ok(false);
    };
    Ok(match (first, second) {
        (b'{', b'"' | b'}') | (b'[', b'{' | b'"' | b']') => true,
        (b'[', b'[') => match view.up_to(at + 256).line(at) {
            Err(Stop::More) if view.bytes.len() <= at + 256 => return Err(Refusal::More),
            line => !line.is_ok_and(|line| is_spaced_row(line.text)),
        },
        (b'[', b'n') if view.bytes.len() < at + 5 && !view.complete => return Err(Refusal::More),
        (b'[', b'n') if view.bytes[at..].starts_with(b"null,") => true,
        (b'[', _) => is_grid(view, start)? || view.bytes[start..at].iter().any(|byte| b"\r\n".contains(byte)),
        _ => false,
    })
}

fn is_spaced_row(line: &[u8]) -> bool {
    !line.contains(&b',') && line.iter().any(u8::is_ascii_digit)
}

/// Whether the whole text is in view, and is JSON of some other kind, such as a dataset's description.
pub(in crate::read::layout) fn has_no_puzzles(view: View, json: &Json) -> Result<bool, Refusal> {
    if json.puzzle.is_some() || view.bytes.len() > RECORD_LIMIT || may_hold_puzzle(view.bytes) {
        return Ok(false);
    }
    if view.complete { Ok(true) } else { Err(Refusal::More) }
}

/// Works out the JSON that starts at `start`. Returns it with the position of its first record.
pub(in crate::read::layout) fn detect(
    view: View,
    start: usize,
    wanted: Option<&str>,
) -> Result<(Json, usize), Refusal> {
    let open = brackets(view, start, wanted)?;
    let line_each = Document { separator: b"\n".to_vec(), footer: b"\n".to_vec(), ..Document::default() };
    let (mut document, mut body) = (Some(line_each), start);
    if !open.is_empty() {
        let (listed, first) = of_list(view, &open)?;
        (document, body) = (Some(listed), first);
    } else if is_stored_by_columns(view, start)? {
        document = Some(of_columns(None));
    } else if fills_line(view, start)? {
        document = None;
    }
    let has_lists =
        document.as_ref().is_some_and(|document| document.depth == 2) && view.bytes[start] == b'{';
    let new =
        |document, is_chosen| Json { document, names: Vec::new(), puzzle: None, solution: None, is_chosen };
    let mut json = new(document, wanted.is_some());
    let chosen = choose_fields(&mut json, view, body, wanted);
    // A name that is no field of the records may be that of their list.
    if let Some(list) = wanted.filter(|_| has_lists && chosen != Err(Refusal::More) && json.puzzle.is_none())
        && has_list_named(view, start, list)?.unwrap_or(json.names.is_empty())
    {
        json = new(Some(of_columns(Some(list))), false);
        return choose_fields(&mut json, view, start, None).map(|()| (json, start));
    }
    chosen?;
    if let Some(document) = &mut json.document {
        document.has_bare_records = json.names.is_empty();
        document.read_header(view, start..body)?;
    }
    Ok((json, body))
}

/// A document whose records lie inside the `open` brackets, and the position of the first.
fn of_list(view: View, open: &[usize]) -> Result<(Document, usize), Refusal> {
    let list = open[open.len() - 1];
    let body = next_mark(view, list + 1)?.map_or(list + 1, |(at, _)| at);
    let indent = &view.bytes[list + 1..body];
    let line_end = &indent[..indent.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |at| at + 1)];
    let final_line_end = if line_end.is_empty() { b"\n" } else { line_end };
    let closers = open.iter().rev().map(|&at| if view.bytes[at] == b'[' { b']' } else { b'}' });
    let footer = line_end.iter().copied().chain(closers).chain(final_line_end.iter().copied()).collect();
    let separator = [b",", indent].concat();
    Ok((Document { depth: open.len() as u32, separator, footer, ..Document::default() }, body))
}

/// An object of lists, which is read from its start: all of them that hold puzzles, or one `list`.
fn of_columns(list: Option<&str>) -> Document {
    let around = Surroundings { has_other_lists: true, has_solutions: false };
    Document { depth: 2, starts_outside: true, list: list.map(Into::into), around, ..Document::default() }
}

fn choose_fields(json: &mut Json, view: View, mut at: usize, wanted: Option<&str>) -> Result<(), Refusal> {
    let (mut sample, mut nesting, mut records) = (Sample::default(), json.start(), 0);
    loop {
        let step = match records < SAMPLE_ROWS && at < RECORD_LIMIT {
            true => seen(json.next_span(view, at, &mut nesting))?,
            false => None,
        };
        let last = step.is_none();
        if let Some((span, next)) = step {
            at = next;
            let Some(span) = span.filter(|span| span.damage.is_none()) else { continue };
            records += 1;
            if has_fields(span.text) {
                observe(&mut json.names, &mut sample, span.text);
            } else if sample.len() == 0 && wanted.is_none() && read_puzzle(&content(span.text)).is_ok() {
                return Ok(());
            }
        }
        if let Some(choice) = sample.choose(wanted.filter(|_| records > 0 || !last), last)? {
            (json.puzzle, json.solution) = (choice.puzzle, choice.solution);
            return Ok(());
        }
    }
}

fn observe(names: &mut Vec<String>, sample: &mut Sample, record: &[u8]) {
    // Invalid JSON is reported when the record is read.
    let _ = walk(record, &mut |path, value| {
        let name = name_of(path);
        let column = names.iter().position(|known| known.eq_ignore_ascii_case(&name)).unwrap_or(names.len());
        if column == names.len() && column < MOST_FIELDS {
            names.push(name.clone());
            sample.add_column(name);
        }
        if column < names.len() {
            sample.observe(column, &content(value));
        }
    });
}
