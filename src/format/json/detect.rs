//! Whether a text is JSON: where its records lie, and which field is the puzzle.

use super::scan::{self, MOST_DEPTH, content, skip_space};
use super::{Json, Key, has_fields, is_list, key_at, may_hold_puzzle, name_of, walk};
use crate::format::columns::{Role, SAMPLE_ROWS, Sample, holds_puzzle, read_puzzle};
use crate::format::detect::{Refusal, seen};
use crate::format::field;
use crate::format::text::{RECORD_LIMIT, Stop, View, decode, is_count};

/// The longest that a grid written as an array is taken to be, however it is indented.
const GRID_BYTES: usize = 8 << 10;

/// The most fields that are told apart.
const MOST_FIELDS: usize = 1024;

/// The first byte from `at` that is not white space, with its position.
fn next_mark(view: View, at: usize) -> Result<Option<(usize, u8)>, Refusal> {
    let near = view.up_to(at + 4096);
    let at = skip_space(near.bytes, at);
    let stop = if near.bytes.len() < view.bytes.len() { Stop::End } else { view.exhausted() };
    seen(near.bytes.get(at).map(|&byte| (at, byte)).ok_or(stop))
}

/// Whether the text at `start` opens as JSON does, and not as `[Puzzle]`, `[1] …` or a printed matrix.
pub(in crate::format) fn is_json(view: View, start: usize) -> Result<bool, Refusal> {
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

/// Whether the array at `start` is one grid, whole or damaged.
fn is_grid(view: View, start: usize) -> Result<bool, Refusal> {
    if next_mark(view, start + 1)?.is_some_and(|(_, byte)| byte == b'{') {
        return Ok(false);
    }
    let Some(extent) = seen(scan::value_within(view, start, GRID_BYTES))? else { return Ok(false) };
    let text = &view.bytes[start..extent.end];
    let items = text.iter().filter(|&&byte| byte == b',').count() + 1;
    let is_rows = (7..=11).contains(&items) && field::resembles_puzzle(&content(text));
    Ok(!has_fields(text)
        && (is_rows || (60..=100).contains(&items) && field::spread(&content(text)).is_some()))
}

/// Whether the value at `start` is a record by itself: it has a puzzle as a field, and is no list of them.
fn is_record(view: View, start: usize) -> Result<bool, Refusal> {
    let is_object = view.bytes[start] == b'{';
    if !is_object && next_mark(view, start + 1)?.is_some_and(|(_, byte)| byte == b'{') {
        return Ok(false);
    }
    let extent = seen(scan::value_within(view, start, if is_object { RECORD_LIMIT } else { 512 }))?;
    let Some(extent) = extent.filter(|extent| extent.damage.is_none()) else { return Ok(false) };
    let (mut open, mut full) = (0, 0);
    let _ = walk(&view.bytes[start..extent.end], &mut |path, value| match field::bare(&content(value)) {
        _ if path.iter().any(|key| matches!(key, Key::Name(name) if is_count(name))) => {}
        Some(value) if value.is_full() => full += 1,
        Some(_) => open += 1,
        None => {}
    });
    Ok(if is_object {
        open > 0
    } else {
        (open, full) == (1, 1) && !view.bytes[start..extent.end].contains(&b'\n')
    })
}

/// The positions of the brackets that are open around the first puzzle, if one is near.
fn around_first_puzzle(view: View, start: usize) -> Result<Option<Vec<usize>>, Refusal> {
    let (mut open, mut at) = (Vec::new(), start);
    while at < RECORD_LIMIT {
        let Some((mark, byte)) = next_mark(view, at)? else { break };
        let key = seen(key_at(view, mark))?.flatten();
        let (value, byte) = key.map_or((mark, byte), |(_, value)| (value, view.bytes[value]));
        let is_solution = key.is_some_and(|(key, _)| Role::of(&decode(key)).is_solution());
        at = value + 1;
        match byte {
            b',' => {}
            b']' | b'}' => drop(open.pop()),
            b'[' if !is_solution && is_grid(view, value)? => return Ok(Some(open)),
            b'[' | b'{' if !is_solution && open.len() == MOST_DEPTH as usize => {
                return Err(Stop::TooDeep.into());
            }
            b'[' | b'{' if !is_solution => open.push(value),
            _ => {
                let Some(extent) = seen(scan::value(view, value))? else { break };
                if !is_solution && holds_puzzle(&content(&view.bytes[value..extent.end])) {
                    return Ok(Some(open));
                }
                at = extent.end;
            }
        }
    }
    Ok(None)
}

/// The positions of the brackets that are open around each record.
fn brackets(view: View, start: usize, wanted: Option<&str>) -> Result<Vec<usize>, Refusal> {
    if is_one_of_lines(view, start)? {
        return Ok(Vec::new());
    }
    // A name such as `after.grid` says that the objects are parts of one record.
    let list = if wanted.is_some_and(|name| name.contains('.')) { None } else { keyed_list(view, start)? };
    if let Some(open) = list {
        return Ok(open);
    }
    if is_record(view, start)? {
        return Ok(Vec::new());
    }
    let mut open = around_first_puzzle(view, start)?
        .unwrap_or_else(|| if view.bytes[start] == b'[' { vec![start] } else { Vec::new() });
    open.truncate(open.iter().position(|&at| is_list(&view.bytes[at..])).map_or(0, |list| list + 1));
    Ok(open)
}

/// The objects that are open around records with keys of their own: `{"a": {"puzzle": …}, "b": {"puzzle": …}}`.
fn keyed_list(view: View, start: usize) -> Result<Option<Vec<usize>>, Refusal> {
    let is_object = |at: usize| view.bytes[at] == b'{';
    let open = if is_object(start) { around_first_puzzle(view, start)? } else { None };
    let Some([list @ .., first]) = open.as_deref() else { return Ok(None) };
    if list.is_empty() || !list.iter().all(|&at| is_object(at)) || !is_object(*first) {
        return Ok(None);
    }
    let Some(extent) = seen(scan::value(view, *first))? else { return Ok(None) };
    let Some((comma, b',')) = next_mark(view, extent.end)? else { return Ok(None) };
    let Some((key, _)) = next_mark(view, comma + 1)? else { return Ok(None) };
    let Some((key, second)) = seen(key_at(view, key))?.flatten() else { return Ok(None) };
    let is_sibling = is_object(second) && !Role::of(&decode(key)).is_solution() && is_record(view, second)?;
    Ok((is_sibling && !has_more_lines(view, start)?).then(|| list.to_vec()))
}

/// Whether the value at `start` is the first of several JSON Lines.
fn has_more_lines(view: View, start: usize) -> Result<bool, Refusal> {
    let Some(line) = seen(view.line(start))? else { return Ok(false) };
    Ok(fills_line(view, start)? && next_mark(view, line.next)?.is_some())
}

/// Whether an object that is cut short is followed by another on the next line.
fn is_one_of_lines(view: View, start: usize) -> Result<bool, Refusal> {
    let Some(line) = seen(view.line(start))?.filter(|line| line.text.starts_with(b"{")) else {
        return Ok(false);
    };
    let is_cut = scan::value(View::whole(line.text), 0).is_ok_and(|extent| extent.damage.is_some());
    let opens_list = line.text.trim_ascii_end().ends_with(b"[");
    Ok(is_cut && !opens_list && next_mark(view, line.next)? == Some((line.next, b'{')))
}

/// Whether the value at `start` has its line to itself.
fn fills_line(view: View, start: usize) -> Result<bool, Refusal> {
    let Some(line) = seen(view.line(start))? else { return Ok(true) };
    let Ok(extent) = scan::value(View::whole(line.text), 0) else { return Ok(true) };
    let is_alone = extent.damage.is_none() && matches!(line.text[extent.end..].trim_ascii(), b"" | b",");
    Ok(is_alone || is_one_of_lines(view, start)?)
}

/// Whether the whole text is in view, and is JSON of some other kind, such as a dataset's description.
pub(in crate::format) fn has_no_puzzles(view: View, json: &Json) -> Result<bool, Refusal> {
    if json.puzzle.is_some() || view.bytes.len() > RECORD_LIMIT || may_hold_puzzle(view.bytes) {
        return Ok(false);
    }
    if view.complete { Ok(true) } else { Err(Refusal::More) }
}

/// Works out the JSON that starts at `start`. Returns it with the position of its first record.
pub(in crate::format) fn detect(
    view: View,
    start: usize,
    wanted: Option<&str>,
) -> Result<(Json, usize), Refusal> {
    let open = brackets(view, start, wanted)?;
    let (names, is_chosen) = (Vec::new(), wanted.is_some());
    let (separator, footer) = (b"\n".to_vec(), b"\n".to_vec());
    let mut json = Json { depth: Some(0), names, puzzle: None, solution: None, is_chosen, separator, footer };
    let mut body = start;
    if let Some(&list) = open.last() {
        body = next_mark(view, list + 1)?.map_or(list + 1, |(at, _)| at);
        let indent = &view.bytes[list + 1..body];
        let line_end =
            &indent[..indent.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |at| at + 1)];
        let final_line_end = if line_end.is_empty() { b"\n" } else { line_end };
        let closers = open.iter().rev().map(|&at| if view.bytes[at] == b'[' { b']' } else { b'}' });
        json.depth = Some(open.len() as u32);
        json.separator = [b",", indent].concat();
        json.footer = line_end.iter().copied().chain(closers).chain(final_line_end.iter().copied()).collect();
    } else if fills_line(view, start)? {
        json.depth = None;
    }
    choose_fields(&mut json, view, body, wanted)?;
    Ok((json, body))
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
